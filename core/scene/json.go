package scene

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"mlsgd/core/cooperate"
	"mlsgd/core/dataset"
)

// FromJSON reads a scene file: an object of keys whose values are strings,
// numbers, booleans or lists. "runs" may be a list of each run's keys, and
// "params" an object.
func FromJSON(data []byte) (Scene, error) {
	keys, err := KeysFromJSON(data)
	if err != nil {
		return Scene{}, err
	}
	return FromKeys(keys)
}

// KeysFromJSON gives the text of each key that FromJSON would read. A null is empty.
func KeysFromJSON(data []byte) (map[string]string, error) {
	if len(data) > MaxFile {
		return nil, refuse("", "a scene file has at most %s bytes, not %s", Count(MaxFile), Count(len(data)))
	}
	text := dataset.Decode(string(data))
	fields, err := fieldsOf(text)
	var syntax *json.SyntaxError
	if errors.As(err, &syntax) {
		line := 1 + strings.Count(text[:max(syntax.Offset-1, 0)], "\n")
		return nil, refuse("", "the scene is not valid JSON: line %d: %v", line, err)
	}
	if err != nil || fields == nil {
		return nil, refuse("", `a scene is a JSON object of keys, such as {"preset": "figure-4"}`)
	}
	keys := map[string]string{}
	if runs := fields["runs"]; bytes.HasPrefix(runs, []byte("[")) {
		if err := spreadRuns(runs, fields); err != nil {
			return nil, err
		}
	}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		keys[key], err = textOf(key, fields[key])
		if err != nil {
			return nil, err
		}
	}
	return keys, nil
}

// fieldsOf is json.Unmarshal of an object, but yields as it goes through one that is valid.
func fieldsOf(text string) (fields map[string]json.RawMessage, err error) {
	decoder := json.NewDecoder(cooperate.Reader(text))
	if decoder.Decode(&fields) == nil && strings.Trim(text[decoder.InputOffset():], " \t\r\n") == "" {
		return fields, nil
	}
	return nil, json.Unmarshal([]byte(text), &fields) // it says better what is wrong, and where
}

// spreadRuns turns a list of runs into fields such as "run2.rate".
func spreadRuns(list json.RawMessage, fields map[string]json.RawMessage) error {
	var runs []map[string]json.RawMessage
	if len(list) > maxLessons || json.Unmarshal(list, &runs) != nil || len(runs) > MaxRuns {
		return refuse("runs", "runs takes a count, or a list of up to %d objects of keys", MaxRuns)
	}
	for run, own := range runs {
		for name, raw := range own {
			fields[KeyOf(run, name)] = raw
		}
	}
	fields["runs"] = []byte(strconv.Itoa(len(runs)))
	return nil
}

// textOf writes a JSON value as the text of a setting.
func textOf(key string, raw json.RawMessage) (string, error) {
	if raw[0] != '"' && len(raw) > maxLessons {
		return "", refuse(key, "%s takes at most %s bytes, not %s", quote(key), Count(maxLessons), Count(len(raw)))
	}
	if key == "lessons" && raw[0] == '[' {
		var compact bytes.Buffer
		err := json.Compact(&compact, raw)
		return compact.String(), err
	}
	var names []string
	if key == "features" && json.Unmarshal(raw, &names) == nil {
		return formatNames(names...), nil
	}
	var decoded any
	decoder := json.NewDecoder(cooperate.Reader(string(raw)))
	decoder.UseNumber()
	if err := decoder.Decode(&decoded); err != nil {
		return "", refuse(key, "%s: %v", quote(key), err)
	}
	return flatten(decoded), nil
}

func flatten(decoded any) string {
	var items []string
	switch v := decoded.(type) {
	case string:
		return v
	case json.Number:
		return v.String()
	case bool:
		return strconv.FormatBool(v)
	case []any:
		for _, item := range v {
			items = append(items, flatten(item))
		}
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(v)) {
			items = append(items, name+"="+flatten(v[name]))
		}
	}
	return strings.Join(items, ",")
}

// JSON returns the scene as a scene file, one key to a line.
func (s Scene) JSON() []byte {
	out := bytes.NewBufferString("{\n  \"v\": " + strconv.Itoa(Version))
	for _, key := range s.Keys() {
		out.WriteString(",\n  " + quoteJSON(key) + ": " + jsonValue(key, s.keys[key]))
	}
	out.WriteString("\n}\n")
	return out.Bytes()
}

// jsonValue writes numbers, switches and lessons as such where they read back
// as the same text.
func jsonValue(key, text string) string {
	if key == "lessons" && text[0] == '[' {
		var indented bytes.Buffer
		if back, err := textOf(key, []byte(text)); err == nil && back == text &&
			json.Indent(&indented, []byte(text), "  ", "  ") == nil {
			return indented.String()
		}
	}
	if len(text) < maxLabel && text == strings.TrimSpace(text) && strings.ContainsRune("-0123456789tf", rune(text[0])) &&
		json.Valid([]byte(text)) {
		return text
	}
	return quoteJSON(text)
}

func quoteJSON(text string) string {
	quoted, err := json.Marshal(text)
	if err != nil {
		panic(err) // every string has an encoding
	}
	return string(quoted)
}

// MarshalJSON writes the scene as JSON does.
func (s Scene) MarshalJSON() ([]byte, error) { return s.JSON(), nil }

// UnmarshalJSON reads the scene as FromJSON does.
func (s *Scene) UnmarshalJSON(data []byte) (err error) {
	*s, err = FromJSON(data)
	return err
}
