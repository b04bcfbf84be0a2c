package jobs

import (
	"context"
	"sync"
	"time"

	"mlsgd/core/scene"
)

// Scheduler does the jobs that pictures need, on a pool, and keeps their answers.
type Scheduler struct {
	pool    *Pool
	arrived func()
	running sync.WaitGroup

	mu     sync.Mutex
	plan   *scene.Plan
	slots  map[string]*slot
	newest time.Time
}

// progressPeriod is how often work in pieces is shown on its way. Drawing every piece could cost more than the work.
const progressPeriod = 250 * time.Millisecond

type slot struct {
	answered
	cancel context.CancelFunc // of the job under way; nil if there is none
	began  time.Time
	told   time.Time // when the job was asked for, or news of it last given
	stale  bool      // the job under way is no longer the one needed
}

// NewScheduler returns a scheduler that calls arrived, on any goroutine, when there is news.
func NewScheduler(pool *Pool, arrived func()) *Scheduler {
	return &Scheduler{pool: pool, arrived: arrived, slots: map[string]*slot{}}
}

// Results returns the answers so far, to draw a picture of a plan from.
func (s *Scheduler) Results(plan *scene.Plan) *Results {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := &Results{plan: plan, known: map[string]answered{}, needs: map[string]query{}}
	if s.plan != nil && alike(s.plan, plan) {
		for name, entry := range s.slots {
			r.known[name] = entry.answered
		}
	}
	return r
}

// Request starts the jobs that a picture has needed of its results, and forgets all others. It never waits.
func (s *Scheduler) Request(r *Results) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for name, entry := range s.slots {
		if _, needed := r.needs[name]; needed && alike(s.plan, r.plan) {
			continue
		}
		if entry.cancel != nil {
			entry.cancel()
		}
		delete(s.slots, name)
	}
	s.plan = r.plan
	for name, q := range r.needs {
		s.request(name, q)
	}
}

// Resolve does every job that a picture needs, for an export. An answer can lead to more needs, so
// it calls read, which draws the picture to no canvas, until read has been given all its answers.
func (s *Scheduler) Resolve(ctx context.Context, plan *scene.Plan, read func(Source)) error {
	stop := context.AfterFunc(ctx, func() { s.Request(&Results{plan: plan}) })
	defer stop()
	for ctx.Err() == nil {
		r := s.Results(plan)
		read(r)
		if !r.missing {
			return nil
		}
		s.Request(r)
		if ctx.Err() != nil {
			s.Request(&Results{plan: plan})
		}
		s.running.Wait()
	}
	return ctx.Err()
}

// alike reports whether the answers about one plan may stand in for the other's.
func alike(a, b *scene.Plan) bool {
	la, lb := a.Landscape(), b.Landscape()
	return la.Name == lb.Name && la.Dim == lb.Dim && (la.Data == nil) == (lb.Data == nil)
}

// Pending reports whether an answer is on its way.
func (s *Scheduler) Pending() bool {
	return s.some(func(entry *slot) bool { return entry.cancel != nil })
}

// Lacking reports whether some slot has yet to have its first answer.
func (s *Scheduler) Lacking() bool {
	return s.some(func(entry *slot) bool { return entry.cancel != nil && entry.answer.Result == nil })
}

func (s *Scheduler) some(holds func(*slot) bool) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, entry := range s.slots {
		if holds(entry) {
			return true
		}
	}
	return false
}

// Newest returns when the latest job to have been answered was started.
func (s *Scheduler) Newest() time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.newest
}

// The methods below are called with s.mu held, but for settle.

func (s *Scheduler) request(name string, q query) {
	entry := s.slots[name]
	if entry == nil {
		entry = &slot{}
		s.slots[name] = entry
	}
	if entry.query.equal(q) {
		return
	}
	entry.answered, entry.told = answered{q, Answer{Result: entry.answer.Result}}, time.Now()
	switch {
	case entry.cancel == nil:
		s.start(name, entry, q.job)
	case !entry.stale:
		// The job under way may finish, or a slider that never rests would see no answer at all.
		entry.stale = true
		time.AfterFunc(s.pool.config.Patience-time.Since(entry.began), entry.cancel)
	}
}

func (s *Scheduler) start(name string, entry *slot, job Job) {
	ctx, cancel := context.WithCancel(context.Background())
	entry.cancel, entry.began, entry.stale = cancel, time.Now(), false
	request := Request{Lane: Views, Plan: entry.query.plan, Job: job}
	s.running.Go(func() {
		defer cancel()
		result, err := s.pool.Do(ctx, request)
		if s.settle(name, entry, result, err) {
			s.arrived()
		}
	})
}

// settle records the end of a slot's job, starts its next, and reports whether there is news.
func (s *Scheduler) settle(name string, entry *slot, result any, err error) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.slots[name] != entry {
		return false
	}
	entry.cancel = nil
	if err == nil && entry.began.After(s.newest) {
		s.newest = entry.began
	}
	if entry.stale {
		if err == nil {
			entry.answer.Result = result
		}
		s.start(name, entry, entry.query.job)
		return err == nil
	}
	entry.answer = Answer{Result: result, Fresh: true, Err: err}
	if next := NextPiece(result); next != nil {
		s.start(name, entry, next)
		if time.Since(entry.told) < progressPeriod {
			return false
		}
	}
	entry.told = time.Now()
	return true
}
