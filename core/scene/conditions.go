package scene

import (
	"slices"
	"strings"

	"mlsgd/core/swarm"
)

var (
	withData      = condition{"data", func(p *Plan, _ int) bool { return p.Landscape().Data != nil }}
	withoutData   = condition{"a function", func(p *Plan, _ int) bool { return p.Landscape().Data == nil }}
	withLinearFit = condition{"a linear fit to data", func(p *Plan, _ int) bool {
		return p.Landscape().Data != nil && p.Landscape().Data.Linear
	}}
	withAnyDim = condition{"a landscape that takes any dimension", func(p *Plan, _ int) bool {
		return p.Landscape().AnyDim || p.common.given("dim")
	}}
	withBuiltinFunction = condition{"a built-in function", func(p *Plan, _ int) bool {
		return p.Landscape().Name != "" && p.Landscape().Data == nil
	}}
	withTerms = condition{"data or a sum of terms", func(p *Plan, _ int) bool {
		return p.Landscape().Data != nil || len(p.Landscape().Terms) > 1
	}}
	withLayers = usedBy("steps", "numbers for sigma, and a method that descends them")
	withBudget = condition{"sigma=auto, a global search or fair", func(p *Plan, run int) bool {
		return p.Runs[run].Budget > 0
	}}

	withSmoothing = condition{"a width above 0", func(p *Plan, run int) bool { return smoothed(p.Runs[run]) }}
	withSampling  = condition{"a width above 0 and an estimator that samples", func(p *Plan, run int) bool {
		v := p.perRun[run]
		return smoothed(p.Runs[run]) && !v.is("estimator", "exact") && !searches(v)
	}}

	withRate = condition{"search=fixed and a schedule other than decay", func(p *Plan, run int) bool {
		return p.Runs[run].Uses("rate") && !p.Runs[run].Schedule.SetsRate
	}}

	withPanels = condition{"several runs in view=map or view=surface", func(p *Plan, _ int) bool {
		return len(p.Runs) > 1 && p.common.is("view", "map", "surface") && !p.View.Principal
	}}
)

// usedBy holds for a run whose optimiser reads the setting.
func usedBy(key, needs string) condition {
	return condition{needs, func(p *Plan, run int) bool { return p.Runs[run].Uses(key) }}
}

// withValue holds for a run whose optimiser reads a setting, if that has one of the values.
func withValue(name string, texts ...string) condition {
	return condition{name + "=" + strings.Join(texts, " or "), func(p *Plan, run int) bool {
		return p.Runs[run].Uses(name) && p.perRun[run].is(name, texts...)
	}}
}

func inView(kind string) condition {
	return condition{"view=" + kind, func(p *Plan, _ int) bool { return p.View.Kind == kind }}
}

// smoothed reports whether a run has a layer of its own with a width above 0.
func smoothed(r *swarm.Run) bool {
	return r.Uses("sigma") && slices.ContainsFunc(r.Layers, func(l swarm.Layer) bool { return l.Sigma > 0 })
}

// searches reports whether a run's steps come from a line search or Newton.
func searches(v values) bool {
	return aboutOf(v).Exact
}

// Unused returns a sentence for each setting of the runs that the scene gives
// but that has no effect, such as alpha without backtracking.
func (p *Plan) Unused() []string {
	var sentences []string
	for _, key := range p.Scene.Keys() {
		run, name := splitKey(key)
		setting := table[positions[name]]
		used, needs := !setting.PerRun || name == "sigma" || name == "samples" || name == "batch", setting.applies.needs
		for i, r := range p.Runs {
			if run == shared || run == i {
				used = used || setting.applies.met(p, i)
				if !r.Uses("steps") {
					needs = withLayers.needs
				}
			}
		}
		if !used {
			sentences = append(sentences, key+" has no effect without "+needs)
		}
	}
	return sentences
}
