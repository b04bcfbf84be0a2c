package optim

import (
	"math"

	"mlsgd/core/optim/linalg"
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
	slots := TrialSlots + g.Slots(setup.Landscape.Dim)
	return &Plan{Phases: []Phase{g.Phase(&setup, g.about.Title, setup.Budget, steps, slots)}, Slots: slots}, nil
}

// TrialPrice is the evaluations that the whole of f costs: as many as it holds batches.
func TrialPrice(setup *Setup) int {
	if setup.Batch == 0 {
		return 1
	}
	return (smoothing.Parts(setup.Landscape) + setup.Batch - 1) / setup.Batch
}

// Phase spends a budget on the search, in about so many steps. slots are the plan's, and at least TrialSlots + g.Slots.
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

// A particle's state has these numbers, and then the searcher's.
const (
	lowestValue = iota
	usualRise   // about the median of how far its trials lie above the lowest
	// TrialSlots is how many they are.
	TrialSlots
)

// trials is a phase of a global search.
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
	clear(p.Sigma)
	for i := range n {
		state := p.State[i*t.slots:][:t.slots]
		searcher.Attach(state[TrialSlots:])
		if k == 0 {
			state[lowestValue] = math.Inf(1)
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
			trial.F, trial.Lowest, trial.Random = out[i], state[lowestValue], Random(p.Keys[i]^key)
			if !(math.Abs(trial.F) < Overflow) {
				trial.F = math.Inf(1)
			}
			t.record(&trial, state, p.X[i:], n)
			searcher.Attach(state[TrialSlots:])
			searcher.Tell(&trial)
			searcher.Ask(trial.X)
			scatter(points[i:], trial.X, n)
		}
	}
	p.Spent += n * t.perStep * TrialPrice(t.setup)
	for i := 0; i < n && k == t.count/t.perStep-1; i++ {
		gather(trial.X, p.X[i:], n)
		if t.escaped(trial.X, p.State[i*t.slots+lowestValue]) {
			p.Stop(i, Diverged)
		}
	}
	if p.Detail == nil {
		return nil
	}
	searcher.Explain(p.Detail)
	return p.Detail.NoteCompound(t.setup, p.X, p.Detail.Heading, p.Detail.Equations...)
}

// record moves the particle, whose coordinate d is shown[d*n], to a trial that is lower. A tie within rounding does
// not take it to another minimum, or one of several equal ones would take all. But a tie brings it back into the box.
func (t *trials) record(trial *Trial, state, shown []float64, n int) {
	const sameBasin = 1e-3 // of a side
	rise := trial.F - state[lowestValue]
	switch {
	case !(rise > 0 && rise < Overflow):
	case state[usualRise] == 0:
		state[usualRise] = rise
	case rise > state[usualRise]:
		state[usualRise] *= 2
	default:
		state[usualRise] *= 0.6
	}
	trial.Tie = float64(1e-12*state[usualRise]) + float64(1e-14*linalg.Min(math.Abs(state[lowestValue]), Overflow))
	if !(rise <= trial.Tie) {
		return
	}
	near, outside := true, false
	for d, side := range t.setup.Box {
		near = near && math.Abs(shown[d*n]-trial.X[d]) < sameBasin*side.Width()
		outside = outside || shown[d*n] != side.Clamp(shown[d*n])
	}
	if rise < -trial.Tie || rise < 0 && near || outside && t.setup.Box.Contains(trial.X) {
		state[lowestValue] = trial.F
		scatter(shown, trial.X, n)
	}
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
