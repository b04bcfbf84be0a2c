package study

import "mlsgd/core/swarm"

// replay runs the particle from its start to the step asked for. If it has come to rest by then, it
// explains the last step that moved it; if it has diverged, the one that threw it far from the box.
func (in *Inspection) replay(r *swarm.Run, job Inspect) error {
	const budget = 5e8
	in.Step = nil
	work := r.StepWork()
	last := min(job.Step, r.Steps()-1)
	if last < 0 || (lanes*work+callWork)*float64(last) > budget {
		return nil
	}
	// A particle that rests on an earlier layer moves again on the next.
	_, layerStart := r.LayerAt(last)
	ends := func(b *swarm.Block) bool {
		return b.Status[0] == swarm.Diverged || (b.Status[0] != swarm.Running && b.Step > layerStart)
	}
	before, after, err := job.Particle.until(r, last+1, ends)
	if err != nil {
		return err
	}
	in.Stopped = after.Status[0]
	if in.Stopped == swarm.Diverged {
		far := widen(enclose(r.Box, job.Particle.Start), r.Box.Narrowest())
		thrown := func(b *swarm.Block) bool { return ends(b) || !inside(far, b.X) }
		if before, _, err = job.Particle.until(r, last+1, thrown); err != nil {
			return err
		}
	}
	step, err := r.Explain(before)
	if err == nil && !moves(step) && before.Step > 0 {
		// That step only found that it could go no further.
		if before, _, err = job.Particle.until(r, before.Step, func(*swarm.Block) bool { return false }); err == nil {
			step, err = r.Explain(before)
		}
	}
	if err == nil && moves(step) {
		in.Step = step
	}
	return err
}

// until gives the particle before and after the first step that makes done true, or else the step
// that ends at last. It looks at ever shorter strides.
func (p Pick) until(r *swarm.Run, last int, done func(*swarm.Block) bool) (before, after *swarm.Block, err error) {
	const parts = 16
	before = p.begin(r)
	for stride := max(last/parts, 1); ; {
		after = before.Clone()
		if err := r.Advance(after, min(before.Step+stride, last)); err != nil {
			return nil, nil, err
		}
		switch {
		case after.Step < last && !done(after):
			before = after
		case stride == 1:
			return before, after, nil
		default:
			stride = max(stride/parts, 1)
		}
	}
}
