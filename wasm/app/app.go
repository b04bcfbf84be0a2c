// Package app is the running application apart from any screen: the scene, its
// playback and the work behind it. A page or a panel shows its [State] and sends
// it a [Command].
package app

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"mlsgd/core/jobs"
	"mlsgd/core/playback"
	"mlsgd/core/scene"
	"mlsgd/core/scene/edit"
)

// Config is what an App starts from.
type Config struct {
	Pool  *jobs.Pool
	Scene scene.Scene
	// Link, if set, is opened in place of Scene. If it is bad, that is the
	// State's Problem and Scene is shown.
	Link string
	// Course is the file that Link names, if it names one.
	Course HostedCourse
	// Autoplay has a scene play as it is opened, unless it names a moment.
	Autoplay bool
	// Patience is how long a command may hold up its caller. One that takes longer goes on in the
	// background, with those after it waiting their turn. 0 has every command finish at once.
	Patience time.Duration
	// Wake is called, on any goroutine, when work in the background has changed
	// the picture or the State. It must not wait.
	Wake func()
}

// App is the model. Its methods are for one goroutine, and none of them waits.
type App struct {
	config    Config
	plan      *scene.Plan // of the last good scene; the moment is the playback's
	player    *playback.Player
	scheduler *jobs.Scheduler

	playhead
	screen
	pointers
	queue
	judge    judge
	hosted   scene.Scene // the Config's Course, once it is read
	revealed string      // the guess whose run has been seen to its end
	tasks    tasks
	check    *courseCheck // nil unless a course is being checked
	tuning   *tuning      // nil unless the scene is being tuned

	history    edit.History
	edits      int    // counts the edits and the moves through the history
	draft      *Draft // nil if no formula is being typed or waits to be mended
	retuneFrom int    // the moment at which the rate began to be adjusted

	problem      *scene.Error
	announcement string
	described    description
	changed      atomic.Bool // since the last Draw
}

// New returns an App on its first scene. If the context ends first, a Link is given up as if it were bad.
func New(ctx context.Context, config Config) (*App, error) {
	a := &App{config: config}
	a.opening = ctx
	defer func() { a.opening = nil }()
	a.player, a.scheduler = playback.NewPlayer(config.Pool, a.wake), jobs.NewScheduler(config.Pool, a.wake)
	a.tasks.wake = config.Wake
	if config.Link != "" {
		err := guarded(func() error { return a.openText(config.Link) })
		if err == nil {
			return a, nil
		}
		if ctx.Err() != nil {
			err = errors.New("opening the link was cancelled; reload to try again")
		}
		a.opening = nil
		defer func() {
			link, _ := scene.Parse(config.Link) // one that cannot be read has nothing to mend
			a.Report(a.keepToMend(link, err))
		}()
	}
	if err := a.open(config.Scene); err != nil {
		return nil, err
	}
	return a, nil
}

// Close stops the work in the background. The pool is its owner's to close.
func (a *App) Close() {
	a.cancelActions()
	a.player.Close()
	a.judge.stop()
	a.stopChecking()
	a.tasks.cancel()
}

func (a *App) wake() {
	a.changed.Store(true)
	a.config.Wake()
}

// Plan returns the last good scene, compiled.
func (a *App) Plan() *scene.Plan { return a.plan }

// Pool returns the workers.
func (a *App) Pool() *jobs.Pool { return a.config.Pool }

// Scene returns the whole scene, with the moment if it is paused.
func (a *App) Scene() scene.Scene { return a.sceneAt(a.pausedAt()) }

// sceneAt returns the scene at a moment, or with none if that is below 0.
func (a *App) sceneAt(moment int) scene.Scene {
	if moment < 0 {
		return a.plan.Scene
	}
	return a.plan.Scene.With("moment", scene.Format(float64(moment)))
}

// Changed reports whether the picture has to be drawn again.
func (a *App) Changed() bool { return a.changed.Load() }

// Idle reports whether Tick and Draw have nothing to do until the next command
// or call of Wake.
func (a *App) Idle() bool {
	if a.Changed() || a.moving || a.Waiting() {
		return false
	}
	return a.tasks.holding() || !a.playing() && !a.shown.Working && !a.scheduler.Pending()
}

// Tick takes the model to the time of a new frame.
func (a *App) Tick(now time.Time) {
	a.Resume()
	a.tune()
	a.collectCheck()
	a.collect(now)
	a.runClock(now)
	if a.moving && now.Sub(a.movedAt) > settleTime {
		a.moving = false
		a.changed.Store(true)
	}
}

// Report shows an error as the State's Problem.
func (a *App) Report(err error) {
	a.problem = ProblemOf(err)
	a.announcement = a.problem.Message
}

// ProblemOf returns an error in the form that a State holds.
func ProblemOf(err error) *scene.Error {
	var problem *scene.Error
	if errors.As(err, &problem) {
		return problem
	}
	return &scene.Error{Message: err.Error(), Position: -1}
}
