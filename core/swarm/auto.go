package swarm

import (
	"slices"
	"sync"

	"mlsgd/core/descent"
	"mlsgd/core/smoothing"
)

// An automatic run has two layers. On the first, each particle narrows its own σ (auto_narrow.go).
// On the second it polishes the landscape itself, and hops to other basins with what is left of
// the budget (auto_polish.go). All lengths are measured in sides of the box, and values of f are
// only subtracted and divided, so neither's units matter.
const (
	narrowSteps, polishSteps = 400, 100 // of the timeline, unless the budget is tiny or huge
	polishShare              = 4        // the polish has one part in this many of the budget
	mostPerStep              = 256      // pairs or trials, so that a step stays short

	// firstWidth is the deviation of a uniform start, 1/√12 of a side.
	firstWidth = 0.2886751345948129
)

// automatic is how a run shares out its budget.
type automatic struct {
	sides   []float64 // of the box
	stretch []float64 // each side over the shortest, along which Block.Sigma is measured
	unit    float64   // the shortest side

	trials int  // in one step of the polish
	price  int  // of a trial: the whole function costs as many batches as it holds
	noisy  bool // the budget buys too few such trials, so the polish keeps to batches
}

// planAuto turns the budget into layers and samples.
func (r *Run) planAuto() error {
	if r.Budget < 1 {
		return descent.Refuse("budget", "takes a whole number from 1")
	}
	a := &automatic{price: 1}
	for _, side := range r.Box {
		a.sides = append(a.sides, side.Hi-side.Lo)
	}
	if a.unit = slices.Min(a.sides); !(a.unit > 0) {
		return descent.Refuse("box", "needs lo below hi, since automatic widths are measured by it")
	}
	for _, side := range a.sides {
		a.stretch = append(a.stretch, side/a.unit)
	}

	allPairs := (r.Budget - divideUp(r.Budget, polishShare)) / 2
	pairs := min(max((allPairs+narrowSteps/2)/narrowSteps, 1), mostPerStep)
	steps := allPairs / pairs
	left := r.Budget - 2*pairs*steps
	if r.Batch > 0 {
		fewestTrials := 20 + 2*r.Landscape.Dim
		a.price = divideUp(smoothing.Parts(r.Landscape), r.Batch)
		if a.noisy = left/a.price < fewestTrials; a.noisy {
			a.price = 1
		}
	}
	a.trials = min(divideUp(left/a.price, polishSteps), mostPerStep)

	r.auto, r.Estimator, r.Samples = a, smoothing.Blend, 2*pairs
	r.Layers = []Layer{{firstWidth * a.unit, steps}, {0, left / a.price / a.trials}}
	r.slots = max(narrowSlots(r.Landscape.Dim), searchSlots(r.Landscape.Dim))
	polish := r.polish
	if a.noisy {
		polish = r.settle
	}
	r.steppers = []func() (stepper, error){sync.OnceValues(r.narrow), sync.OnceValues(polish)}
	return nil
}

// Stretch gives, for each coordinate, its width as a multiple of σ. Automatic widths follow the
// box's sides, with σ along the shortest. It is nil when the layers are given.
func (r *Run) Stretch() []float64 {
	if !r.Auto {
		return nil
	}
	return r.auto.stretch
}

// polishesWhole reports whether a step uses all terms or rows, whatever the batch.
func (r *Run) polishesWhole(step int) bool {
	return r.Auto && !r.auto.noisy && step >= r.Layers[0].Steps
}

// room gives scratch space, which holds anything.
func (l *live) room(size int) []float64 {
	l.scratch = slices.Grow(l.scratch[:0], size)[:size]
	return l.scratch
}

// noteTrials explains a step of many trials as the one move that they add up to.
func (s *Step) noteTrials(r *Run, l *live) error {
	out, err := smoothing.NewSampler(r.Landscape, smoothing.RawValueAndGradient).At(smoothing.Query{N: 1, X: s.X})
	s.Value, s.Gradient, s.T = out[0], out[1:], 1
	for d, x := range l.x {
		s.Direction = append(s.Direction, x-s.X[d])
	}
	return err
}
