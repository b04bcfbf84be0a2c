package swarm

import (
	"cmp"
	"math"

	"mlsgd/core/optim"
	"mlsgd/core/smoothing"
)

// Advance moves a block forward to a step, then fills in its values and tally.
// The result is the same however the way there is cut up.
func (r *Run) Advance(b *Block, to int) error {
	if err := r.moveAndNote(b, to); err != nil {
		return err
	}
	return r.measure(b)
}

// moveAndNote moves a block, and notes on the way how many have arrived when the restarts begin.
func (r *Run) moveAndNote(b *Block, to int) error {
	if at, restarts := r.RestartsAt(); restarts && b.Step <= at && at < to {
		if err := cmp.Or(r.move(b, at, nil), r.measure(b)); err != nil {
			return err
		}
		b.BeforeRestarts = b.Tally.Arrived
	}
	return r.move(b, to, nil)
}

// Move is Advance without the values and the tally, and so without the search for the goal.
func (r *Run) Move(b *Block, to int) error { return r.move(b, to, nil) }

// move takes the steps. detail, if not nil, learns how the one particle took the last.
func (r *Run) move(b *Block, to int, detail *optim.Step) error {
	if b.N == 0 {
		b.Step = max(b.Step, min(to, r.Steps()))
		return nil
	}
	r, err := r.InForce()
	if err != nil {
		return err
	}
	l := newLive(r, b, detail)
	defer l.Workspace.Close()
	for to = min(to, r.Steps()); b.Step < to; {
		layer, first := r.LayerAt(b.Step)
		step, err := r.steppers[layer]()
		if err != nil {
			return err
		}
		if b.Step == first {
			b.beginLayer()
		}
		end := min(to, first+r.Layers[layer].Steps)
		if b.Trail != nil {
			end = min(end, (b.Step/b.Trail.Stride+1)*b.Trail.Stride)
		}
		row := r.plan.Phases[layer].RowSlots
		l.pack(row)
		if l.N == 0 {
			b.Step = end
		}
		for ; b.Step < end && len(l.stopped) == 0; b.Step++ {
			l.Step, l.StepKey = b.Step, smoothing.StepKey(r.Seed, b.Step)
			if err := step(&l.Particles, b.Step-first); err != nil {
				return err
			}
			if r.Bounded {
				optim.Project(r.Box, l.X)
			}
		}
		l.unpack(row)
		if b.Trail != nil && b.Step%b.Trail.Stride == 0 {
			b.Trail.add(b)
		}
	}
	return nil
}

// beginLayer starts a new problem from where the last ended, as Algorithm 3 does.
func (b *Block) beginLayer() {
	clear(b.State)
	for i, status := range b.Status {
		if status != Diverged {
			b.Status[i] = Running
		}
	}
}

func (r *Run) measure(b *Block) (err error) {
	if b.F, err = smoothing.Values(r.Landscape, b.X); err != nil {
		return err
	}
	goal, err := r.Goal()
	if err != nil {
		return err
	}
	// Before the end, a bad value is left to the next gradient: marking it here would make the
	// path depend on where it was looked at.
	if b.Step == r.Steps() {
		if err := r.markBlownUp(b, goal); err != nil {
			return err
		}
	}
	for i, status := range b.Status {
		if status == Diverged {
			b.F[i] = math.NaN()
		}
	}
	arrived, err := goal.Arrivals(r.Landscape, b.X, b.F)
	b.Tally = tally(b, r.Box, goal, arrived)
	return err
}

// markBlownUp counts as diverged the particles whose value has overflowed, or is well on its way.
func (r *Run) markBlownUp(b *Block, goal Goal) error {
	heights, err := r.heights()
	if goal.Within == nil && len(goal.Points) > 0 {
		heights.Lo = -overflow // f has a floor, however far down
	}
	for i, f := range b.F {
		if !(math.Abs(f) < overflow) || heights.Clamp(f) != f && !r.Box.Contains(b.Position(i)) {
			b.Status[i] = Diverged
		}
	}
	return err
}
