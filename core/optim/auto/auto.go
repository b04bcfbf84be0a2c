// Package auto is graduated optimization that picks its own widths and step sizes, followed by restarts.
//
// In the first phase each particle narrows its own σ (narrow.go). In the second it polishes the landscape itself, and
// restarts in other basins with what is left of the budget (hops.go; for a fit to data, fit.go). All lengths are
// measured in sides of the box, and values of f are only subtracted and divided, so neither's units matter.
package auto

import (
	"math"
	"slices"

	"mlsgd/core/landscape"
	"mlsgd/core/numeric"
	"mlsgd/core/optim"
	"mlsgd/core/smoothing"
)

// fitPolishShare is into how many parts the budget of a fit is cut. The polish has one, and a model's hops another.
const fitPolishShare = 4

const (
	narrowSteps, polishSteps = 400, 100 // of the timeline, unless the budget is tiny or huge
	mostPerStep              = 256      // pairs or trials, so that a step stays short

	// firstWidth is in sides. The wider the samples, the more of the large shape they see for the same noise.
	firstWidth = 0.45
)

// Optimizer has no settings of its own: one set of constants serves every landscape.
type Optimizer struct{}

// About implements optim.Optimizer.
func (Optimizer) About() optim.About {
	return optim.About{
		Name: "auto", Title: "Smoothing with restarts", Family: optim.Global,
		Keys: []string{"budget", "kernel", "batch"},
	}
}

// run is a setup with its budget shared out.
type run struct {
	optim.Setup
	sides   []float64 // of the box
	stretch []float64 // each side over the shortest, along which a particle's σ is measured
	unit    float64   // the shortest side
	slots   int

	trials int // in one step of a polish on batches
}

// Plan implements optim.Optimizer.
func (Optimizer) Plan(setup optim.Setup) (*optim.Plan, error) {
	if setup.Budget < 1 {
		return nil, optim.Refuse("budget", "takes a whole number from 1")
	}
	r, l := &run{Setup: setup}, setup.Landscape
	for _, side := range r.Box {
		r.sides = append(r.sides, side.Hi-side.Lo)
	}
	r.unit = slices.Min(r.sides)
	if !(r.unit > 0) {
		return nil, optim.Refuse("box", "needs lo below hi, since automatic widths are measured by it")
	}
	for _, side := range r.sides {
		r.stretch = append(r.stretch, side/r.unit)
	}

	if plan := r.planFit(); plan != nil {
		return plan, nil
	}
	narrow, left := r.planNarrow(r.Budget, r.polishBudget(r.Budget))
	r.slots = max(narrowSlots(l.Dim), hopping.AllSlots(l.Dim))
	if fewestTrials := 20 + 2*l.Dim; r.Batch == 0 || left/optim.TrialPrice(&setup) >= fewestTrials {
		return r.planOf(narrow, r.hopPhase(l, left)), nil
	}
	// The budget buys too few evaluations of the whole of f, so the polish keeps to batches.
	r.trials = min(numeric.DivideUp(left, polishSteps), mostPerStep)
	return r.planOf(narrow, optim.Phase{
		Layer: optim.Layer{Steps: left / r.trials}, Name: "polish", Batch: r.Batch,
		Cost: r.trials, Work: r.work(r.trials), Stepper: r.settle,
	}), nil
}

// planNarrow lays out the first phase of a run, which keeps some of its budget back, and says just what is left.
func (r *run) planNarrow(budget, kept int) (narrow optim.Phase, left int) {
	allPairs := (budget - kept) / 2
	pairs := min(max((allPairs+narrowSteps/2)/narrowSteps, 1), mostPerStep)
	r.Samples = 2 * pairs
	narrow = optim.Phase{
		Layer: optim.Layer{Sigma: firstWidth * r.unit, Steps: allPairs / pairs},
		Name:  "σ narrows", Batch: r.Batch, Cost: r.Samples, Work: r.work(r.Samples), Stepper: r.narrow,
	}
	return narrow, budget - narrow.Steps*narrow.Cost
}

// polishBudget is the polish's part. Smoothing a formula needs evaluations in proportion to the dimension, and gains
// little from more, so a small budget goes mostly to it and a large one mostly to restarts.
func (r *run) polishBudget(budget int) int {
	const perCoordinate, least, most = 700, 0.1, 0.8
	if r.Landscape.Data != nil {
		return numeric.DivideUp(budget, fitPolishShare)
	}
	enough, total := float64(perCoordinate*r.Landscape.Dim*optim.TrialPrice(&r.Setup)), float64(budget)
	return int(math.Ceil(total * max(least, min(total/(enough+total), most))))
}

func (r *run) hopPhase(l *landscape.Landscape, budget int) optim.Phase {
	setup := r.Setup
	setup.Landscape = l
	hops := hopping.Phase(&setup, "restarts", budget, polishSteps, r.slots)
	hops.Restarts = true
	return hops
}

func (r *run) planOf(phases ...optim.Phase) *optim.Plan {
	r.Layers = nil
	for _, phase := range phases {
		r.Layers = append(r.Layers, phase.Layer)
	}
	return &optim.Plan{
		Phases: phases, Slots: r.slots, Estimator: smoothing.Blend, Samples: r.Samples, Stretch: r.stretch,
	}
}

func (r *run) work(evaluations int) func() float64 {
	const bookkeeping = 2.5
	return func() float64 { return bookkeeping * float64(evaluations) * optim.PointWork(r.Landscape, r.Batch) }
}

func (r *run) narrowEquation() string {
	if slices.Max(r.stretch) > 1+1e-9 {
		return "x ← x − α·S²g, with S each side of the box over the shortest"
	}
	return "x ← x − α·g, with α scaled to σ"
}

func (r *run) explainPolish(p *optim.Particles) error {
	if p.Detail == nil {
		return nil
	}
	return p.Detail.NoteCompound(&r.Setup, p.X, "The polish", "Several unsmoothed trials add up to one move.")
}
