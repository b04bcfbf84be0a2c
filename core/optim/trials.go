package optim

import (
	"math"
	"slices"

	"mlsgd/core/optim/linalg"
	"mlsgd/core/smoothing"
)

// A global search tries one point at a time, on the whole of f, until its budget is spent. All particles share each
// call to the landscape, wherever they are in their searches. A particle shows the lowest point that it has tried.

// Searcher is a global search at work on one goroutine. Each call is about the particle whose state it is given.
type Searcher interface {
	// Begin starts the search from x, and overwrites x with the first point to try.
	Begin(state, x []float64, random Random)
	// Tell takes what was found at t.X, and overwrites that with the next point.
	Tell(state []float64, t *Trial)
	// Explain adds the heading and the equations of a step, and whatever else it shows.
	Explain(state []float64, s *Step)
}

// Trial is a point that a Searcher asked for, and what else it may need to know.
type Trial struct {
	X        []float64
	F        float64   // +Inf where f is undefined or overflows
	Gradient []float64 // only if the method reads gradients
	Lowest   float64   // the least F of the particle's earlier trials
	Tie      float64   // a difference in f that means nothing
	Elapsed  float64   // the share of the trials that came before this one
	Random   Random    // for this particle and trial alone
}

// GlobalSearch describes such a method.
type GlobalSearch struct {
	Gradients bool // it reads them
	Slots     func(dim int) int
	Work      func(dim int) float64 // of a trial, besides the landscape's, in nanoseconds
	New       func(*Setup) Searcher
}

type globalOptimizer struct {
	about About
	GlobalSearch
}

// Optimizer spends a whole run on the search.
func (g GlobalSearch) Optimizer(about About) Optimizer {
	about.Keys = []string{"method", "budget"}
	return &globalOptimizer{about, g}
}

func (g GlobalSearch) build(about About, _ Options) (Optimizer, error) {
	return g.Optimizer(about), nil
}

func (g *globalOptimizer) About() About { return g.about }

func (g *globalOptimizer) Plan(setup Setup) (*Plan, error) {
	const steps = 500 // of the timeline, unless the budget is tiny or huge
	for _, side := range setup.Box {
		if !(side.Lo < side.Hi) {
			return nil, Refuse("box", "needs lo below hi, since a global search is measured by it")
		}
	}
	if setup.Budget < TrialPrice(&setup) {
		return nil, Refuse("budget", "takes at least %d, which is one evaluation of the whole of f", TrialPrice(&setup))
	}
	slots := g.AllSlots(setup.Landscape.Dim)
	return &Plan{Phases: []Phase{g.Phase(&setup, g.about.Title, setup.Budget, steps, slots)}, Slots: slots}, nil
}

// TrialPrice is the evaluations that the whole of f costs: as many as it holds batches.
func TrialPrice(setup *Setup) int {
	if setup.Batch == 0 {
		return 1
	}
	return (smoothing.Parts(setup.Landscape) + setup.Batch - 1) / setup.Batch
}

// Phase spends a budget on the search, in about so many steps. slots are the plan's, and at least g.AllSlots.
func (g GlobalSearch) Phase(setup *Setup, name string, budget, steps, slots int) Phase {
	const mostPerStep = 256 // so that a step stays short
	l, price := setup.Landscape, TrialPrice(setup)
	t := &trials{GlobalSearch: g, setup: setup, slots: slots, count: budget / price}
	t.perStep = max(min((t.count+steps-1)/steps, mostPerStep), 1)
	return Phase{
		Layer: Layer{Steps: t.count / t.perStep}, Name: name, Cost: t.perStep * price, RowSlots: slots,
		Work: func() float64 { return float64(t.perStep) * (PointWork(l, 0) + g.Work(l.Dim)) },
		Stepper: func() (Stepper, error) {
			t.sampler = smoothing.NewSampler(l, smoothing.RawValue)
			if g.Gradients {
				t.sampler = smoothing.NewSampler(l, smoothing.RawValueAndGradient)
			}
			return t.step, nil
		},
	}
}

// A particle's state has these numbers, then the searcher's, and at its end the point to try next.
const (
	lowestValue = iota
	usualRise   // about the median of how far its trials lie above the lowest
	// TrialSlots is how many they are.
	TrialSlots
)

// AllSlots is the size of a particle's state.
func (g GlobalSearch) AllSlots(dim int) int { return TrialSlots + g.Slots(dim) + dim }

