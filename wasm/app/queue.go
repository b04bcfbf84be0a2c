package app

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"
)

// quietWait is how long an action may wait for its work before the State's Progress tells of it.
const quietWait = 300 * time.Millisecond

// An action is a command, or anything else that may compile a scene. Actions are carried out in order.
//
// Each is a coroutine: it has a goroutine, but runs only while the App's own waits for it. Where it
// awaits slow work it is suspended, and the App goes on showing the scene that it has.
type action struct {
	label string // for the Progress, if "Preparing the scene" will not do
	// series is the same, and not empty, for actions of which only the last matters, such as a slider's moves.
	series string
	do     func() error
	done   func(error) // may be nil

	began    time.Time
	ctx      context.Context // of its work
	cancel   context.CancelFunc
	err      error
	awaited  chan struct{} // closed once it can go on
	resume   chan struct{}
	returned chan bool // true if it has ended, false if it is suspended
}

// queue is the actions that have not ended.
type queue struct {
	actions  []*action       // only the first can have begun
	acting   *action         // nil unless its goroutine is the one that runs
	opening  context.Context // of the work on the first scene, which is no action; nil afterwards
	deadline time.Time       // at which that is to be suspended
}

// enqueue carries out an action, now if nothing is before it. Its error becomes the State's Problem.
func (a *App) enqueue(next *action) {
	if last := len(a.actions) - 1; last > 0 && next.series != "" && a.actions[last].series == next.series {
		a.actions[last].end(nil)
		a.actions = a.actions[:last]
	}
	next.ctx, next.cancel = context.WithCancel(context.Background())
	a.actions = append(a.actions, next)
	a.Resume()
}

func (c *action) end(err error) {
	c.cancel()
	if c.done != nil {
		c.done(err)
	}
}

// Waiting reports whether some command has yet to take effect.
func (a *App) Waiting() bool { return len(a.actions) > 0 }

// Resume goes on with the commands that were waiting for work. Tick calls it; where there may be no
// frames, call it after a Wake.
func (a *App) Resume() {
	a.deadline = time.Now().Add(a.config.Patience)
	for a.Waiting() && a.acting == nil && a.actions[0].isReady() {
		first := a.actions[0]
		if !a.runCoroutine(first) {
			return
		}
		a.actions = slices.Delete(a.actions, 0, 1)
		if first.err != nil && !errors.Is(first.err, ErrCancelled) {
			a.Report(first.err)
		}
		a.dropStaleDraft()
		a.changed.Store(true)
		first.end(first.err)
	}
}

func (c *action) isReady() bool {
	select {
	case <-c.awaited:
		return true
	default:
		return c.began.IsZero() || c.ctx.Err() != nil
	}
}

// runCoroutine lets an action run until it ends or is suspended, and reports whether it has ended.
func (a *App) runCoroutine(c *action) (ended bool) {
	a.acting = c
	if c.began.IsZero() {
		c.began, c.resume, c.returned = time.Now(), make(chan struct{}), make(chan bool)
		go func() {
			c.err = guarded(c.do)
			c.returned <- true
		}()
	} else {
		c.resume <- struct{}{}
	}
	ended = <-c.returned
	a.acting = nil
	return ended
}

// await returns the result of work that may be slow, which must not touch the App. If it is cancelled,
// await returns at once and the work's context ends.
func await[T any](a *App, work func(context.Context) (T, error)) (T, error) {
	c := a.acting
	if c == nil || a.config.Patience == 0 {
		return work(cmp.Or(a.opening, context.Background()))
	}
	var result, none T
	if c.ctx.Err() != nil {
		return none, ErrCancelled
	}
	var err error
	finished := make(chan struct{})
	go func() {
		err = guarded(func() (err error) {
			result, err = work(c.ctx)
			return err
		})
		close(finished)
		a.config.Wake()
	}()
	select {
	case <-finished:
	case <-time.After(time.Until(a.deadline)):
		c.awaited = finished
		c.returned <- false
		<-c.resume
	}
	if c.ctx.Err() != nil {
		return none, ErrCancelled
	}
	return result, err
}

// cancelActions gives up the action that is waiting for work, and those behind it.
func (a *App) cancelActions() {
	if !a.Waiting() {
		return
	}
	behind := slices.Clone(a.actions[1:])
	a.actions = a.actions[:1]
	a.actions[0].cancel()
	a.Resume()
	for _, c := range behind {
		c.end(ErrCancelled)
	}
}

// preparing tells of an action that has been waiting for a noticeable time, or is nil.
func (a *App) preparing() *Progress {
	if !a.Waiting() || time.Since(a.actions[0].began) < quietWait {
		return nil
	}
	return &Progress{Label: cmp.Or(a.actions[0].label, "Preparing the scene"), Share: UnknownShare}
}
