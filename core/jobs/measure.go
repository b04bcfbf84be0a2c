package jobs

import (
	"context"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"mlsgd/core/scene"
	"mlsgd/core/swarm"
)

const (
	// With nothing to show on the way, jobs can be long enough for their
	// messages not to count.
	measureSlice = 250 * time.Millisecond
	measureBlock = 2048
)

// Measure takes a plan to its end on the pool's workers, and gives the report
// that Plan.Run would. It holds only a few blocks at a time. The clock starts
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
	began, reporter, threads := time.Now(), scene.NewReporter(plan), p.Threads(plan)
	meter := newWorkMeter(plan, progress)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(2*threads + 1)
	// Each block waits for the one before it, as the digest takes them in order.
	turn := make(chan struct{})
	close(turn)
	for i, run := range plan.Runs {
		size := BlockSize(run, threads, min(measureBlock, BlockNumbers/(run.Landscape.Dim+2)), measureSlice)
		for first := 0; first < run.Particles && ctx.Err() == nil; first += size {
			job := Advance{
				Run: i, To: run.Steps(), Slice: measureSlice, Values: true, First: first, N: min(size, run.Particles-first),
			}
			mine, next := turn, make(chan struct{})
			turn = next
			group.Go(func() error {
				block, err := p.Advance(ctx, plan, job, meter.follow(run, job.N))
				if err != nil {
					return fmt.Errorf("%s: %w", plan.Labels[i], err)
				}
				select {
				case <-mine:
				case <-ctx.Done():
					return ctx.Err()
				}
				reporter.Add(i, block)
				close(next)
				return nil
			})
		}
	}
	cut := ctx.Err()
	if err := group.Wait(); err != nil {
		return nil, err
	} else if cut != nil {
		return nil, cut
	}
	return reporter.Report(time.Since(began).Seconds())
}

// workMeter adds up the evaluations that blocks have spent.
type workMeter struct {
	mu          sync.Mutex
	done, total float64
	progress    func(share float64)
}

func newWorkMeter(plan *scene.Plan, progress func(share float64)) *workMeter {
	m := &workMeter{progress: progress}
	for _, run := range plan.Runs {
		m.total += float64(run.Particles) * float64(run.Cost(run.Steps()))
	}
	return m
}

// follow returns the function to call as a block of n particles reaches a step.
func (m *workMeter) follow(run *swarm.Run, n int) func(step int) {
	counted := 0
	return func(step int) {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.done += float64(n) * float64(run.Cost(step)-counted)
		counted = run.Cost(step)
		m.progress(min(m.done/max(m.total, 1), 1))
	}
}
