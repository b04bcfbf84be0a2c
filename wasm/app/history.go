package app

import (
	"context"
	"errors"

	"mlsgd/core/scene"
)

// record makes an entry in the history for the change that is about to be made.
func (a *App) record(gesture string) {
	if a.history.Origin(gesture) == nil {
		a.edits++
	}
	a.history.Record(gesture, a.plan, a.Scene())
}

// SceneOfEntry returns the scene as it was left at another entry of the history, if that is known.
func (a *App) SceneOfEntry(position int) (s scene.Scene, known bool) {
	return a.history.Entry(position)
}

func (a *App) endGesture() { a.history.End(a.plan.Scene) }

// revert takes back all that a gesture has done so far.
func (a *App) revert(gesture string) {
	if origin := a.history.Origin(gesture); origin != nil {
		a.adopt(origin)
		a.endGesture()
	}
}

func (a *App) canWalk(by int) bool {
	_, known := a.history.Entry(a.history.Position() + by)
	return known
}

// walk undoes an edit, by -1, or does it again, by 1.
func (a *App) walk(by int, announcement string) error {
	if !a.canWalk(by) {
		return nil
	}
	a.announcement = announcement
	return a.visit(a.history.Position()+by, "")
}

// visit goes to an entry of the history. The text is its scene, should that be from before a reload.
func (a *App) visit(position int, text string) error {
	if position == a.history.Position() {
		return nil
	}
	s, known := a.history.Entry(position)
	var plan *scene.Plan
	var moment int
	var err error
	if !known {
		s, err = await(a, func(context.Context) (scene.Scene, error) { return scene.Parse(text) })
	}
	if err == nil {
		plan, moment, err = a.compileApartFromMoment(s)
	}
	if errors.Is(err, ErrCancelled) {
		return err
	}
	a.history.Go(position, a.Scene())
	a.edits++
	a.draft = nil
	if err != nil {
		return a.keepToMend(s, err)
	}
	if plan.RunKey == a.plan.RunKey && s.Get("moment") == "" {
		a.adopt(plan) // it restarts nothing that it does not change
	} else {
		a.start(plan, moment, a.running || a.config.Autoplay)
	}
	return nil
}
