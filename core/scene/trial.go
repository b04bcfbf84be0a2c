package scene

import (
	"maps"

	"mlsgd/core/landscape"
	"mlsgd/core/recent"
	"mlsgd/core/swarm"
	"mlsgd/core/tune"
)

// steadyFactors keeps what trial runs have found, so that most edits make none.
var steadyFactors = recent.Cache[string, float64]{Size: 4 * MaxRuns}

// steadyRate lowers a suggested rate if a trial of the run blows up with it, and adds steps to make up for that.
func (p *Plan) steadyRate(v values, l *landscape.Landscape) error {
	pace := "rate"
	if v.is("schedule", "decay") {
		pace = "mu"
	}
	optimizer, err := optimizerOf(v)
	if err != nil || !optimizer.About().Uses("rate") || !v[pace].guessed {
		return nil // an error is reported when the run is configured
	}
	factor, _ := steadyFactors.Get(p.trialKey(v), func() (float64, error) {
		return tune.Steady(func(factor float64) (swarm.Config, error) {
			tried := maps.Clone(v)
			if err := tried.slow(factor); err != nil {
				return swarm.Config{}, err
			}
			return p.configure(tried, l)
		}), nil
	})
	if factor == 1 {
		return nil
	}
	return v.slow(factor)
}

// slow multiplies the rate by a factor, in those of a run's values that are only suggested.
func (v values) slow(factor float64) error {
	s := tune.Suggestion{Rate: v.number("rate"), Mu: v.number("mu"), Steps: v.whole("steps")}.Slowed(factor)
	for key, number := range map[string]float64{"rate": s.Rate, "mu": s.Mu, "steps": float64(s.Steps)} {
		if v[key].guessed {
			delete(v, key)
			if err := v.fill(key, Format(number), true); err != nil {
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
