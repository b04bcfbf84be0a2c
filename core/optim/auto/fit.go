package auto

import (
	"math"

	"mlsgd/core/landscape"
	"mlsgd/core/numeric"
	"mlsgd/core/optim"
	"mlsgd/core/optim/marquardt"
	"mlsgd/core/simd"
	"mlsgd/core/smoothing"
)

// A fit to data is polished by Levenberg–Marquardt, which uses that the loss is a sum over rows. With batches, it
// restarts on a sample of a long table, and only the last few trials read every row.
const (
	finishingTrials = 15
	// With fewer trials than these, those of the general polish, which are cheaper, find more.
	fewestLinearTrials, fewestModelTrials = 10, 100
)

// FitBudget is a budget that lets a fit in batches of this size end exactly, on all the rows.
func FitBudget(l *landscape.Landscape, batch int) int {
	const samplePasses = 6000
	return samplePasses*numeric.DivideUp(min(l.Data.Count, landscape.SampleRows), batch) + finishingCost(l, batch)
}

// passPrice is the cost of factorising the slopes of so many rows, in gradients of a batch or (0) of all the rows.
func passPrice(dim, rows, batch int) int {
	price := max(2, dim/4)
	if batch == 0 {
		return price
	}
	return price * numeric.DivideUp(rows, batch)
}

func finishingCost(l *landscape.Landscape, batch int) int {
	if batch == 0 || l.Data.Count <= landscape.SampleRows {
		return 0
	}
	return finishingTrials * marquardt.MostPasses * passPrice(l.Dim, l.Data.Count, batch)
}

// planFit lays out the run of a fit. It gives nil if the landscape is none, or the budget is too small.
func (r *run) planFit() *optim.Plan {
	l, d := r.Landscape, r.Landscape.Data
	if d == nil || d.Network != nil || r.Bounded {
		return nil
	}
	finishing, searched := finishingCost(l, r.Batch), d
	if finishing > 0 {
		searched = d.Sample()
	}
	budget, hops := max(r.Budget-finishing, 0), 0
	// A linear fit has one minimum, so a restart could find nothing new. A model's other basins are found sooner by
	// hops than by the polish's own restarts, whose trials cost more.
	if !d.Linear {
		hops = r.polishBudget(budget)
	}
	narrow, left := r.planNarrow(budget, hops+r.polishBudget(budget))
	trials := (left - hops) / (marquardt.MostPasses * passPrice(l.Dim, searched.Count, r.Batch))
	if trials < fewestLinearTrials || !d.Linear && trials < fewestModelTrials {
		return nil
	}
	r.slots = max(narrowSlots(l.Dim), fitNumbers+marquardt.Slots(l.Dim))
	phases := []optim.Phase{narrow}
	if hops > 0 {
		r.slots = max(r.slots, hopping.AllSlots(l.Dim))
		part := *l
		part.Data = searched
		phases = append(phases, r.hopPhase(&part, hops))
	}
	phases = append(phases, r.fitPhase("polish", searched, trials, !d.Linear))
	if finishing > 0 {
		phases = append(phases, r.fitPhase("all rows", d, finishingTrials, false))
	}
	return r.planOf(phases...)
}

func (r *run) fitPhase(name string, d *landscape.Data, trials int, restarts bool) optim.Phase {
	perStep := min(numeric.DivideUp(trials, polishSteps), mostPerStep)
	cost := perStep * marquardt.MostPasses * passPrice(r.Landscape.Dim, d.Count, r.Batch)
	return optim.Phase{
		Layer: optim.Layer{Steps: trials / perStep}, Name: name, Cost: cost, Work: r.work(cost),
		RowSlots: r.slots, Restarts: restarts,
		Stepper: func() (optim.Stepper, error) {
			f := &fitter{run: r, data: d, solver: d.Solver(), trials: perStep, restarts: restarts, floor: d.Rounding()}
			return f.step, nil
		},
	}
}

// A fitter takes the steps of one phase.
type fitter struct {
	*run
	data     *landscape.Data
	solver   *marquardt.Solver
	trials   int // in a step
	restarts bool
	floor    float64
}

// The numbers at the head of a particle's state.
const (
	lowest   = iota // the loss at the position shown
	leading         // 1 while the search is the lowest that the particle has made
	cutShort        // 1 if the lowest search did not end
	fitNumbers
)

// A fitParticle shows the lowest point that its searches have found.
type fitParticle struct {
	numbers []float64
	shown   []float64 // coordinate d is shown[d*n]
	n       int
	search  marquardt.Search
}

func (q fitParticle) position(x []float64) []float64 {
	for d := range x {
		x[d] = q.shown[d*q.n]
	}
	return x
}

