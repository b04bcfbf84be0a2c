package scene

import (
	"cmp"
	"maps"
	"slices"

	"mlsgd/core/landscape"
	"mlsgd/core/recent"
	"mlsgd/core/swarm"
	"mlsgd/core/tune"
)

// trials keeps what trial runs have found, so that most edits make none.
var trials = recent.Cache[string, []float64]{Size: 4 * MaxRuns}

// steadyRate adapts a suggested rate to what a trial of the run shows.
func (p *Plan) steadyRate(v values, l *landscape.Landscape) error {
	pace := "rate"
	if v.is("schedule", "decay") {
		pace = "mu"
	}
	optimizer, err := optimizerOf(v)
	if err != nil || !optimizer.About().Uses("rate") || !v[pace].guessed || p.isAsTuned(v, l) {
		return nil // an error is reported when the run is configured
	}
	ctx := p.Scene.context()
	factors, err := trials.Get(p.trialKey(v), func() ([]float64, error) {
		found := tune.Try(func(factor float64) (swarm.Config, error) {
			tried := maps.Clone(v)
			tried["steps"] = value{numbers: []float64{1}} // a trial has its own
			if err := cmp.Or(ctx.Err(), tried.scaleRates(factor)); err != nil {
				return swarm.Config{}, err
			}
			return p.configure(tried, l)
		})
		return found, ctx.Err() // trials that were cut short are not to be remembered
	})
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(factors, func(factor float64) bool { return factor != 1 }) {
		return nil
	}
	if about := optimizer.About(); l.Data != nil && about.Exact && !v.given("search", "schedule") {
		// On a loss that is flat far out, only the first of Newton's steps need damping. A low rate would slow all.
		delete(v, "search")
		return v.fill("search", "backtracking", true)
	}
	return v.scaleRates(factors...)
}

// isAsTuned reports whether a run is one that a built-in's recipe was made for, and so needs no trial.
func (p *Plan) isAsTuned(v values, l *landscape.Landscape) bool {
	for key := range v {
		harmless := key == "steps" || key == "label" || key == "sigma" && v.is(key, "0")
		if v.given(key) && !harmless {
			return false
		}
	}
	return tune.HasRecipe(l) && !p.common.given("box", "start", "shift", "rotate")
}

// scaleRates multiplies each layer's rate by its factor, in those of a run's values that are only suggested.
func (v values) scaleRates(factors ...float64) error {
	s := tune.Suggestion{Rate: v.number("rate"), Mu: v.number("mu"), Steps: v.whole("steps")}
	var rates []float64
	for _, factor := range factors {
		rates = append(rates, s.Scaled(factor).Rate)
	}
	if slices.Min(rates) == slices.Max(rates) {
		rates = rates[:1]
	}
	texts := map[string]string{
		"rate":  Format(rates...),
		"mu":    Format(s.Scaled(slices.Min(factors)).Mu),                 // all layers share it
		"steps": Format(float64(s.Scaled(factors[len(factors)-1]).Steps)), // the last is the one that must arrive
	}
	for key, text := range texts {
		if v[key].guessed {
			delete(v, key)
			if err := v.fill(key, text, true); err != nil {
				return err
			}
		}
	}
	return nil
}

// trialKey is equal for two runs while their trials are.
func (p *Plan) trialKey(v values) string {
	parts := []any{p.LandscapeKey, p.common["start"].text}
	for _, setting := range table {
		if setting.PerRun && setting.Restarts && setting.Key != "steps" {
			parts = append(parts, v[setting.Key].text)
		}
	}
	return hashOf(parts...)
}
