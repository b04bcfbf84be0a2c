package scene

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// With returns the scene after a user has changed one setting; "" takes the
// setting back. A shared key overrides the runs' own, sigma and nu replace each
// other, and settings that the change leaves unfit are dropped. Nothing else
// changes, even where it was only suggested. A bad key or value is kept, for
// Compile to refuse.
func (s Scene) With(key, value string) Scene { return s.edited(key, value, nil) }

// With is Scene.With for a scene that is compiled already.
func (p *Plan) With(key, value string) Scene { return p.Scene.edited(key, value, p) }

// edited makes the edits that can do without the scene's plan, which may be nil, and passes the others on to it.
func (s Scene) edited(key, value string, p *Plan) Scene {
	if s.keys["lessons"] != "" && s.keys["lesson"]+s.keys["preset"]+s.place() == "" {
		s, p = s.set("lesson", "1"), nil // where it opened, and stays whatever is edited
	}
	run, name := splitKey(key)
	switch {
	case key == "preset" || key == "lesson" && value != "":
		return s.opened(key, value)
	case key == "lesson":
		return s.withoutLessons()
	case strings.HasPrefix(key, letterPrefix):
		return s.withLetter(strings.TrimPrefix(key, letterPrefix), value)
	case strings.HasPrefix(name, constantPrefix):
		return s.withConstant(run, strings.TrimPrefix(name, constantPrefix), value)
	case name == scheduleFormula:
		return s.edited(KeyOf(run, "schedule"), value, p)
	case valuesOfKey[key] != "":
		return s.withSweptKey(key, value)
	case value == "" && key == s.place():
		return s // a scene cannot do without its landscape
	case !table[positions[name]].Restarts && name != "drop" && name != autoSwitch:
		return s.set(key, value) // no other setting rests on it
	case p != nil:
		return p.edited(key, value)
	}
	p, err := compile(s)
	if err != nil {
		return s.set(key, value)
	}
	return p.edited(key, value)
}

func (p *Plan) edited(key, value string) Scene {
	run, name := splitKey(key)
	s, posesProblem := p.Scene, table[positions[name]].posesProblem && run == shared
	switch {
	case name == autoSwitch:
		return p.withAuto(run, value)
	case (posesProblem || isPlace(key)) && strings.TrimSpace(value) == strings.TrimSpace(p.common[key].text):
		return s
	case key == "model" && value != "" && p.common[key].text != "":
		// A model that is retyped is still the same kind of fit.
	case posesProblem || key == "landscape" && value != "":
		return p.moved(key, value)
	case value == "":
	case key == "formula":
		return p.withFormula(value)
	case key == "data":
		return p.withData(value)
	case name == "rule":
		s = p.readyFor(run, name, value).keepingConstants(run, value)
	case slices.Contains(recipeKeys, name) || slices.Contains(paceKeys, name):
		s = p.readyFor(run, name, value)
	}
	return s.set(key, value).refitted(key)
}

func isPlace(key string) bool { return key == "landscape" || rivals("landscape", key) }

// WithAll makes several changes as With does, in the order of the table, so
// that a new landscape or method does not undo the settings that come with it.
func (s Scene) WithAll(keys map[string]string) Scene {
	for _, key := range (Scene{keys: keys}).Keys() {
		s = s.With(key, keys[key])
	}
	if title := keys["title"]; title != "" {
		return s.set("title", title) // it precedes the landscape, whose change drops a title
	}
	return s
}

// WithData returns the scene fitting this CSV text, whose name is shown in the
// title. With no text, it returns the scene without its data: useful to compare
// or show the rest, but not to compile.
func (s Scene) WithData(name, text string) Scene {
	if text == "" {
		return s.set("data", "").set("dataname", "")
	}
	return s.With("data", text).set("dataname", name)
}

// Data returns the name and CSV text of the scene's own data, if it has any.
func (s Scene) Data() (name, text string) { return s.keys["dataname"], s.keys["data"] }

// set changes one key and nothing that it does not contradict.
func (s Scene) set(key, value string) Scene {
	next := s.clone()
	if value == "" {
		run, name := splitKey(key)
		maps.DeleteFunc(next.keys, func(other, _ string) bool {
			_, otherName := splitKey(other)
			return other == key || run == shared && otherName == name
		})
	} else {
		next.clear(key)
		next.put(key, value)
	}
	if key == "runs" {
		return next
	}
	return next.withRunsOf(s)
}

// opened starts afresh from a preset or a lesson. The theme and the threads stay, and a course
// stays for as long as its lessons are opened, or it is being written.
func (s Scene) opened(key, value string) Scene {
	fresh := Scene{}.clone()
	fresh.put("theme", s.keys["theme"])
	fresh.put("threads", s.keys["threads"])
	if key == "lesson" || s.keys["author"] != "" {
		for _, kept := range courseKeys {
			fresh.put(kept, s.keys[kept])
		}
	}
	fresh.put(key, value)
	return fresh
}

// spelledOut returns the scene with its preset's keys as its own, so that they
// can be removed. The preset's title no longer holds then.
func (s Scene) spelledOut() Scene {
	flat, err := s.flattened()
	if err != nil {
		return s.clone()
	}
	flat.put("title", s.keys["title"])
	return flat
}

// without leaves a setting open for a run, or for all, even where the preset or
// a shared key gives it.
func (s Scene) without(run int, name string) Scene {
	s = s.set(KeyOf(run, name), "")
	flat, err := s.flattened()
	if err != nil || !slices.ContainsFunc(flat.Keys(), func(key string) bool {
		otherRun, otherName := splitKey(key)
		return otherName == name && (run == shared || otherRun == shared || otherRun == run)
	}) {
		return s
	}
	s = s.spelledOut()
	if run != shared {
		s.distribute(name)
	}
	return s.set(KeyOf(run, name), "")
}

// distribute turns a shared key into one for each run that lacks its own.
func (s Scene) distribute(name string) {
	count := s.runCount()
	for run := range count {
		if !slices.ContainsFunc(s.Keys(), func(key string) bool {
			otherRun, otherName := splitKey(key)
			return otherRun == run && (otherName == name || rivals(name, otherName))
		}) {
			s.put(KeyOf(run, name), s.keys[name])
		}
	}
	delete(s.keys, name)
	if count > 1 {
		s.put("runs", strconv.Itoa(count))
	}
}

func (s Scene) withLetter(letter, value string) Scene {
	flat, err := s.flattened()
	if err != nil {
		return s
	}
	var pairs []string
	for pair := range strings.SplitSeq(flat.keys["params"], ",") {
		if name, _, _ := strings.Cut(pair, "="); pair != "" && strings.TrimSpace(name) != letter {
			pairs = append(pairs, pair)
		}
	}
	if value != "" {
		pairs = append(pairs, letter+"="+value)
	}
	slices.Sort(pairs)
	return s.set("params", strings.Join(pairs, ","))
}

func (p *Plan) withAuto(run int, value string) Scene {
	key := KeyOf(run, "sigma")
	if on, _ := onOff().parse(value); on.text == "true" {
		return p.With(key, "auto")
	}
	if p.Value(key) != "auto" {
		return p.Scene
	}
	return p.With(key, Format(usualWidths(p.Landscape())...))
}
