package scene

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"mlsgd/core/landscape"
	"mlsgd/core/tune"
)

// tunedKeys hold numbers that were chosen for one landscape.
var tunedKeys = []string{"sigma", "nu", "steps", "budget", "rate", "retune", "mu", "tolerance", "label", "moment"}

// moved puts the scene on another landscape. The runs stay the same comparison:
// methods, kernels and samples are kept, while widths, rates and steps are
// tuned anew, in the old proportions where the runs differ in them.
func (s Scene) moved(key, value string) Scene {
	before, err := Compile(s)
	if err == nil && before.common[key].text == value {
		return s
	}
	if err == nil && before.common.given("formula") && key == "formula" {
		return s.retyped(value)
	}
	next := s.spelledOut()
	for _, name := range slices.Concat(placeKeys, tunedKeys) {
		if key != "model" || name != "dataname" && name != "target" && name != "features" {
			next.clear(name)
		}
	}
	next.clear(key)
	next.put(key, value)
	if err != nil {
		return next
	}
	if len(before.Runs) > 1 {
		next.put("runs", strconv.Itoa(len(before.Runs)))
	}
	if !before.differIn("batch") {
		next.clear("batch")
	}
	next = next.fitted(key)
	after, err := Compile(next)
	if err != nil || len(before.Runs) == 1 {
		return next
	}
	next = next.clone()
	next.carryWidths(before, after.Landscape())
	next = next.fitted(key).clone()
	if after, err = Compile(next); err == nil {
		next.carryRatesAndSteps(before, after)
	}
	return next
}

// changesKindOfFit reports whether a model takes the place of a linear fit, or
// gives it back: as great a change as another landscape.
func (s Scene) changesKindOfFit(model string) bool {
	p, err := Compile(s)
	return err == nil && p.Landscape().Data != nil && (p.Landscape().Data.Linear || model == "")
}

// retyped changes a formula that is being typed, keeping all that still fits,
// and the values of the letters that remain.
func (s Scene) retyped(text string) Scene {
	flat := s.spelledOut()
	letters, _ := parseLetters(flat.keys["params"])
	next := flat.set("formula", text).set("params", "").fitted("formula")
	p, err := Compile(next)
	if err != nil {
		return s.set("formula", text)
	}
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(letters)) {
		if slices.ContainsFunc(p.Landscape().Params, func(p landscape.Param) bool { return p.Name == name }) {
			pairs = append(pairs, name+"="+Format(letters[name]))
		}
	}
	return next.set("params", strings.Join(pairs, ","))
}

func (p *Plan) differIn(name string) bool {
	return slices.ContainsFunc(p.perRun, func(v values) bool { return v[name].text != p.perRun[0][name].text })
}

// usualWidths are the layers that l suggests, or else some in proportion to its box.
func usualWidths(l *landscape.Landscape) []float64 {
	if widths := tune.Default(tune.Problem{Landscape: l}).Widths; widths != nil {
		return widths
	}
	side := l.Box[0].Hi - l.Box[0].Lo
	return []float64{rounded(side / 8), rounded(side / 32), 0}
}

// carryWidths gives each run the widths on l that match its part in the
// comparison before.
func (s Scene) carryWidths(before *Plan, l *landscape.Landscape) {
	widest, schedules := 0.0, map[string]bool{}
	for run, v := range before.perRun {
		if smoothed(before.Runs[run]) {
			widest, schedules[v["sigma"].text] = max(widest, slices.Max(v["sigma"].numbers)), true
		}
	}
	usual := usualWidths(l)
	for run, v := range before.perRun {
		text := v["sigma"].text
		switch {
		case !before.Runs[run].Uses("sigma"):
		case !smoothed(before.Runs[run]):
			text = "0"
		case len(schedules) > 1:
			var widths []float64
			for _, sigma := range v["sigma"].numbers {
				widths = append(widths, rounded(sigma/widest*usual[0]))
			}
			text = Format(widths...)
		case tune.Default(tune.Problem{Landscape: l}).Auto && before.smoothedRuns() == 1 && v.is("method", "sgd"):
			text = "auto"
		default:
			text = Format(usual...)
		}
		s.put(KeyOf(run, "sigma"), text)
	}
}

func (p *Plan) smoothedRuns() int {
	count := 0
	for _, run := range p.Runs {
		if smoothed(run) {
			count++
		}
	}
	return count
}

// carryRatesAndSteps keeps a comparison of rates, and runs that were equally long.
func (s Scene) carryRatesAndSteps(before, after *Plan) {
	equallyLong := !slices.ContainsFunc(before.perRun,
		func(v values) bool { return totalSteps(v) != totalSteps(before.perRun[0]) })
	for run, v := range before.perRun {
		if !after.Runs[run].Uses("steps") {
			continue
		}
		var peers []float64
		for _, w := range before.perRun {
			if w["method"].text == v["method"].text && w["batch"].text == v["batch"].text && w.given("rate") {
				peers = append(peers, w.number("rate"))
			}
		}
		slices.Sort(peers)
		if v.given("rate") && peers[0] != peers[len(peers)-1] {
			s.put(KeyOf(run, "rate"), Format(rounded(v.number("rate")/peers[len(peers)/2]*after.perRun[run].number("rate"))))
		}
		if layers := len(after.Runs[run].Layers); equallyLong && after.Runs[run].Steps() != after.Length() {
			s.put(KeyOf(run, "steps"), strconv.Itoa(max(after.Length()/layers, 1)))
		}
	}
}

func totalSteps(v values) float64 {
	total, steps := 0.0, v["steps"].numbers
	for i := range v["sigma"].numbers {
		total += steps[i%len(steps)]
	}
	return total
}
