package tune

import (
	"cmp"
	"math"
	"slices"

	"mlsgd/core/optim"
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
	// Noise blows a particle up by rare chance, which so short a trial would miss. So it tries a higher rate.
	marginForNoise = 4
)

// Candidate gives the run with its suggested rate multiplied by a factor.
type Candidate func(factor float64) (swarm.Config, error)

// Try returns a factor of the suggested rate for each layer: the highest power of two that does not blow the run up,
// and no more than it takes to make up for a schedule. It returns nil if the suggestion should stay as it is.
func Try(candidate Candidate) []float64 {
	t := trial{candidate: candidate, steps: fewestProbedSteps}
	r, err := t.shortened(1)
	if err != nil {
		return nil
	}
	boost := boostOf(r)
	if r.Scaling == optim.ByLength || r.Scaling == optim.ByRootSteps {
		return slices.Repeat([]float64{boost}, len(r.Layers)) // steps of a bounded length cannot blow up
	}
	if !t.prepare(r) {
		return nil
	}
	factors := make([]float64, len(r.Layers))
	for i, layer := range r.Layers {
		highest := boost
		if r.Batch > 0 || layer.Sigma > 0 {
			highest *= marginForNoise
		}
		var ends []float64 // of the last try that held, which is the one that is chosen
		halvings := fewestHalvings(func(halvings int) bool {
			x, held := t.run(i, math.Ldexp(highest, -halvings))
			if held {
				ends = x
			}
			return held
		})
		factors[i] = math.Ldexp(boost, -halvings)
		if ends != nil {
			t.x = ends
		}
	}
	return factors
}

// boostOf makes up for a schedule that keeps the rate far below its base for most of a layer.
func boostOf(r *swarm.Run) float64 {
	const samples, most = 10, 16
	if r.Schedule.SetsRate && (HasRecipe(r.Landscape) || isLeastSquares(r.Landscape)) {
		return 1 // μ is the landscape's own
	}
	mean := 0.0
	for i := range samples {
		mean += r.RateAt((2*i+1)*r.Layers[0].Steps/(2*samples)) / samples
	}
	if !(r.Rate > 3*mean) {
		return 1
	}
	_, exponent := math.Frexp(min(r.Rate/mean, most))
	return math.Ldexp(1, exponent-1)
}

// fewestHalvings finds the least number that holds, or 0 if none does: then the rate is not to blame.
func fewestHalvings(holds func(halvings int) bool) int {
	const most = 512
	bad, good := -1, 0
	for !holds(good) {
		if good == most {
			return 0
		}
		bad, good = good, max(2*good, 1)
	}
	for good-bad > 1 {
		if middle := (bad + good) / 2; holds(middle) {
			good = middle
		} else {
			bad = middle
		}
	}
	return good
}

type trial struct {
	candidate Candidate
	steps     int       // in each layer
	x         []float64 // where the particles begin the next layer, in columns
	ceiling   float64   // well above f in the box and at the starts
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
func (t *trial) prepare(r *swarm.Run) bool {
	affordable := int(trialWork / r.StepWork() / float64(len(r.Layers))) // steps of one particle
	n := min(max(affordable/trialSteps, 16), trialParticles)
	t.steps = min(max(affordable/n, fewestTrialSteps), trialSteps)
	return 4*affordable >= n*t.steps && t.pickStarts(r, n)
}

// pickStarts takes half of n starts as they come, and half from the steepest of many, where a run blows up first.
func (t *trial) pickStarts(r *swarm.Run, n int) bool {
	many := 8 * n
	b := r.Begin(0, many)
	f, g := evaluate(r.Landscape, split(b.X, many))
	slopes := lengths(g)
	var order []int
	for i := range many {
		if math.Abs(f[i]) < overflow && slopes[i] < overflow {
			order = append(order, i)
		}
	}
	if len(order) < n {
		return false
	}
	slices.SortStableFunc(order[n/2:], func(i, j int) int { return cmp.Compare(slopes[j], slopes[i]) })
	starts := make([][]float64, n)
	for k := range starts {
		starts[k] = b.Position(order[k])
	}
	t.x = swarm.Columns(starts...)

	anywhere := *r
	anywhere.Start = nil
	inBox, _ := evaluate(r.Landscape, split(anywhere.Begin(0, n).X, n))
	heights := slices.DeleteFunc(slices.Concat(f, inBox), func(f float64) bool { return !(math.Abs(f) < overflow) })
	t.ceiling = slices.Max(heights) + float64(4*(slices.Max(heights)-slices.Min(heights)))
	return true
}

// run takes the particles through a layer. It gives where they end, and whether none was thrown up and out.
func (t *trial) run(layer int, factor float64) (x []float64, held bool) {
	r, err := t.shortened(factor)
	if err != nil {
		return nil, false
	}
	b := r.BeginAt(0, slices.Clone(t.x))
	b.Step = layer * t.steps
	if err := r.Move(b, b.Step+t.steps); err != nil {
		return nil, false
	}
	f, _ := evaluate(r.Landscape, split(b.X, b.N))
	for i := range f {
		if t.isThrown(r, b.Position(i), f[i]) {
			return nil, false
		}
	}
	return b.X, true
}

// isThrown is false of a particle that follows f down for ever, or over the edge of its domain: it would at any rate.
func (t *trial) isThrown(r *swarm.Run, x []float64, f float64) bool {
	const far = 1000 // sides of the box
	if !math.IsNaN(f) {
		return f > t.ceiling && !r.Box.Contains(x)
	}
	for d, side := range r.Box {
		if !(math.Abs(x[d]-side.Clamp(x[d])) < far*side.Width()) {
			return true
		}
	}
	return false
}

// Scaled is the suggestion with its rate multiplied by a factor, and with more steps to make up for a lower one.
func (s Suggestion) Scaled(factor float64) Suggestion {
	s.Rate, s.Mu = rounded(s.Rate*factor), rounded(s.Mu/factor)
	if factor < 1 {
		s.Steps = max(s.Steps, roundSteps(float64(s.Steps)*min(1/factor, mostLengthening)))
	}
	return s
}
