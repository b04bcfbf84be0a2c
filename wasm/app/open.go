package app

import (
	"context"
	"time"

	"mlsgd/core/dataset"
	"mlsgd/core/scene"
	"mlsgd/core/scene/prose"
)

// open starts on a scene: at its moment if it names one, else from the beginning.
func (a *App) open(s scene.Scene) error {
	plan, moment, err := a.compileApartFromMoment(s)
	if err != nil {
		return err
	}
	course := plan.Scene.Get("lessons")
	isNewCourse := course != "" && (a.plan == nil || a.plan.Scene.Get("lessons") != course)
	if a.plan != nil && !a.plan.Scene.Equal(plan.Scene) {
		a.record("")
		a.announcement = plan.Title
		if plan.Lesson != nil {
			a.announcement = plan.Lesson.Title + ". " + prose.Parse(plan.Lesson.Text).String()
		}
	}
	a.draft = nil
	a.start(plan, moment, a.config.Autoplay)
	if isNewCourse {
		a.checkCourse()
	}
	return nil
}

// compileApartFromMoment returns a plan without the scene's own moment, which is the playhead's to keep.
func (a *App) compileApartFromMoment(s scene.Scene) (plan *scene.Plan, moment int, err error) {
	if s, err = a.inHostedCourse(s); err != nil {
		return nil, 0, err
	}
	plan, err = a.compile(s)
	if err != nil {
		return nil, 0, err
	}
	moment = plan.View.Moment
	if s.Get("moment") != "" {
		plan, err = a.compile(s.With("moment", ""))
	}
	return plan, moment, err
}

// start shows a plan paused at a moment, or from the beginning if that is below 0.
func (a *App) start(plan *scene.Plan, moment int, play bool) {
	a.plan, a.problem, a.toTell = plan, nil, false
	a.running, a.lastTick = moment < 0 && play && !plan.Scene.AwaitsGuess(), time.Time{}
	a.goTo(float64(moment))
	a.changed.Store(true)
}

// openText opens a link or the text of a scene file.
func (a *App) openText(text string) error {
	s, err := await(a, func(context.Context) (scene.Scene, error) { return scene.Parse(text) })
	if err != nil {
		return err
	}
	return a.keepToMend(s, a.open(s))
}

// openFile opens a scene file. Unlike a link, one that is empty is a mistake.
func (a *App) openFile(text string) error {
	s, err := await(a, func(context.Context) (scene.Scene, error) { return scene.FromJSON([]byte(text)) })
	if err != nil {
		return err
	}
	return a.open(s)
}

// openData fits a CSV file.
func (a *App) openData(name, text string) error {
	_, err := await(a, func(context.Context) (any, error) {
		if err := dataset.CheckFile(text); err != nil {
			return nil, &scene.Error{Key: "data", Message: "data: " + err.Error(), Position: -1}
		}
		return nil, nil
	})
	if err != nil {
		return err
	}
	return a.edit("", func(p *scene.Plan) scene.Scene { return p.Scene.WithData(name, text) })
}
