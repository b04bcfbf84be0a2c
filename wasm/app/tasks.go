package app

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"time"

	"mlsgd/core/jobs"
	"mlsgd/core/scene"
)

const (
	// tellEvery is how often progress is passed on.
	tellEvery = 250 * time.Millisecond
	// quietTime is how long a measured run goes on before the State tells of it.
	// Painting a progress bar would take cores from a short one.
	quietTime = time.Second
)

// ErrCancelled ends work that the command cancel has stopped.
var ErrCancelled = errors.New("cancelled")

// Work is something long, to be called once and on a goroutine of its own. Its
// progress shows in the State meanwhile.
type Work func() ([]byte, error)

// tasks is the Work under way. It is safe across goroutines.
type tasks struct {
	wake   func()
	mu     sync.Mutex
	active []*task
}

type task struct {
	Progress
	holds  bool // the animation waits for it
	cancel context.CancelCauseFunc
	told   time.Time
	shows  time.Time // when it comes into the State
}

// taskFunc does a task, and tells its progress.
type taskFunc func(ctx context.Context, progress func(share float64)) ([]byte, error)

// begin lists a task at once, so that a cancel that follows cannot miss it.
// The listener may be nil.
func (t *tasks) begin(this *task, listener func(float64), do taskFunc) Work {
	ctx, cancel := context.WithCancelCause(context.Background())
	this.cancel = cancel
	t.mu.Lock()
	t.active = append(t.active, this)
	t.mu.Unlock()
	return func() ([]byte, error) {
		defer t.end(this)
		var result []byte
		err := guarded(func() (err error) {
			result, err = do(ctx, func(share float64) {
				if !t.advance(this, share) {
					return
				}
				t.wake()
				if listener != nil {
					listener(share)
				}
			})
			return err
		})
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		return result, err
	}
}

// advance records a task's progress and reports whether it is time to tell of it.
func (t *tasks) advance(this *task, share float64) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if share < 1 && time.Since(this.told) < tellEvery {
		return false
	}
	this.Share, this.told = share, time.Now()
	return true
}

func (t *tasks) end(this *task) {
	this.cancel(nil)
	t.mu.Lock()
	t.active = slices.DeleteFunc(t.active, func(other *task) bool { return other == this })
	t.mu.Unlock()
	t.wake()
}

func (t *tasks) cancel() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, this := range t.active {
		this.cancel(ErrCancelled)
	}
}

func (t *tasks) holding() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.ContainsFunc(t.active, func(this *task) bool { return this.holds })
}

// progress is that of the oldest task, or nil.
func (t *tasks) progress() *Progress {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, this := range t.active {
		if time.Now().After(this.shows) {
			return new(this.Progress)
		}
	}
	return nil
}

// Measure returns the work of running another scene, given as JSON, to its end.
// Its result is the JSON of `mlsgd run --json`. The scene on show is left as it
// is, and waits, so that it takes no time from the run.
func (a *App) Measure(sceneJSON []byte, progress func(share float64)) Work {
	running := &task{Progress: Progress{Label: "Running"}, holds: true, shows: time.Now().Add(quietTime)}
	return a.tasks.begin(running, progress, func(ctx context.Context, progress func(float64)) ([]byte, error) {
		s, err := scene.FromJSON(sceneJSON)
		if err != nil {
			return nil, err
		}
		plan, err := scene.Compile(s.WithContext(ctx))
		if err != nil {
			return nil, err
		}
		report, err := a.config.Pool.Measure(ctx, plan, progress)
		if err != nil {
			return nil, err
		}
		return json.Marshal(report)
	})
}

// Export returns the work of making a file of the scene at the moment shown.
// The options are the JSON of an export.Options. It needs remote workers.
func (a *App) Export(options string) Work { return a.export(a.sceneAt(a.momentShown()), options) }

// Poster is Export for the picture that an offline page starts with.
func (a *App) Poster(options string) Work {
	if a.isAuthoring() {
		return a.export(a.Shared().AsPoster(), options)
	}
	return a.Export(options)
}

func (a *App) export(s scene.Scene, options string) Work {
	last := a.plan
	exporting := &task{Progress: Progress{Label: "Exporting"}}
	return a.tasks.begin(exporting, nil, func(ctx context.Context, progress func(float64)) ([]byte, error) {
		plan, err := compileLive(ctx, s, last)
		if err != nil {
			return nil, err
		}
		request := jobs.Request{Lane: jobs.Exports, Plan: plan, Job: jobs.Export{Options: options}, Progress: progress}
		result, err := a.config.Pool.Do(ctx, request)
		file, _ := result.([]byte)
		return file, err
	})
}
