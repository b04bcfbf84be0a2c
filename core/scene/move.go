package scene

import (
	"maps"
	"slices"
	"strconv"

	"mlsgd/core/landscape"
	"mlsgd/core/tune"
)

// moved puts the scene on another landscape, or poses another problem on its data. The runs stay the
// same comparison: methods, kernels and samples are kept, while widths, rates and steps are tuned
// anew, in the old proportions where the runs differ in them.
func (p *Plan) moved(key, value string) Scene {
	outdated := keysResetBy(otherProblem, otherTuning)
	if isPlace(key) {
		outdated = append(outdated, keysResetBy(otherLandscape)...)
	}
	if isPlace(key) && !p.differIn("batch") {
		outdated = append(outdated, "batch")
	}
	s := p.Scene.spelledOut()
	maps.DeleteFunc(s.keys, func(key, _ string) bool {
		_, name := splitKey(key)
		return slices.Contains(outdated, name)
	})
	s = s.set(key, value)
	if len(p.Runs) > 1 {
		s = s.set("runs", strconv.Itoa(len(p.Runs)))
	}
	// An estimator that the old landscape suggested was part of its tuning.
	suggested := tune.Default(tune.Problem{Landscape: p.Landscape()}).Estimator
	for run, v := range p.perRun {
		if v.is("estimator", suggested) {
			s = s.without(p.owner(run), "estimator")
		}
	}
	s = s.withLandscapeRefitted(key)
	after, err := resolve(s)
	if err != nil || len(p.Runs) == 1 {
		return s.refitted(key)
	}
	s = s.clone()
	s.carryWidths(p, after.landscape)
	s = s.refitted(key).clone()
	after, err = resolve(s)
	if err == nil && after.completeRuns() == nil {
		s.carryRatesAndSteps(p, after)
	}
	return s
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
	usual, suggested := usualWidths(l), tune.Default(tune.Problem{Landscape: l})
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
		case suggested.Auto && before.smoothedRuns() == 1 && v.is("method", table[positions["method"]].Default):
			text = "auto"
		default:
			text = Format(usual...)
		}
		s.put(KeyOf(run, "sigma"), text)
		if key := KeyOf(run, "estimator"); smoothed(before.Runs[run]) && s.keys[key]+s.keys["estimator"] == "" {
			s.put(key, suggested.Estimator)
		}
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
	longest := 0.0
	for _, v := range after.perRun {
		longest = max(longest, totalSteps(v))
	}
	for run, v := range before.perRun {
		now := after.perRun[run]
		if d := after.draft(now); d.auto() || !d.uses("steps") {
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
			rate := v.number("rate") / peers[len(peers)/2] * now.number("rate")
			s.put(KeyOf(run, "rate"), Format(rounded(rate)))
		}
		if equallyLong && totalSteps(now) != longest {
			s.put(KeyOf(run, "steps"), strconv.Itoa(max(int(longest)/len(now["sigma"].numbers), 1)))
		}
	}
}

func totalSteps(v values) float64 {
	if v.is("sigma", "auto") {
		return v.number("budget")
	}
	total, steps := 0.0, v["steps"].numbers
	for i := range v["sigma"].numbers {
		total += steps[i%len(steps)]
	}
	return total
}