// trials is a phase of a global search.
type trials struct {
	GlobalSearch
	setup                 *Setup
	sampler               *smoothing.Sampler
	slots, count, perStep int
}

func (t *trials) step(p *Particles, k int) error {
	n, dim := p.N, t.setup.Landscape.Dim
	scratch := p.Scratch(2*len(p.X) + n + dim)
	points, out := scratch[:len(p.X)], scratch[len(p.X):][:len(p.X)+n]
	searcher, trial := t.New(t.setup), &Trial{}
	if t.Gradients {
		trial.Gradient = scratch[2*len(p.X)+n:]
	}
	clear(p.Sigma)
	for i := range n {
		state := p.State[i*t.slots:][:t.slots]
		next := state[t.slots-dim:]
		if k == 0 {
			state[lowestValue] = math.Inf(1)
			gather(next, p.X, i, n)
			searcher.Begin(state[TrialSlots:], next, Random(p.Keys[i]^p.StepKey))
		}
		scatter(points, next, i, n)
	}
	for j := range t.perStep {
		if err := t.sampler.Mean(p.Workspace, &smoothing.Query{N: n, X: points}, out); err != nil {
			return err
		}
		if p.Detail != nil {
			p.Detail.Tried = append(p.Detail.Tried, slices.Clone(points))
		}
		trial.Elapsed = float64(k*t.perStep+j) / float64(t.count)
		t.tell(p, searcher, trial, smoothing.StepKey(p.StepKey, j), out, points)
	}
	p.Spent += n * t.perStep * TrialPrice(t.setup)
	for i := 0; i < n && k == t.count/t.perStep-1; i++ {
		gather(points[:dim], p.X, i, n)
		if t.escaped(points[:dim], p.State[i*t.slots+lowestValue]) {
			p.Stop(i, Diverged)
		}
	}
	if p.Detail == nil {
		return nil
	}
	searcher.Explain(p.State[TrialSlots:], p.Detail)
	return p.Detail.NoteCompound(t.setup, p.X, p.Detail.Heading, p.Detail.Equations...)
}

// tell gives each particle's search its column of out, and writes the points to try next.
func (t *trials) tell(p *Particles, searcher Searcher, trial *Trial, key uint32, out, points []float64) {
	n, slots, dim := p.N, t.slots, t.setup.Landscape.Dim
	for i, f := range out[:n] {
		state := p.State[i*slots:][:slots]
		if !(math.Abs(f) < Overflow) {
			f = math.Inf(1)
		}
		lowest := state[lowestValue]
		state[usualRise] = trackMedian(state[usualRise], f-lowest)
		trial.X, trial.F, trial.Lowest, trial.Random = state[slots-dim:], f, lowest, Random(p.Keys[i]^key)
		trial.Tie = float64(1e-12*state[usualRise]) + float64(1e-14*linalg.Min(math.Abs(lowest), Overflow))
		gather(trial.Gradient, out, n+i, n)
		if f-lowest <= trial.Tie && t.replaces(trial, p.X[i:], n) {
			state[lowestValue] = f
			scatter(p.X, trial.X, i, n)
		}
		searcher.Tell(state[TrialSlots:], trial)
		scatter(points, trial.X, i, n)
	}
}

// trackMedian moves a rough median of positive numbers toward one more. It starts at 0.
func trackMedian(median, x float64) float64 {
	switch {
	case !(x > 0 && x < Overflow):
		return median
	case median == 0:
		return x
	case x > median:
		return median * 2
	}
	return median * 0.6
}

// replaces reports whether the particle, whose coordinate d is shown[d*n], moves to a trial that is no higher. A tie
// within rounding does not take it to another minimum, or one of several equal ones would take all. But a tie brings
// it back into the box.
func (t *trials) replaces(trial *Trial, shown []float64, n int) bool {
	const sameBasin = 1e-3 // of a side
	near, outside := true, false
	for d, side := range t.setup.Box {
		near = near && math.Abs(shown[d*n]-trial.X[d]) < sameBasin*side.Width()
		outside = outside || shown[d*n] != side.Clamp(shown[d*n])
	}
	rise := trial.F - trial.Lowest
	return rise < -trial.Tie || rise < 0 && near || outside && t.setup.Box.Contains(trial.X)
}

// escaped reports whether a particle's lowest point shows that f falls for ever.
func (t *trials) escaped(x []float64, f float64) bool {
	const far, deep = 1e15, -1e100
	for d, side := range t.setup.Box {
		if math.Abs(x[d]-side.Lo) > far*side.Width() {
			return true
		}
	}
	return f < deep
}
