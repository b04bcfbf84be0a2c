package jobs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

// pooled is a worker in a pool.
type pooled struct {
	Worker
	lane      Lane // of the jobs that it holds
	held      int
	dismissed bool
}

// waiter is a request's place in the queue.
type waiter struct {
	request Request
	pooled  *pooled
	err     error
	served  chan struct{}
}

var errClosed = errors.New("the workers have been shut down")

// acquire waits for a worker with room for the request.
func (p *Pool) acquire(ctx context.Context, r Request) (*pooled, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	t := &waiter{request: r, served: make(chan struct{})}
	p.mu.Lock()
	p.waiting[r.Lane] = append(p.waiting[r.Lane], t)
	p.assign()
	p.mu.Unlock()
	select {
	case <-t.served:
		return t.pooled, t.err
	case <-ctx.Done():
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.waiting[r.Lane] = slices.DeleteFunc(p.waiting[r.Lane], func(other *waiter) bool { return other == t })
	if t.pooled != nil {
		t.pooled.held--
		p.assign()
	}
	return nil, ctx.Err()
}

// release takes back a worker after a job, and returns the job's error.
func (p *Pool) release(m *pooled, err error) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	m.held--
	if errors.Is(err, ErrWorkerLost) {
		if m.dismissed {
			err = errDismissed
		}
		p.remove(m)
	}
	p.assign()
	if p.trimmer == nil {
		p.trimmer = time.AfterFunc(idleLife, p.trim)
	}
	p.trimmer.Reset(idleLife)
	return err
}

// dismiss replaces a worker that is stuck. Its other jobs are run again.
func (p *Pool) dismiss(m *pooled) {
	p.mu.Lock()
	defer p.mu.Unlock()
	m.dismissed = true
	p.remove(m)
	p.assign()
}

// trim ends the idle workers but one.
func (p *Pool) trim() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, m := range slices.Clone(p.workers) {
		if m.held == 0 && len(p.workers) > 1 {
			p.remove(m)
		}
	}
}

// The methods below are called with p.mu held.

func (p *Pool) remove(m *pooled) {
	if i := slices.Index(p.workers, m); i >= 0 {
		p.workers = slices.Delete(p.workers, i, i+1)
		p.spawnErr = nil
		m.Stop()
	}
}

// assign hands waiting requests to workers, and starts more where they lack.
func (p *Pool) assign() {
	starved := false // a more urgent lane waits for a worker to come free
	for lane := range lanes {
		for len(p.waiting[lane]) > 0 {
			t := p.waiting[lane][0]
			t.pooled, t.err = p.choose(t.request, starved)
			if t.pooled == nil && t.err == nil {
				starved = starved || p.busy(lane) < p.Threads(t.request.Plan)
				break
			}
			if t.pooled != nil {
				t.pooled.lane = lane
				t.pooled.held++
			}
			p.waiting[lane] = slices.Delete(p.waiting[lane], 0, 1)
			close(t.served)
		}
	}
}

// choose returns the worker for a request, or nil if it has to wait.
func (p *Pool) choose(r Request, starved bool) (*pooled, error) {
	if p.closed {
		return nil, errClosed
	}
	threads, busy := p.Threads(r.Plan), p.busy(r.Lane)
	if busy < threads {
		if m := p.holding(0, r.Lane); m != nil {
			return m, nil
		}
		// One worker beyond the threads lets a picture be redrawn at once while
		// the swarm has all the others.
		if p.starting == 0 && p.spawnErr == nil && (len(p.workers) <= threads || busy == 0) {
			p.spawn()
		}
	}
	if r.Lane == Steps && !starved {
		// A second slice in its queue keeps a worker busy while the first travels back.
		if m := p.holding(1, r.Lane); m != nil {
			return m, nil
		}
	}
	if len(p.workers) > 0 {
		return nil, nil
	}
	failed := p.spawnErr != nil && p.starting == 0
	if failed && (p.standIn == nil || r.Lane == Exports) {
		return nil, fmt.Errorf("no worker could be started: %w", p.spawnErr)
	}
	if p.standIn != nil && p.standIn.held == 0 && (failed || r.Lane != Exports && Light(r.Plan)) {
		return p.standIn, nil
	}
	return nil, nil
}

// holding returns a worker that holds so many jobs of a lane, and no others.
func (p *Pool) holding(jobs int, lane Lane) *pooled {
	for _, m := range p.workers {
		if m.held == jobs && (jobs == 0 || m.lane == lane) {
			return m
		}
	}
	return nil
}

func (p *Pool) busy(lane Lane) (count int) {
	for _, m := range p.workers {
		if m.held > 0 && m.lane == lane {
			count++
		}
	}
	return count
}

func (p *Pool) spawn() {
	p.starting++
	go func() {
		worker, err := p.config.Spawn()
		p.mu.Lock()
		defer p.mu.Unlock()
		p.starting--
		switch {
		case err != nil:
			p.spawnErr = err
		case p.closed:
			worker.Stop()
		default:
			p.workers = append(p.workers, &pooled{Worker: worker})
		}
		p.assign()
	}()
}
