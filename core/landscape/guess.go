package landscape

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"mlsgd/core/formula"
)

const fewestGuessedSteps, mostGuessedSteps = 1000, 10_000

// guess returns the adviser of a landscape that nobody has tuned, on which more steps than affordable would be slow.
// It scouts f only once a method is asked for, so a formula that runs with automatic widths costs nothing here.
func (l *Landscape) guess(f formula.Expr, affordable float64) func(string, int) map[string]string {
	scouted := sync.OnceValue(func() recipe { return scoutedRecipe(f, l.Box, affordable) })
	return func(method string, _ int) map[string]string {
		if method == "" {
			return map[string]string{}
		}
		return scouted().suggest(method)
	}
}

// scoutedRecipe is stable nearly all over the box, and long enough to bring most particles to rest.
func scoutedRecipe(f formula.Expr, box Box, affordable float64) recipe {
	width := box.narrowest()
	s := newScouts(f, box)
	slopes := s.slopes()
	// Below one over the curvature, and too small to cross the box in a few steps.
	rate := usable(min(0.5/quantile(s.curvatures(width*1e-6), 0.98), width/50/quantile(slopes, 0.5)))
	times, distances := s.descend(rate, box.radius()/4)
	// Steep walls make that rate crawl. A bolder one may overshoot there, but not out of the box.
	// No rate may overshoot at a minimum, which is measured broadly enough to take in a kink.
	bold := usable(min(max(rate, width/2/quantile(slopes, 1)), 0.5/quantile(s.curvatures(box.radius()/2), 0.98)))
	// A scout on a plateau takes for ever, and should not set the pace.
	time := quantile(slices.DeleteFunc(slices.Clone(times), func(t float64) bool { return t > 4*mostGuessedSteps*bold }), 0.9)
	time = 2 * cmp.Or(time, quantile(times, 0.9))
	rate = min(max(rate, time/fewestGuessedSteps), bold)

	journey := 4 * max(box.widest(), quantile(distances, 0.5))
	steps := max(min(max(time/rate, journey/(width/50)), affordable, mostGuessedSteps), fewestGuessedSteps)
	r := recipe{steps: stepsFor(steps), rate: rate, stride: min(max(journey/steps, width/1000), width/50)}
	if slope := quantile(slopes, 0.98); slope < 1 {
		r.tolerance = 1e-7 * slope
	}
	return r
}

// usable replaces a rate that could not be measured, as where f is flat or nowhere defined.
func usable(rate float64) float64 {
	if rate > 0 && !math.IsInf(rate, 0) {
		return rate
	}
	return 0.01
}

// quantile is of the finite values above 0, and 0 if there are none.
func quantile(values []float64, share float64) float64 {
	values = slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return !(v > 0) || math.IsInf(v, 0) })
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[min(int(share*float64(len(values))), len(values)-1)]
}
