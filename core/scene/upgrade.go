package scene

import (
	"encoding/json"
	"slices"
	"strconv"
)

// Version is the format of the links and files that this package writes. A scene that names none has this one.
const Version = 2

const versionKey = "v"

// versionOf reads the value of the key v.
func versionOf(text string) (int, error) {
	if text == "" {
		return Version, nil
	}
	version, _ := parseNumber(text)
	if !wholeBetween(1, Version)(version) {
		return 0, refuse(versionKey, "v takes 1 to %d, not %s: this scene may come from a later mlsgd",
			Version, quote(text))
	}
	return int(version), nil
}

// fromFormat1 writes down what format 1 left unsaid and format 2 would read otherwise.
// A scene with a mistake stays as it is, for Compile to refuse.
func (s Scene) fromFormat1() Scene {
	return s.withFormat1Lessons().withFormat1Columns().withFormat1Syntax()
}

// format1Lessons are the built-in lessons by their numbers in format 1.
var format1Lessons = []string{
	"stuck", "smoothing", "monte-carlo", "layers", "figure-3", "figure-4", "fair-budget", "needle", "conditioning",
	"norms", "batches", "frequency",
}

func (s Scene) withFormat1Lessons() Scene {
	text := s.keys["lessons"]
	if n, err := strconv.Atoi(s.keys["lesson"]); text == "" && s.keys["course"] == "" && err == nil &&
		n >= 1 && n <= len(format1Lessons) {
		return s.set("lesson", format1Lessons[n-1])
	}
	var lessons []map[string]json.RawMessage
	if checkCourseLimits(text) != nil || json.Unmarshal([]byte(text), &lessons) != nil || len(lessons) > MaxLessons {
		return s
	}
	changed := false
	for _, lesson := range lessons {
		keys, err := KeysFromJSON(lesson["scene"])
		if err != nil || keys[versionKey] != "" {
			continue // one that names its format is upgraded as it is read
		}
		own, err := FromKeys(keys)
		if err != nil {
			continue
		}
		if upgraded := own.fromFormat1(); !upgraded.Equal(own) {
			lesson["scene"], changed = upgraded.JSON(), true
		}
	}
	upgraded, err := json.Marshal(lessons)
	if !changed || err != nil {
		return s
	}
	return s.set("lessons", string(upgraded))
}

// withFormat1Columns names the columns. Format 1 fitted the last column of numbers to all the others,
// identifiers among them, and knew no labels.
func (s Scene) withFormat1Columns() Scene {
	if s.keys["data"] == "" || s.keys["features"] != "" {
		return s
	}
	data, err := readSheet(s.context(), s.keys["data"])
	if err != nil {
		return s
	}
	columns := data.sheet.Numeric()
	if len(columns) < 2 {
		return s
	}
	now, err := data.sheet.Table(s.keys["target"], nil)
	if last := columns[len(columns)-1]; s.keys["target"] == "" && (err != nil || now.Names[len(now.Names)-1] != last) {
		s = s.set("target", last)
		now, err = data.sheet.Table(last, nil)
	}
	if err != nil {
		return s
	}
	target := now.Names[len(now.Names)-1]
	features := slices.DeleteFunc(columns, func(name string) bool { return name == target })
	if slices.Equal(features, now.Names[:len(now.Names)-1]) {
		return s
	}
	return s.set("features", formatNames(features...))
}

// withFormat1Syntax sets syntax=1 where a formula or a model would otherwise be refused, or be another function.
func (s Scene) withFormat1Syntax() Scene {
	if s.keys["formula"]+s.keys["model"] == "" {
		return s
	}
	old := s.set("syntax", "1")
	then, err := resolve(old)
	if err != nil {
		return s
	}
	if now, err := resolve(s); err == nil && now.landscape.F == then.landscape.F {
		return s
	}
	return old
}
