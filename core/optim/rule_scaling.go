package optim

import (
	"math"

	"mlsgd/core/optim/rule"
	"mlsgd/core/recent"
	"mlsgd/core/simd"
)

var probedRules = recent.Cache[string, Scaling]{Size: 16}

// scalingOfRule is probed with the constants at their defaults, so that a slider leaves the suggested rate alone.
func scalingOfRule(text string) (Scaling, error) {
	return probedRules.Get(text, func() (Scaling, error) {
		r, err := rule.Parse(text, nil, nil)
		if err != nil {
			return NoRate, err
		}
		return probe(r)
	})
}

// probe finds what a rule's rate means by watching it go down two straight slopes, one a thousand times the steeper.
func probe(r *rule.Rule) (Scaling, error) {
	const steps, rate, gentle, steep = 100, 1e-3, 1e2, 1e5
	w := rule.Workspace{Engine: simd.Borrow()}
	defer w.Engine.Release()
	// Particle 0 is on level ground. All three have the same noise, so only the slope sets them apart.
	slopes := []float64{0, gentle, steep}
	s := rule.Step{
		N: 3, X: make([]float64, 3), G: slopes, State: make([]float64, 3*len(r.State)),
		Rate: rate, Steps: 10 * steps, Keys: make([]uint32, 3),
		Gradient: func(_, into []float64) error {
			copy(into, slopes)
			return nil
		},
	}
	var first, last [2]float64 // the lengths of two steps on each slope, in rates
	for s.K = range steps {
		clear(s.X) // so that no wall or pull towards 0 builds up
		if err := r.Apply(&w, &s); err != nil {
			return ByGradient, err
		}
		last = [2]float64{math.Abs(s.X[1]-s.X[0]) / rate, math.Abs(s.X[2]-s.X[0]) / rate}
		if s.K == 0 {
			first = last
		}
	}
	follows := func(lengths [2]float64) bool { return lengths[1] > 30*lengths[0] }
	switch {
	case last[0] > 3*gentle:
		return ByMomentum, nil
	case follows(last), last[0] > gentle/4, last[0] == 0: // a wall may hold back the steep one
		return ByGradient, nil
	case follows(first):
		return ByLateLength, nil
	case first[0] > 3e-5 && first[0] < 0.02 && last[0] < 0.02:
		return ByCreep, nil
	case first[0] < 0.02 && last[0] < 0.02:
		return ByFactor, nil
	case last[0] < first[0]/5 && last[0] < 0.3:
		return ByRootSteps, nil
	}
	return ByLength, nil
}
