package app

import (
	"mlsgd/core/scene"
	"mlsgd/core/scene/edit"
)

// setRate changes a rate. In the middle of a run, the swarm goes on from where it is.
func (a *App) setRate(key, value string) error {
	if a.history.Origin(key) == nil {
		a.retuneFrom = a.momentShown() // a drag is one change, made where it began
	}
	if a.homework() != nil {
		a.retuneFrom = 0 // an answer has one rate, whenever it was given
	}
	var midway bool
	from := a.retuneFrom
	plan, err := a.prepare(key, func(p *scene.Plan) (s scene.Scene) {
		s, midway = edit.Rate(p, key, value, from)
		return s
	})
	if err != nil {
		return err
	}
	if midway {
		a.plan, a.problem = plan, nil
		a.goTo(a.clock)
	} else {
		a.adopt(plan)
	}
	return nil
}

// rateInForce returns a run's rate at the moment wanted, if a change on the way has set it, or else 0.
func (a *App) rateInForce(run int) (rate float64) {
	latest, now := -1, a.plan.StepOf(run, a.moment())
	for step, changed := range edit.RateChanges(a.plan, run) {
		if latest < step && step <= now {
			latest, rate = step, changed
		}
	}
	return rate
}
