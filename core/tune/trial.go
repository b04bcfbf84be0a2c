package tune

import (
	"cmp"
	"math"
	"slices"

	"mlsgd/core/smoothing"
	"mlsgd/core/swarm"
)

// A trial is the start of each layer of the user's run, with a few particles. So it knows the box, the start, the
// widths, the schedule and the batch, and it serves any method. Its size is counted in operations and its path is
// that of a run, so it ends alike on every machine.
const (
	trialSeed        = 0x7e57
	trialWork        = 8e6 // nanoseconds, roughly
	trialRows        = 128
	trialParticles   = 64
	trialSteps       = 100 // in each layer
	fewestTrialSteps = 10
)

// Candidate gives the run that has its rate multiplied by a factor.
type Candidate func(factor float64) (swarm.Config, error)

// Steady returns the factor, at most 1, that keeps a suggested rate from blowing the run up.
func Steady(candidate Candidate) float64 {
	const mostHalvings = 512
	t := trial{candidate: candidate, steps: trialSteps}
	if !t.prepare() {
		return 1
	}
	blowsUp := func(halvings int) bool { return t.blowsUp(math.Ldexp(t.margin, -halvings)) }
	if !blowsUp(0) {
		return 1
	}
	bad, good := 0, 1
	for ; blowsUp(good); bad, good = good, 2*good {
		if good == mostHalvings {
			return 1 // the rate is not to blame
		}
	}
	for good-bad > 1 {
		if middle := (bad + good) / 2; blowsUp(middle) {
			bad = middle
		} else {
			good = middle
		}
	}
	return math.Ldexp(1, -good)
}

type trial struct {
	candidate Candidate
	steps     int // in each layer

	starts      []float64
	top, spread float64 // the highest f in the box and at the starts, and how far it is above the lowest
	// margin multiplies the rate. Noise blows a particle up by rare chance, which so short a trial would miss.
	margin float64
}

// shortened makes the run of a trial. It is never bounded: between walls an unstable rate would only bounce.
func (t *trial) shortened(factor float64) (*swarm.Run, error) {
	c, err := t.candidate(factor)
	if err != nil {
		return nil, err
	}
	if !isLeastSquares(c.Landscape) {
		c.Landscape = withFewRows(c.Landscape, trialRows)
	}
	c.Seed, c.Budget, c.RateChanges, c.Bounded = trialSeed, 0, nil, false
	c.Layers = slices.Clone(c.Layers)
	for i := range c.Layers {
		c.Layers[i].Steps = t.steps
	}
	return swarm.New(c)
}

// prepare sizes the trial and picks its starts. It reports whether one is possible and affordable.
func (t *trial) prepare() bool {
	r, err := t.shortened(1)
	if err != nil {
		return false
	}
	affordable := int(trialWork / r.StepWork() / float64(len(r.Layers))) // steps of one particle
	n := min(max(affordable/t.steps, 16), trialParticles)
	t.steps = min(affordable/n, t.steps)
	if t.steps < fewestTrialSteps/4 {
		return false
	}
	t.steps, t.margin = max(t.steps, fewestTrialSteps), 1
	if r.Batch > 0 || r.Layers[0].Sigma > 0 {
		t.margin = 4
	}
	return t.pickStarts(r, n)
}

// pickStarts takes half of n starts as they come, and half from the steepest of many, where a run blows up first.
func (t *trial) pickStarts(r *swarm.Run, n int) bool {
	many := 8 * n
	anywhere := *r
	anywhere.Start = nil
	b := r.Begin(0, many)
	f, g := evaluate(r.Landscape, slices.Collect(slices.Chunk([]float64(b.X), many)))
	inBox, err := smoothing.Values(r.Landscape, anywhere.Begin(0, n).X)
	slopes := lengths(g)
	var order []int
	var heights []float64
	for i := range many {
		if math.Abs(f[i]) < overflow && slopes[i] < overflow {
			order, heights = append(order, i), append(heights, f[i])
		}
	}
	if err != nil || len(order) < n {
		return false
	}
	heights = append(heights, slices.DeleteFunc(inBox, func(f float64) bool { return !(math.Abs(f) < overflow) })...)
	t.top, t.spread = slices.Max(heights), slices.Max(heights)-slices.Min(heights)
	slices.SortStableFunc(order[n/2:], func(i, j int) int { return cmp.Compare(slopes[j], slopes[i]) })
	starts := make([][]float64, n)
	for k := range starts {
		starts[k] = b.Position(order[k])
	}
	t.starts = swarm.Columns(starts...)
	return true
}

// blowsUp counts only a particle that is thrown up and out as blown up. One that follows f down for ever, or over the
// edge of its domain, would do so at any rate.
func (t *trial) blowsUp(factor float64) bool {
	r, err := t.shortened(factor)
	if err != nil {
		return true
	}
	b := r.BeginAt(0, slices.Clone(t.starts))
	var f []float64
	for layer := range r.Layers {
		if err = r.Move(b, (layer+1)*t.steps); err == nil {
			f, err = smoothing.Values(r.Landscape, b.X)
		}
		if err != nil {
			return true
		}
		for i := range f {
			if t.isThrown(r, b.Position(i), f[i]) {
				return true
			}
		}
	}
	return false
}

func (t *trial) isThrown(r *swarm.Run, x []float64, f float64) bool {
	const far = 1000 // sides of the box
	if !math.IsNaN(f) {
		return f > t.top+float64(4*t.spread) && !r.Box.Contains(x)
	}
	for d, side := range r.Box {
		if !(math.Abs(x[d]-side.Clamp(x[d])) < far*side.Width()) {
			return true
		}
	}
	return false
}

// Slowed is the suggestion with its rate multiplied by a factor, and with more steps to make up for a lower one.
func (s Suggestion) Slowed(factor float64) Suggestion {
	s.Rate, s.Mu = rounded(s.Rate*factor), rounded(s.Mu/factor)
	s.Steps = max(s.Steps, roundSteps(float64(s.Steps)*min(1/factor, mostLengthening)))
	return s
}
