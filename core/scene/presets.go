package scene

import (
	_ "embed" // presets and lessons are data
	"encoding/json"
	"slices"
	"strconv"
	"sync"
)

// Preset is a named scene.
type Preset struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	Scene Scene  `json:"scene"`
}

const (
	// DefaultPreset is the scene shown when no landscape is named.
	DefaultPreset = "default"
	// noPreset lets a lesson's text stay while its scene is replaced.
	noPreset = "none"
)

//go:embed presets.json
var presetsJSON []byte

var builtinPresets = sync.OnceValue(func() []Preset { return mustDecode[[]Preset](presetsJSON) })

// mustDecode reads embedded data, which the tests have read before.
func mustDecode[T any](data []byte) T {
	var result T
	if err := json.Unmarshal(data, &result); err != nil {
		panic("scene: embedded data: " + err.Error())
	}
	return result
}

// Presets returns the named scenes, the default one first.
func Presets() []Preset { return slices.Clone(builtinPresets()) }

func presetNamed(name string) (Preset, error) {
	var names []string
	for _, p := range builtinPresets() {
		if p.Name == name {
			return p, nil
		}
		names = append(names, p.Name)
	}
	return Preset{}, refuse("preset", "preset takes a name from mlsgd presets, such as figure-4, not %s%s", quote(name),
		didYouMean(name, names))
}

// place returns the key that says what the landscape is, or "".
func (s Scene) place() string {
	for _, key := range []string{"landscape", "formula", "data"} {
		if s.keys[key] != "" {
			return key
		}
	}
	return ""
}

// base returns the keys that lie under the scene's own: those of its preset or
// lesson, with the preset's title.
func (s Scene) base() (Scene, error) {
	base, err := s.namedBase()
	if err != nil {
		return Scene{}, err
	}
	if place := s.place(); place != "" && s.keys[place] != base.keys[place] {
		for _, key := range keysResetBy(otherLandscape, otherProblem) {
			base.clear(key)
		}
	}
	if s.departsFrom(base) {
		base.clear("title")
	}
	return base, nil
}

// departsFrom reports whether the scene is another experiment than its preset,
// whose title would then mislead.
func (s Scene) departsFrom(base Scene) bool {
	for key, text := range s.keys {
		_, name := splitKey(key)
		changed := table[positions[name]].Restarts || name == "view" && base.keys["view"] != ""
		isSameExperiment := slices.Contains([]string{"preset", "lesson", "particles", "seed"}, name)
		if changed && text != base.keys[key] && !isSameExperiment {
			return true
		}
	}
	return false
}

func (s Scene) namedBase() (Scene, error) {
	lesson, err := s.OpenLesson()
	name := s.keys["preset"]
	switch {
	case err != nil:
		return Scene{}, err
	case name == "" && lesson != nil:
		return lesson.Scene.flattened()
	case (name == "" || name == noPreset) && s.place() != "":
		return Scene{}.clone(), nil
	case name == "" || name == noPreset:
		name = DefaultPreset
	}
	preset, err := presetNamed(name)
	if err != nil {
		return Scene{}, err
	}
	base := preset.Scene.clone()
	base.put("title", preset.Title)
	return base, nil
}

// flattened returns an equivalent scene that spells out its preset's keys.
func (s Scene) flattened() (Scene, error) {
	base, err := s.base()
	if err != nil {
		return Scene{}, err
	}
	flat := base.under(s).WithContext(s.ctx)
	if s.keys["runs"] == "" && flat.runCount() < base.runCount() {
		flat.put("runs", strconv.Itoa(base.runCount()))
	}
	// A scene may have fewer runs than its preset.
	if runs, ok := parseNumber(s.keys["runs"]); ok {
		for key := range base.keys {
			if run, _ := splitKey(key); float64(run) >= runs && s.keys[key] == "" {
				delete(flat.keys, key)
			}
		}
	}
	delete(flat.keys, "preset")
	if s.keys["lesson"] != "" || s.keys["lessons"] != "" {
		flat.put("preset", noPreset)
	}
	return flat, nil
}
