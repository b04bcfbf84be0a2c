package tune

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"mlsgd/core/optim"
)

const fewestProbedSteps, mostProbedSteps = 1000, 10_000

// probed advises on a landscape that nobody has tuned. It measures f only once a method is asked for, so a
// run with automatic widths costs nothing here.
type probed func() recipe

func newProbed(p Problem) probed { return sync.OnceValue(func() recipe { return probedRecipe(p) }) }

func (measured probed) recipe(Problem, optim.Scaling) recipe { return measured() }

func (probed) choose(Problem) Suggestion { return Suggestion{Auto: true} }

// probedRecipe is stable nearly everywhere that particles start, and long enough to bring most to rest.
func probedRecipe(p Problem) recipe {
	l := p.Landscape
	width, near := l.Box.Narrowest(), rounded(l.Box.Narrowest()/50)
	probes := newProbes(p)
	slopes := lengths(probes.g)
	// Below one over the curvature, and too small to cross the box in a few steps.
	rate := usable(min(0.5/quantile(probes.curvatures(width*1e-6), 0.98), width/50/quantile(slopes, 0.5)))
	times, distances := probes.descend(rate, near/4)
	// Steep walls make that rate crawl. A bolder one may overshoot there, but not out of the box.
	// No rate may overshoot at a minimum, which is measured broadly enough to take in a kink.
	bold := max(rate, width/2/quantile(slopes, 1))
	bold = usable(min(bold, 0.5/quantile(probes.curvatures(near/2), 0.98)))
	// A probe on a plateau takes for ever, and should not set the pace.
	timely := slices.DeleteFunc(slices.Clone(times), func(t float64) bool { return t > 4*mostProbedSteps*bold })
	time := 2 * cmp.Or(quantile(timely, 0.9), quantile(times, 0.9))
	rate = min(max(rate, time/fewestProbedSteps), bold)

	affordable := float64(mostProbedSteps)
	if l.Data != nil {
		affordable = min(affordable, 2_000_000/float64(l.Data.Count))
	}
	journey := 4 * max(l.Box.Widest(), quantile(distances, 0.5))
	steps := max(min(max(time/rate, journey/(width/50)), affordable), fewestProbedSteps)
	r := recipe{steps: roundSteps(steps), rate: rate, length: min(max(journey/steps, width/1000), width/50)}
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
