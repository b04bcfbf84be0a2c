package scene

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"time"

	"mlsgd/core/swarm"
)

// Runner says where particles are moved, and how many blocks of them at a time.
type Runner struct {
	Threads  int
	Finisher func(plan *Plan, run int) swarm.Finisher
}

// here is the runner on this process's cores.
func (p *Plan) here() Runner {
	finisher := func(plan *Plan, run int) swarm.Finisher { return plan.Runs[run].FinishHere }
	return Runner{cmp.Or(p.Threads, runtime.GOMAXPROCS(0)), finisher}
}

// Run takes every particle of every run to its end, on all cores. It first tunes a plan that needs it.
func (p *Plan) Run(ctx context.Context) (*Report, error) {
	return p.RunRange(ctx, 0, p.Runs[0].Particles, nil, nil)
}

// RunRange is Run for the n particles from first on. It holds only a few blocks
// at a time, and shows them in order to each. It tells progress the share of the
// work that is done, one call at a time. Both functions may be nil.
func (p *Plan) RunRange(
	ctx context.Context, first, n int, each func(run int, b *swarm.Block) error, progress func(share float64),
) (*Report, error) {
	p, err := p.Tuned(ctx, nil)
	if err != nil {
		return nil, err
	}
	return p.RunOn(ctx, p.here(), first, n, each, progress)
}

// RunOn is RunRange on a runner, for a plan that needs no tuning.
func (p *Plan) RunOn(
	ctx context.Context, runner Runner, first, n int,
	each func(run int, b *swarm.Block) error, progress func(share float64),
) (*Report, error) {
	began, reporter := time.Now(), NewReporter(p)
	var mutex sync.Mutex
	done, total := 0.0, 0.0 // in evaluations, so that time left can be told from them
	isLeftOut := func(run int) bool { return p.judged != nil && run != *p.judged }
	for i, run := range p.Runs {
		if isLeftOut(i) {
			continue
		}
		total += float64(n) * float64(run.Cost(run.Steps()))
	}
	for i, run := range p.Runs {
		if isLeftOut(i) {
			continue
		}
		price := float64(run.Cost(run.Steps())) / float64(run.Steps())
		err := run.FinishWith(ctx, runner.Finisher(p, i), first, n, runner.Threads, func(b *swarm.Block) error {
			reporter.Add(i, b)
			if each == nil {
				return nil
			}
			return each(i, b)
		}, func(particleSteps int) {
			mutex.Lock()
			defer mutex.Unlock()
			done += price * float64(particleSteps)
			if progress != nil {
				progress(min(done/total, 1))
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return reporter.Report(time.Since(began).Seconds())
}
