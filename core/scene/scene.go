// Package scene holds the whole state of an experiment as text: one table of
// settings, the codecs for links and files, the presets and lessons, and
// Compile, which turns a Scene into swarms that are ready to run.
package scene

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"mlsgd/core/dataset"
)

// Scene is an immutable set of settings, each a key with a text value. A plain
// key such as "rate" holds for every run, and "run2.rate" for the second alone.
// The zero Scene is the default one: SGD beside ML-SGD.
type Scene struct {
	keys map[string]string
	ctx  context.Context // may be nil; see WithContext
}

// FromKeys makes a scene of exactly these keys; empty values are left out. It
// refuses unknown keys, while values are checked by Compile. A scene of an
// earlier format is upgraded.
func FromKeys(keys map[string]string) (Scene, error) {
	version, err := versionOf(keys[versionKey])
	if err != nil {
		return Scene{}, err
	}
	s := Scene{}.clone()
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		if key == versionKey {
			continue
		}
		name, text, err := unpacked(key, keys[key])
		if err != nil {
			return Scene{}, err
		}
		if _, _, err := lookup(name); err != nil {
			return Scene{}, err
		}
		s.put(name, text)
	}
	if version == 1 {
		return s.fromFormat1(), nil
	}
	return s, nil
}

// Get returns the value that the scene itself gives to key, or "". The values
// in force after presets and defaults are those of Plan.Value.
func (s Scene) Get(key string) string { return s.keys[key] }

// Keys returns the keys that the scene sets: the shared ones in the order of
// the table, then each run's.
func (s Scene) Keys() []string {
	rank := func(key string) int {
		run, name := splitKey(key)
		return (run+1)*len(table) + positions[name]
	}
	keys := slices.Sorted(maps.Keys(s.keys))
	slices.SortStableFunc(keys, func(a, b string) int { return rank(a) - rank(b) })
	return keys
}

// Size returns the bytes of all the scene's values.
func (s Scene) Size() (size int) {
	for _, text := range s.keys {
		size += len(text)
	}
	return size
}

// Equal reports whether two scenes set the same keys to the same text.
func (s Scene) Equal(other Scene) bool { return maps.Equal(s.keys, other.keys) }

// Override lays top over s, as the flags of a command line lie over a link or
// a file. Unlike With, it drops only what top contradicts.
func (s Scene) Override(top Scene) Scene {
	if top.keys["runs"] != "" || top.keys["preset"] != "" || top.keys["lesson"] != "" {
		return s.under(top)
	}
	return s.under(top).withRunsOf(s)
}

// withRunsOf brings back the runs of before that lost their last own key.
func (s Scene) withRunsOf(before Scene) Scene {
	if s.runCount() < before.runCount() && s.spelledOut().runCount() < before.runCount() {
		s.put("runs", strconv.Itoa(before.runCount()))
	}
	return s
}

func (s Scene) under(top Scene) Scene {
	s = s.clone()
	for key := range top.keys {
		s.clear(key)
	}
	maps.Copy(s.keys, top.keys)
	return s
}

// clone returns a copy that put and clear may change until it is handed out.
func (s Scene) clone() Scene {
	keys := make(map[string]string, len(s.keys)+1)
	maps.Copy(keys, s.keys)
	return Scene{keys, s.ctx}
}

func (s Scene) put(key, value string) {
	if strings.TrimSpace(value) == "" {
		delete(s.keys, key)
		return
	}
	// Links and JSON carry only Unicode.
	switch {
	case utf8.ValidString(value):
	case key == "data":
		value = dataset.Decode(value)
	default:
		value = strings.ToValidUTF8(value, "\ufffd")
	}
	s.keys[key] = value
}

// clear removes key and its rivals; for a shared key, from every run as well.
func (s Scene) clear(key string) {
	run, name := splitKey(key)
	maps.DeleteFunc(s.keys, func(other, _ string) bool {
		otherRun, otherName := splitKey(other)
		return (run == shared || run == otherRun) && (otherName == name || rivals(name, otherName))
	})
}

// alternatives are sets of keys that say the same thing in different ways.
var alternatives = [][]string{
	{"sigma", "nu"}, {"method", "rule"}, {"landscape", "formula", "data"}, {"model", "hidden"}, {"below", "accuracy"},
}

// rivals reports whether giving one of two keys replaces the other.
func rivals(a, b string) bool {
	return a != b && slices.ContainsFunc(alternatives, func(set []string) bool {
		return slices.Contains(set, a) && slices.Contains(set, b)
	})
}

// shared stands for every run where the index of one is expected.
const shared = -1

// KeyOf returns the key that sets name for one run, counted from 0.
func KeyOf(run int, name string) string {
	if run == shared {
		return name
	}
	return "run" + strconv.Itoa(run+1) + "." + name
}

// splitKey undoes KeyOf. Anything else comes back whole, as a shared key.
func splitKey(key string) (run int, name string) {
	const prefix = len("run1.")
	if len(key) > prefix && key[:3] == "run" && key[3] >= '1' && key[3] <= '9' && key[4] == '.' {
		return int(key[3] - '1'), key[prefix:]
	}
	return shared, key
}
