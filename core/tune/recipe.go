package tune

import (
	"math"

	"mlsgd/core/landscape"
	"mlsgd/core/optim"
)

// A recipe is what works for plain gradient steps, from which the other methods' settings follow.
type recipe struct {
	widths    []float64 // the layers; nil: one, unsmoothed
	steps     int       // in each layer
	estimator string    // where averaged gradients are too noisy for the layers
	batch     int       // 0: all rows
	rate      float64
	length    float64 // of a step, which is the rate of a method like Adam
	mu        float64 // of the decaying rate; 0: such that its first steps stay stable
	tolerance float64 // where the usual one does not suit the size of the gradient
	quadratic bool    // one Newton step solves it
}

const (
	newtonSteps = 50
	fewestSteps = 100
	mostSteps   = 100_000
	// mostLengthening is how many times more steps may make up for a lower rate or a longer way.
	mostLengthening = 10
)

func (r recipe) suggest(scaling optim.Scaling) Suggestion {
	s := Suggestion{Widths: r.widths, Estimator: r.estimator, Steps: r.steps, Rate: r.rate, Batch: r.batch}
	switch scaling {
	case optim.ByMomentum:
		// The velocity builds up to ten times the gradient. Some of that is welcome, but not under noise.
		s.Rate = r.rate / 4
		if r.widths != nil {
			s.Rate = r.rate / 10
		}
	case optim.ByRootSteps:
		s.Rate = math.Sqrt(float64(r.steps)) * r.length // the steps shrink like 1/√k
	case optim.ByLength:
		s.Rate = r.length
	case optim.ByLateLength:
		// Its first five steps are plain ones, which would throw a particle far. The next thousands are damped.
		meanDamping := min(math.Sqrt(float64(r.steps)/4500), 1)
		s.Rate, s.Schedule = r.length/meanDamping, "k >= 5"
	case optim.ByCreep:
		// Such steps never shrink by themselves. Under a linear fall their mean is about this, in rates.
		meanStep := max(0.0015, 0.0001*math.Sqrt(float64(r.steps)))
		s.Rate, s.Schedule = r.length/meanStep, "linear"
	case optim.ByFactor:
		s.Rate = 1
	case optim.ByUnit:
		s.Rate, s.Steps = 1, newtonSteps
	}
	s.Mu = 1 / (8 * s.Rate)
	if r.mu > 0 && s.Rate == r.rate {
		s.Mu = r.mu
	}
	s.Rate, s.Mu = rounded(s.Rate), rounded(s.Mu)
	if scaling == optim.ByUnit || scaling == optim.BySearch {
		s.Widths, s.Estimator = nil, ""
		if r.tolerance > 0 {
			tolerance := rounded(r.tolerance)
			s.Tolerance = &tolerance
		}
	}
	if scaling == optim.ByUnit && r.quadratic {
		// The steps after the first refine what rounding left, however small the gradient is by then.
		s.Steps, s.Tolerance = 10, new(float64)
	}
	return s
}

// rounded keeps two digits of a positive number, within the range that a setting may have.
func rounded(v float64) float64 {
	const least, most = 1e-100, 1e100
	if math.IsNaN(v) {
		return 1
	}
	return landscape.Significant(min(max(v, least), most), 2)
}

// roundSteps turns an estimate into a round count that is neither over at once nor endless.
func roundSteps(estimate float64) int {
	if math.IsNaN(estimate) {
		return mostSteps
	}
	return int(rounded(min(max(estimate, fewestSteps), mostSteps)))
}
