package scene

import (
	"slices"
	"strings"
)

// withFormula changes the function. One that the user is working on, or has amended or given a rate, keeps
// all that still fits; an unrelated one over a built-in is another landscape.
func (p *Plan) withFormula(text string) Scene {
	l := p.Landscape()
	hasOwnRate := slices.ContainsFunc(p.Scene.Keys(), func(key string) bool {
		_, name := splitKey(key)
		return name == "rate"
	})
	s := p.Scene.spelledOut()
	switch {
	case p.common.given("formula"):
	case l.Data != nil:
		return p.moved("formula", text)
	case resembles(text, l.Source):
		s = p.withBuiltinWrittenDown()
	case !hasOwnRate:
		return p.moved("formula", text)
	}
	return s.set("formula", text).refitted("formula")
}

// resembles reports whether a text holds at least half of an original's runs of three characters.
func resembles(text, original string) bool {
	text, original = strings.ReplaceAll(text, " ", ""), strings.ReplaceAll(original, " ", "")
	found, count := 0, len(original)-2
	for i := range count {
		if strings.Contains(text, original[i:i+3]) {
			found++
		}
	}
	return 2*found >= count
}

// withBuiltinWrittenDown gives as keys all that the built-in function supplies, which its formula alone would not.
func (p *Plan) withBuiltinWrittenDown() Scene {
	letters := map[string]float64{}
	for _, letter := range p.Landscape().Params {
		letters[letter.Name] = letter.Value
	}
	s := p.Scene.spelledOut().set("box", p.common["box"].text).set("params", formatLetters(letters))
	for run, v := range p.perRun {
		if !v.given("sigma", "nu") {
			s = s.set(p.keyFor(run, "sigma"), v["sigma"].text)
		}
		for _, name := range suggestedRecipe {
			s = s.withSuggested(p.owner(run), name, v)
		}
		s = s.withSuggested(p.owner(run), "rate", v)
	}
	return s
}

// withData changes the table. One that still has the target and the model's columns is a correction,
// and keeps all that still fits; any other is another landscape.
func (p *Plan) withData(text string) Scene {
	s := p.Scene.spelledOut().set("data", text)
	parsed, err := readSheet(s.context(), s.keys["data"])
	if err != nil || p.sheet == nil {
		return p.moved("data", text)
	}
	for _, name := range p.sheet.Targets() {
		needed := strings.EqualFold(name, p.common["target"].text) || strings.Contains(p.common["model"].text, name)
		if needed && !slices.Contains(parsed.sheet.Targets(), name) {
			return p.moved("data", text)
		}
	}
	return s.refitted("data")
}
