package optim

import (
	"math"

	"mlsgd/core/smoothing"
)

// A global search tries one point at a time, on the whole of f, until its budget is spent. All particles share each
// call to the landscape, wherever they are in their searches. A particle shows the lowest point that it has tried.

// Searcher is a global search at work on one goroutine.
type Searcher interface {
	// Attach turns to the particle whose state this is.
	Attach(state []float64)
	// Begin starts the search from x.
	Begin(x []float64, random Random)
	// Ask writes the point to try next. It changes no state.
	Ask(point []float64)
	// Tell takes what was found there.
	Tell(t *Trial)
	// Explain adds the heading and the equations of a step, and whatever else it shows.
	Explain(s *Step)
}

// Trial is a point that a Searcher asked for, and what else it may need to know.
type Trial struct {
	X        []float64
	F        float64   // +Inf where f is undefined or overflows
	Gradient []float64 // only if the method reads gradients
	Lowest   float64   // the least F of the particle's earlier trials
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

func (g GlobalSearch) build(about About, _ Options) (Optimizer, error) {
	about.Keys = []string{"method", "budget"}
	return &globalOptimizer{about, g}, nil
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
	slots := 1 + g.Slots(setup.Landscape.Dim)
	return &Plan{Phases: []Phase{g.Phase(&setup, g.about.Title, setup.Budget, steps, slots)}, Slots: slots}, nil
}

// TrialPrice is the evaluations that the whole of f costs: as many as it holds batches.
func TrialPrice(setup *Setup) int {
	if setup.Batch == 0 {
		return 1
	}
	return (smoothing.Parts(setup.Landscape) + setup.Batch - 1) / setup.Batch
}

// Phase spends a budget on the search, in about so many steps. slots are the plan's, and at least 1 + g.Slots.
func (g GlobalSearch) Phase(setup *Setup, name string, budget, steps, slots int) Phase {
	const mostPerStep = 256 // so that a step stays short
	l, price := setup.Landscape, TrialPrice(setup)
	t := &trials{GlobalSearch: g, setup: setup, slots: slots, count: budget / price}
	t.perStep = max(min((t.count+steps-1)/steps, mostPerStep), 1)
	return Phase{
		Layer: Layer{Steps: t.count / t.perStep}, Name: name, Cost: t.perStep * price, Rowwise: true,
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

// trials is a phase of a global search. A particle's state is its lowest value, then the searcher's.
type trials struct {
	GlobalSearch
	setup                 *Setup
	sampler               *smoothing.Sampler
	slots, count, perStep int
}

func (t *trials) step(p *Particles, k int) error {
	n, dim := p.N, t.setup.Landscape.Dim
	scratch := p.Scratch(2*len(p.X) + n + 2*dim)
	points, out, own := scratch[:len(p.X)], scratch[len(p.X):][:len(p.X)+n], scratch[2*len(p.X)+n:]
	searcher, trial := t.New(t.setup), Trial{X: own[:dim]}
	if t.Gradients {
		trial.Gradient = own[dim:]
	}
	for i := range n {
		state := p.State[i*t.slots:][:t.slots]
		searcher.Attach(state[1:])
		if k == 0 {
			state[0] = math.Inf(1)
			gather(trial.X, p.X[i:], n)
			searcher.Begin(trial.X, Random(p.Keys[i]^p.StepKey))
		}
		searcher.Ask(trial.X)
		scatter(points[i:], trial.X, n)
	}
	for j := range t.perStep {
		if err := t.sampler.Mean(p.Workspace, &smoothing.Query{N: n, X: points}, out); err != nil {
			return err
		}
		if p.Detail != nil {
			p.Detail.Tried = append(p.Detail.Tried, append([]float64(nil), points...))
		}
		key := smoothing.StepKey(p.StepKey, j)
		trial.Elapsed = float64(k*t.perStep+j) / float64(t.count)
		for i := range n {
			state := p.State[i*t.slots:][:t.slots]
			gather(trial.X, points[i:], n)
			gather(trial.Gradient, out[n+i:], n)
			trial.F, trial.Lowest, trial.Random = out[i], state[0], Random(p.Keys[i]^key)
			if !(math.Abs(trial.F) < Overflow) {
				trial.F = math.Inf(1)
			}
			// A tie within rounding leaves the particle where it is, or one of several equal minima would take all.
			if trial.F+float64(1e-15*math.Abs(trial.F)) < state[0] {
				state[0] = trial.F
				scatter(p.X[i:], trial.X, n)
			}
			searcher.Attach(state[1:])
			searcher.Tell(&trial)
			searcher.Ask(trial.X)
			scatter(points[i:], trial.X, n)
		}
	}
	p.Spent += n * t.perStep * TrialPrice(t.setup)
	if p.Detail == nil {
		return nil
	}
	searcher.Explain(p.Detail)
	return p.Detail.NoteCompound(t.setup, p.X, p.Detail.Heading, p.Detail.Equations...)
}
