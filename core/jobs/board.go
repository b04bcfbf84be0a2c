package jobs

import (
	"context"
	"sync"
	"time"

	"mlsgd/core/scene"
)

// Board is the Source of a live picture. It never waits: it starts what is new,
// answers with what it has, and tells when there is more.
type Board struct {
	pool    *Pool
	arrived func()

	mu     sync.Mutex
	plan   *scene.Plan
	frame  int
	slots  map[string]*slot
	newest time.Time
}

// question is a job and the plan that it is asked of.
type question struct {
	job  Job
	plan *scene.Plan
	key  string
}

type slot struct {
	asked  question
	frame  int // in which it was last asked for
	answer Answer
	cancel context.CancelFunc // of the job under way; nil if there is none
	began  time.Time
	stale  bool // the job under way is no longer the one asked
}

// NewBoard returns a board that calls arrived, on any goroutine, after each answer.
func NewBoard(pool *Pool, arrived func()) *Board {
	return &Board{pool: pool, arrived: arrived, slots: map[string]*slot{}}
}

// Frame calls draw, which may ask the board about plan, then forgets the slots
// that it did not ask for.
func (b *Board) Frame(plan *scene.Plan, draw func()) {
	b.mu.Lock()
	b.frame++
	if b.plan != nil && !alike(b.plan, plan) {
		b.forget()
	}
	b.plan = plan
	b.mu.Unlock()

	draw()

	b.mu.Lock()
	defer b.mu.Unlock()
	b.forget()
}

// alike reports whether the answers about one plan may stand in for the other's.
func alike(a, b *scene.Plan) bool {
	la, lb := a.Landscape(), b.Landscape()
	return la.Name == lb.Name && la.Dim == lb.Dim && (la.Data == nil) == (lb.Data == nil)
}

// forget drops the slots not asked for in this frame.
func (b *Board) forget() {
	for name, s := range b.slots {
		if s.frame != b.frame {
			if s.cancel != nil {
				s.cancel()
			}
			delete(b.slots, name)
		}
	}
}

// Pending reports whether an answer is on its way.
func (b *Board) Pending() bool {
	return b.some(func(s *slot) bool { return s.cancel != nil })
}

// Lacking reports whether some slot has yet to have its first answer.
func (b *Board) Lacking() bool {
	return b.some(func(s *slot) bool { return s.cancel != nil && s.answer.Result == nil })
}

func (b *Board) some(holds func(*slot) bool) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, s := range b.slots {
		if holds(s) {
			return true
		}
	}
	return false
}

// Newest returns when the latest job to have been answered was started.
func (b *Board) Newest() time.Time {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.newest
}

// Get implements Source. It is to be called within Frame.
func (b *Board) Get(name string, job Job) Answer {
	b.mu.Lock()
	defer b.mu.Unlock()
	q := question{job, b.plan, b.plan.RunKey}
	if _, ok := job.(landscapeJob); ok {
		q.key = b.plan.LandscapeKey
	}
	s := b.slots[name]
	if s == nil {
		s = &slot{}
		b.slots[name] = s
	}
	s.frame = b.frame
	if s.asked.job != nil && s.asked.key == q.key && sameJob(s.asked.job, job) {
		return s.answer
	}
	s.asked = q
	s.answer = Answer{Result: s.answer.Result}
	switch {
	case s.cancel == nil:
		b.start(name, s)
	case !s.stale:
		// The job under way is let finish, or a slider that never rests would see
		// no answer at all; but only for so long.
		s.stale = true
		time.AfterFunc(b.pool.config.Patience-time.Since(s.began), s.cancel)
	}
	return s.answer
}

func (b *Board) start(name string, s *slot) {
	ctx, cancel := context.WithCancel(context.Background())
	s.cancel, s.began, s.stale = cancel, time.Now(), false
	request := Request{Lane: Views, Plan: s.asked.plan, Job: s.asked.job}
	go func() {
		defer cancel()
		result, err := b.pool.Do(ctx, request)
		if b.settle(name, s, result, err) {
			b.arrived()
		}
	}()
}

// settle records the end of a slot's job and reports whether there is news.
func (b *Board) settle(name string, s *slot, result any, err error) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.slots[name] != s {
		return false
	}
	s.cancel = nil
	if err == nil && s.began.After(b.newest) {
		b.newest = s.began
	}
	if !s.stale {
		s.answer = Answer{Result: result, Fresh: true, Err: err}
		return true
	}
	if err == nil {
		s.answer.Result = result
	}
	b.start(name, s)
	return err == nil
}
