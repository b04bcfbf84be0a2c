package jobs

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	"mlsgd/core/scene"
)

const (
	// maxLosses is how many workers may die on one job before it is blamed.
	maxLosses = 3
	// idleLife is how long spare workers outlive the last job. A Web Worker's
	// memory only grows, so ending it is the one way to give that back.
	idleLife = time.Minute
	// standInSlice is how long the swarm may hold the thread that also draws.
	standInSlice = 12 * time.Millisecond
)

// PoolConfig says where a pool's workers come from.
type PoolConfig struct {
	// Spawn starts a worker and waits until it is up. Default: a goroutine.
	Spawn func() (Worker, error)
	// StandIn, if set, does light work until a worker is up, and all work if
	// none can be started.
	StandIn Worker
	// Cores is the number of threads for a plan that names none. Default: all.
	Cores int
	// Patience is how long a worker may go on with work that nobody wants any
	// more before it is replaced. Default: a second.
	Patience time.Duration
	// Silence, if set, is how long a worker may give no answer before it is
	// taken for dead. Each further try at the job gets four times as long.
	Silence time.Duration
}

// Pool shares jobs among workers, which it starts on need and replaces when
// they die or stick. It is safe across goroutines.
type Pool struct {
	config PoolConfig

	mu       sync.Mutex
	workers  []*pooled
	standIn  *pooled
	waiting  [lanes][]*waiter
	starting int
	spawnErr error // once set, only a lost worker or a Warm makes it try again
	closed   bool
	trimmer  *time.Timer
}

// NewPool returns a pool with no worker started yet.
func NewPool(config PoolConfig) *Pool {
	if config.Spawn == nil {
		config.Spawn = func() (Worker, error) { return NewLocalWorker(nil), nil }
	}
	if config.Cores <= 0 {
		config.Cores = runtime.GOMAXPROCS(0)
	}
	if config.Patience == 0 {
		config.Patience = time.Second
	}
	p := &Pool{config: config}
	if config.StandIn != nil {
		p.standIn = &pooled{Worker: config.StandIn}
	}
	return p
}

// Threads returns how many workers a lane may keep busy for a plan.
func (p *Pool) Threads(plan *scene.Plan) int {
	if plan.Threads <= 0 {
		return p.config.Cores
	}
	return min(plan.Threads, max(p.config.Cores, maxThreads()))
}

// Workers returns how many workers are up.
func (p *Pool) Workers() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.workers)
}

// Do waits for a request's result. A job whose worker is lost is run again.
func (p *Pool) Do(ctx context.Context, r Request) (any, error) {
	silence := p.config.Silence
	for losses := 1; ; {
		result, silent, err := p.try(ctx, r, silence)
		switch {
		case silent:
			silence *= 4
		case errors.Is(err, errDismissed):
		case errors.Is(err, ErrWorkerLost) && losses < maxLosses:
			losses++
		default:
			return result, err
		}
	}
}

// errDismissed is the loss of a worker through no fault of the job at hand.
var errDismissed = errors.New("the worker was replaced")

func (p *Pool) try(ctx context.Context, r Request, silence time.Duration) (result any, silent bool, err error) {
	m, err := p.acquire(ctx, r)
	if err != nil {
		return nil, false, err
	}
	if job, ok := r.Job.(Advance); ok && m == p.standIn {
		job.Slice = standInSlice
		r.Job = job
	}
	done := make(chan outcome, 1)
	go func() {
		result, err := m.Do(r)
		done <- outcome{result, p.release(m, err)}
	}()
	var overdue <-chan time.Time
	if silence > 0 && r.Lane != Exports && m != p.standIn {
		timer := time.NewTimer(silence)
		defer timer.Stop()
		overdue = timer.C
	}
	select {
	case o := <-done:
		return o.result, false, o.err
	case <-overdue:
		p.dismiss(m)
		return nil, true, nil
	case <-ctx.Done():
		time.AfterFunc(p.config.Patience, func() {
			if len(done) == 0 {
				p.dismiss(m)
			}
		})
		return nil, false, ctx.Err()
	}
}

// Warm waits until a plan's workers are up, or have failed to start.
func (p *Pool) Warm(ctx context.Context, plan *scene.Plan) error {
	p.mu.Lock()
	p.spawnErr = nil
	for len(p.workers)+p.starting < p.Threads(plan) {
		p.spawn()
	}
	p.mu.Unlock()
	for {
		p.mu.Lock()
		starting := p.starting
		p.mu.Unlock()
		if starting == 0 {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(5 * time.Millisecond):
		}
	}
}

// Close ends the workers. Jobs under way or asked for later fail.
func (p *Pool) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closed = true
	for len(p.workers) > 0 {
		p.remove(p.workers[0])
	}
	p.assign()
}
