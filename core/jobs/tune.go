package jobs

import (
	"context"

	"mlsgd/core/scene"
	"mlsgd/core/swarm"
)

// Tune gives the scene that Plan.Tuned would, with the trials on the pool's workers.
func (p *Pool) Tune(ctx context.Context, plan *scene.Plan, progress func(share float64)) (scene.Scene, error) {
	// A second trial for each worker keeps it busy while the first travels back.
	return plan.Tune(ctx, p.finish, 2*p.Threads(plan), progress)
}

// finish is a scene.Runner that keeps one worker busy.
func (p *Pool) finish(ctx context.Context, plan *scene.Plan, run int, each func(*swarm.Block)) error {
	r := plan.Runs[run]
	size := BlockSize(r, 1, min(measureBlock, BlockNumbers/(r.Landscape.Dim+2)), measureSlice)
	for first := 0; first < r.Particles; first += size {
		job := Advance{Run: run, To: r.Steps(), Slice: measureSlice, First: first, N: min(size, r.Particles-first)}
		job.Values = true
		block, err := p.Advance(ctx, plan, job, nil)
		if err != nil {
			return err
		}
		each(block)
	}
	return nil
}
