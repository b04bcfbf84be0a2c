package study

import (
	"slices"

	"mlsgd/core/optim"
	"mlsgd/core/scene"
	"mlsgd/core/swarm"
)

// Pick names one particle.
type Pick struct {
	Index int
	Start []float64
}

// Picked is the particle that a plan's view has picked.
func Picked(plan *scene.Plan) Pick {
	run, index := plan.Runs[0], plan.View.Particle
	if dropped := index - run.Particles; dropped >= 0 {
		return Pick{index, plan.View.Dropped[dropped]}
	}
	return Pick{index, run.Begin(index, 1).X}
}

func (p Pick) begin(r *swarm.Run) *swarm.Block { return r.BeginAt(p.Index, slices.Clone(p.Start)) }

// scattered is n particles spread over a run's box, even if the run itself starts from one point.
func scattered(r *swarm.Run, n int) *swarm.Block {
	spread := *r
	spread.Start = nil
	return spread.Begin(0, n)
}

// Walk takes some of a run's particles through it, a piece at a time, with stops to look at them.
type Walk struct {
	Block *swarm.Block
	Stops []int // steps, from 0; the last falls short of the run's end if that is too far
	Made  int   // stops so far

	StepWork, StopWork float64 // of the whole block
}

// newWalk takes as many particles, then as many steps, as a budget allows. It plans about the
// given number of stops, and lookWork is spent on each particle at each.
func newWalk(r *swarm.Run, budget float64, stops int, lookWork float64) (Walk, error) {
	const mostParticles, mostCoordinates, fewest = 2000, 30_000, 2 * lanes
	work := r.StepWork()
	lookWork += optim.PointWork(r.Landscape, 0)
	n := afford(budget, work*float64(r.Steps())+lookWork*float64(min(stops, r.Steps()+1)), fewest, mostParticles)
	n = min(n, r.Particles, max(mostCoordinates/r.Landscape.Dim, fewest))
	w := Walk{Block: r.Begin(0, n), StepWork: work*float64(max(n, lanes)) + callWork, StopWork: lookWork * float64(n)}
	w.Stops = stopsOf(r, afford(4*budget, w.StepWork, 1, r.Steps()), afford(budget, w.StopWork, 12, stops))
	return w, nil
}

// stopsOf spreads about count stops up to a step, so that they are close together on linear and
// logarithmic axes alike, and adds the ends of the layers.
func stopsOf(r *swarm.Run, last, count int) []int {
	stops := []int{last}
	for step := 0; step < last; step += max(min(step*16/count, last*2/count), 1) {
		stops = append(stops, step)
	}
	stops = append(stops, layerEnds(r, last)...)
	slices.Sort(stops)
	return slices.Compact(stops)
}

// layerEnds are the steps before last at which a run's layers end.
func layerEnds(r *swarm.Run, last int) (ends []int) {
	end := 0
	for _, layer := range r.Layers {
		end += layer.Steps
		if end < last {
			ends = append(ends, end)
		}
	}
	return ends
}

// further does the next piece on a copy of the walk.
func (w Walk) further(r *swarm.Run, look func(*swarm.Block) error) (Walk, error) {
	w.Block = w.Block.Clone()
	for spent := 0.0; spent < pieceWork && w.Made < len(w.Stops); w.Made++ {
		stop := w.Stops[w.Made]
		spent += w.StopWork + w.StepWork*float64(stop-w.Block.Step)
		if err := r.Advance(w.Block, stop); err != nil {
			return w, err
		}
		if err := look(w.Block); err != nil {
			return w, err
		}
	}
	return w, nil
}

// Progress is the share of the stops made.
func (w Walk) Progress() float64 { return float64(w.Made) / float64(max(len(w.Stops), 1)) }

// Last is the step at which the walk ends.
func (w Walk) Last() int { return w.Stops[len(w.Stops)-1] }
