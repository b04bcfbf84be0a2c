package jobs

import (
	"context"
	"fmt"
	"time"

	"mlsgd/core/scene"
	"mlsgd/core/swarm"
)

// Measure takes a plan to its end on the pool's workers, and gives the report that Plan.Run would. The clock starts
// once the workers are up. It calls progress on any goroutine, one at a time.
func (p *Pool) Measure(ctx context.Context, plan *scene.Plan, progress func(share float64)) (*scene.Report, error) {
	if err := p.Warm(ctx, plan); err != nil {
		return nil, err
	}
	if plan.NeedsTuning {
		const tuningShare = 0.7 // of the time, roughly
		whole := progress
		progress = func(share float64) { whole(tuningShare + (1-tuningShare)*share) }
		tuned, err := p.Tune(ctx, plan, func(share float64) { whole(tuningShare * share) })
		if err != nil {
			return nil, err
		}
		if plan, err = scene.Compile(tuned); err != nil {
			return nil, err
		}
	}
	return plan.RunOn(ctx, p.runner(plan), 0, plan.Runs[0].Particles, nil, progress)
}

// Tune gives the scene that Plan.Tuned would, with the trials on the pool's workers.
func (p *Pool) Tune(ctx context.Context, plan *scene.Plan, progress func(share float64)) (scene.Scene, error) {
	return plan.Tune(ctx, p.runner(plan), progress)
}

func (p *Pool) runner(plan *scene.Plan) scene.Runner {
	// A second block for each worker keeps it busy while the first travels back.
	return scene.Runner{Threads: 2 * p.Threads(plan), Finisher: p.finisher}
}

func (p *Pool) finisher(plan *scene.Plan, run int) swarm.Finisher {
	// With nothing to show on the way, jobs can be long enough for their messages not to count.
	const slice = 250 * time.Millisecond
	return func(ctx context.Context, first, n int, reached func(step int)) (*swarm.Block, error) {
		job := Advance{Run: run, To: plan.Runs[run].Steps(), Slice: slice, Values: true, Last: true, First: first, N: n}
		block, err := p.Advance(ctx, plan, job, reached)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", plan.Labels[run], err)
		}
		return block, nil
	}
}
