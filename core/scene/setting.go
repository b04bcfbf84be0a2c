package scene

import (
	"slices"
	"strings"
)

// Setting is one row of the table behind the flags, the link, the JavaScript
// API, the controls and the reference page.
type Setting struct {
	Key, Label, Help string
	Group            string
	// Default is the value in force when nothing gives or suggests another.
	// It is empty where that depends on the scene, as Otherwise then explains.
	Default, Otherwise string
	PerRun             bool // each run may have its own, as run2.KEY
	Restarts           bool // a change alters the particles' paths

	kind    kind
	show    prominence
	handy   [2]float64 // the range of a slider for it, logarithmic if it is wide
	applies condition

	// What edits do to it. Unless these say otherwise, a value survives every edit of another key.
	resetBy      reset
	fit          fit
	posesProblem bool // an edit of it makes another function of the same data, to be tuned anew
}

// prominence says where a setting appears among the controls.
type prominence int

const (
	advanced prominence = iota
	basic
	quiet  // basic, but never set above the figure as a view's other settings are
	hidden // set by a gesture, a menu or a link
)

// condition is the circumstance in which a setting has an effect.
type condition struct {
	needs string // completes "alpha has no effect without ..."
	holds func(p *Plan, run int) bool
}

func (c condition) met(p *Plan, run int) bool { return c.holds == nil || c.holds(p, run) }

// Takes describes the values that the setting accepts.
func (s Setting) Takes() string { return s.kind.takes }

// IsSwitch reports whether the setting takes true or false.
func (s Setting) IsSwitch() bool { return s.kind.control == "switch" }

// IsFormula reports whether the setting takes a formula, which is worth applying on every keystroke.
func (s Setting) IsFormula() bool { return s.kind.control == "formula" }

// Settings returns the table of settings, group by group.
func Settings() []Setting { return slices.Clone(table) }

// positions holds each key's index in table.
var positions = func() map[string]int {
	byKey := make(map[string]int, len(table))
	for i, s := range table {
		byKey[s.Key] = i
	}
	return byKey
}()

// otherNames are what other tools and the paper call our settings.
var otherNames = map[string]string{
	"lr": "rate", "learning-rate": "rate", "learning_rate": "rate", "step-size": "rate", "eta": "rate",
	"n": "samples", "iterations": "steps", "iters": "steps", "epochs": "steps", "layers": "sigma", "σ": "sigma", "ν": "nu",
	"optimizer": "method", "optimiser": "method", "function": "formula", "f": "formula", "bounds": "box",
	"tol": "tolerance", "batch-size": "batch", "batch_size": "batch", "x0": "start",
}

// lookup finds the setting that a key names, and the run it is for.
func lookup(key string, also ...string) (setting *Setting, run int, err error) {
	run, name := splitKey(key)
	i, known := positions[name]
	switch {
	case !known:
		return nil, 0, unknownKey(key, also)
	case run >= MaxRuns:
		return nil, 0, refuse(key, "%s: a scene has at most %d runs", key, MaxRuns)
	case run != shared && !table[i].PerRun:
		return nil, 0, refuse(key, "%s: all runs share one %s, so give it as %s", key, name, name)
	}
	return &table[i], run, nil
}

// SettingOf returns the setting that a key such as "run2.rate" names. For an
// unknown key the error offers the closest one, or the closest of also.
func SettingOf(key string, also ...string) (Setting, error) {
	setting, _, err := lookup(key, also...)
	if err != nil {
		return Setting{}, err
	}
	return *setting, nil
}

func unknownKey(key string, also []string) error {
	run, name := splitKey(key)
	if ours, ok := otherNames[strings.ToLower(name)]; ok {
		return refuse(key, "unknown key %s; did you mean %s?", quote(key), KeyOf(run, ours))
	}
	names := slices.Clone(also)
	for _, s := range table {
		names = append(names, KeyOf(run, s.Key))
	}
	return refuse(key, "unknown key %s%s", quote(key), didYouMean(key, names))
}

// read checks text as a value of the setting; key is its name in a message.
func (s *Setting) read(key, text string) (value, error) {
	if len(text) > s.kind.longest {
		return value{}, refuse(key, "%s takes at most %s bytes, not %s", key, Count(s.kind.longest), Count(len(text)))
	}
	if !s.kind.literal && s.kind.control != "formula" {
		text = strings.TrimSpace(text)
	}
	v, ok := s.kind.parse(text)
	if !ok {
		return value{}, refuse(key, "%s takes %s, not %s%s", key, s.kind.takes, quote(text),
			didYouMean(text, choiceValues(s.kind.choices)))
	}
	return v, nil
}