func (f *fitter) step(p *optim.Particles, k int) error {
	w := &marquardt.Workspace{Engine: simd.Borrow()}
	defer w.Engine.Release()
	x := p.Scratch(f.Landscape.Dim)
	particles, searches := make([]fitParticle, p.N), make([]marquardt.Search, p.N)
	for i := range particles {
		state := p.State[i*f.slots:][:f.slots]
		searches[i] = f.solver.Attach(state[fitNumbers:])
		particles[i] = fitParticle{state, p.X[i:], p.N, searches[i]}
		if k == 0 {
			state[lowest], state[leading], p.Sigma[i] = math.Inf(1), 1, 0
			searches[i].Begin(particles[i].position(x))
		}
	}
	price := f.solver.Passes() * passPrice(f.Landscape.Dim, f.data.Count, f.Batch)
	for trial := range f.trials {
		for _, search := range searches {
			if !search.Ended() {
				p.Spent += price
			}
		}
		if err := f.solver.Advance(w, f.data.Rows, searches); err != nil {
			return err
		}
		for i, q := range particles {
			f.showIfBetter(q, x)
			if f.restarts && len(f.solver.Nonlinear()) > 0 && f.isOver(q) {
				f.restart(q, p.Keys[i]^smoothing.StepKey(p.StepKey, trial), x)
			}
		}
	}
	if p.Detail == nil {
		return nil
	}
	return p.Detail.NoteCompound(&f.Setup, p.X, "The polish",
		"Several Levenberg–Marquardt trials add up to one move:", "(JᵀJ + λD²)·Δθ = −Jᵀr")
}

// tie is how near to the lowest loss counts as the same.
func (f *fitter) tie(q fitParticle) float64 {
	return float64(1e-9*min(q.numbers[lowest], optim.Overflow)) + f.floor
}

// showIfBetter moves the particle to its search's point if that is lower. Of a model's equivalent fits, such as a
// wave and its aliases, it takes the one nearest to the box.
func (f *fitter) showIfBetter(q fitParticle, spare []float64) {
	const clearly = 1e-3
	value := q.search.Value()
	if q.numbers[leading] == 1 || value <= q.numbers[lowest]+f.tie(q) {
		value += f.solver.Doubt(q.search)
	}
	gap := value - q.numbers[lowest]
	switch {
	case !(value < math.Inf(1)):
		return
	case q.numbers[leading] == 1 || gap < -f.tie(q):
	case q.search.Ended() && gap <= f.tie(q) && f.outside(q.search.X)+clearly < f.outside(q.position(spare)):
	default:
		return
	}
	q.numbers[lowest], q.numbers[leading] = value, 1
	for d, x := range q.search.X {
		q.shown[d*q.n] = x
	}
}

// outside is how far a point is from the box, in sides.
func (f *fitter) outside(x []float64) (distance float64) {
	for d, side := range f.Box {
		distance += math.Abs(x[d]-side.Clamp(x[d])) / f.sides[d]
	}
	return distance
}

// isOver reports whether a search has ended or should be given up. A valley that falls ever more gently out to
// infinity would otherwise take all the budget.
func (f *fitter) isOver(q fitParticle) bool {
	const fewestTrials, mostTrials = 3, 50
	const optimism = 10 // the factor by which the linear model may be wrong
	s := q.search
	hopeless := q.numbers[leading] == 0 && s.Trials() >= fewestTrials &&
		s.Value()-float64(optimism*s.Promise()) > q.numbers[lowest]+f.tie(q)
	return s.Ended() || hopeless || s.Trials() >= mostTrials
}

// restart begins another search. It draws all the nonlinear parameters anew, or only some, since a model of several
// parts often has most of them right. If the lowest search was cut short, it may take that up again.
func (f *fitter) restart(q fitParticle, key uint32, x []float64) {
	if q.numbers[leading] == 1 {
		q.numbers[cutShort] = 1
		if q.search.Ended() {
			q.numbers[cutShort] = 0
		}
	}
	q.position(x)
	if q.numbers[cutShort] == 1 && smoothing.Fraction(key, 0) < 0.3 {
		q.numbers[leading] = 1
		q.search.Resume(x)
		return
	}
	nonlinear := f.solver.Nonlinear()
	share := [...]float64{0, 0.4, 1}[int(3*smoothing.Fraction(key, 1))]
	surely := nonlinear[int(float64(len(nonlinear))*smoothing.Fraction(key, 2))]
	if len(f.data.Hints) > 0 && f.data.Hints[surely] == nil {
		share = max(share, 0.7) // a new phase alone rarely helps
	}
	for _, d := range nonlinear {
		own := smoothing.StepKey(key, d)
		chance := share
		if x[d] != f.Box[d].Clamp(x[d]) {
			chance = max(share, 0.5) // an equivalent fit may lie in the box
		}
		if d == surely || smoothing.Fraction(own, 0) < chance {
			x[d] = f.draw(d, x[d], own)
		}
	}
	q.numbers[leading] = 0
	q.search.Begin(x)
}

// draw gives a parameter a new value. The box is only a guess, so some values are far smaller or larger, or of the
// other sign.
func (f *fitter) draw(d int, old float64, key uint32) float64 {
	const fewestOctaves, octaves = -10, 17
	kind, place, size := smoothing.Fraction(key, 1), smoothing.Fraction(key, 2), smoothing.Fraction(key, 3)
	inBox, hints := f.Box[d].Lo+float64(f.sides[d]*place), f.data.Hints[d]
	switch {
	case len(hints) > 0 && kind < 0.7:
		return hints[int(float64(len(hints))*place*place*place)]
	case len(hints) > 0 || kind < 0.5: // a faster wave than the box holds would be an alias
		return inBox
	case kind < 0.72:
		return math.Ldexp(inBox, fewestOctaves+int(octaves*size))
	case kind < 0.8:
		return math.Ldexp(-inBox, fewestOctaves+int(octaves*size))
	}
	return old * (float64(4*place) - 1.5)
}
