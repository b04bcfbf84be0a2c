package app

import (
	"slices"
	"strconv"

	"mlsgd/core/scene"
	"mlsgd/render/views"
)

// withRunPicker adds a menu of the runs to the view's controls, if the view shows only one of several.
func (a *App) withRunPicker(controls []scene.Control) []scene.Control {
	p := a.plan
	if len(p.Runs) == 1 || !views.Of(p).OneRun {
		return controls
	}
	picker := scene.Control{
		Key: "focus", Name: "focus", Label: "Run", Help: "The run that this view shows.",
		Kind: "choice", Value: strconv.Itoa(p.View.Run + 1), Group: scene.GroupView,
	}
	for run, label := range p.Labels {
		picker.Choices = append(picker.Choices, scene.Choice{Value: strconv.Itoa(run + 1), Label: label})
	}
	first := slices.IndexFunc(controls, func(c scene.Control) bool { return c.Group == scene.GroupView })
	return slices.Insert(controls, first, picker)
}

// stepBy goes one moment on or back. Under equal budgets a dear step lasts several moments,
// so a view of one run goes by that run's steps.
func (a *App) stepBy(by int) {
	p, moment := a.plan, a.momentShown()
	if !p.Fair || !views.Of(p).OneRun {
		a.seek(moment + by)
		return
	}
	a.seek(p.MomentOf(p.View.Run, p.StepOf(p.View.Run, moment)+by))
}
