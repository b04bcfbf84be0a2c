package app

import (
	"cmp"
	"context"
	"slices"

	"mlsgd/core/scene"
	"mlsgd/render/views"
)

// tuning is the search for the settings of a scene with tune=true, which the workers do while playback waits.
type tuning struct {
	runKey string
	stop   context.CancelFunc
	ended  chan struct{} // closed once the fields below are set
	scene  scene.Scene
	err    error
}

// comparison is the line above the picture. It is left out where a lesson or the view is about something else.
func (a *App) comparison() scene.Comparison {
	p := a.plan
	c := p.Comparison()
	comparesSwarms := p.Runs[0].Particles > 1 && !views.Of(p).OneRun && len(p.View.Sweep.Axes) == 0
	offered := p.Lesson == nil && comparesSwarms || p.Lesson != nil && slices.Contains(p.Lesson.ControlNames(), "tune")
	if c.CanTune && !offered {
		c.Text = ""
	}
	return c
}

// compare is the button Compare fairly. The tuned scene will take the place of this edit, so one Undo takes back both.
func (a *App) compare() error {
	err := a.set("tune", "true", false)
	if err == nil {
		a.goTo(0)
		a.play()
	}
	return err
}

// tune keeps the tuning in step with the scene, however that came about, and takes its result.
func (a *App) tune() {
	if a.Waiting() {
		return // the scene is about to change
	}
	if t := a.tuning; t != nil && t.runKey != a.plan.RunKey {
		t.stop()
		a.tuning = nil
	}
	if a.tuning == nil {
		if a.plan.NeedsTuning {
			a.tuning = a.startTuning(a.plan)
		}
		return
	}
	select {
	case <-a.tuning.ended:
		t := a.tuning
		a.tuning = nil
		a.enqueue(&action{do: func() error { return a.finishTuning(t.scene, t.err) }})
	default:
	}
}

func (a *App) startTuning(plan *scene.Plan) *tuning {
	wanted, stop := context.WithCancel(context.Background())
	t := &tuning{runKey: plan.RunKey, stop: stop, ended: make(chan struct{})}
	search := func(ctx context.Context, progress func(float64)) (_ []byte, err error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		context.AfterFunc(wanted, cancel)
		t.scene, err = a.config.Pool.Tune(ctx, plan, progress)
		return nil, err
	}
	work := a.tasks.begin(&task{Progress: Progress{Label: "Tuning"}, holds: true}, nil, search)
	go func() {
		defer stop()
		_, t.err = work()
		close(t.ended)
		a.wake()
	}()
	return t
}

func (a *App) finishTuning(tuned scene.Scene, err error) error {
	var plan *scene.Plan
	if err == nil {
		plan, err = a.compile(tuned.WithLooksOf(a.plan.Scene))
	}
	if err == nil {
		a.adopt(plan)
		a.announcement = plan.Comparison().Text
		return nil
	}
	return cmp.Or(a.abandonTuning(), err)
}

// abandonTuning goes back to the scene that Compare fairly began on, or else shows this one as it is.
func (a *App) abandonTuning() error {
	before, known := a.history.Entry(a.history.Position() - 1)
	if known && before.With("moment", "").With("tune", "true").Equal(a.plan.Scene) {
		return a.walk(-1, "Not tuned.")
	}
	plan, err := a.compile(a.plan.With("tune", "false"))
	if err == nil {
		a.adopt(plan)
	}
	return err
}
