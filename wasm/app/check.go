package app

import (
	"context"
	"errors"

	"mlsgd/core/scene"
)

// courseCheck looks for a mistake in a course that has just been opened, so that its author hears of one now, and
// not before the class. That compiles every lesson, so a worker does it while the course is in use.
type courseCheck struct {
	lessons string
	stop    context.CancelFunc
	result  chan error
}

func (a *App) checkCourse() {
	a.stopChecking()
	ctx, stop := context.WithCancel(context.Background())
	plan := a.plan
	check := &courseCheck{lessons: plan.Scene.Get("lessons"), stop: stop, result: make(chan error, 1)}
	a.check = check
	go func() {
		check.result <- a.config.Pool.CheckLessons(ctx, plan)
		a.wake()
	}()
}

// collectCheck reports the mistake that has been found, unless the course has been left or edited.
func (a *App) collectCheck() {
	if a.check == nil {
		return
	}
	if a.check.lessons != a.plan.Scene.Get("lessons") {
		a.stopChecking()
		return
	}
	select {
	case err := <-a.check.result:
		a.stopChecking()
		// Where no worker can be had, a mistake still shows when its lesson is opened.
		if mistake, found := errors.AsType[*scene.Error](err); found {
			a.Report(mistake)
		}
	default:
	}
}

func (a *App) stopChecking() {
	if a.check != nil {
		a.check.stop()
		a.check = nil
	}
}
