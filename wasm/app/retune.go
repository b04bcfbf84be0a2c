package app

import (
	"strconv"
	"strings"

	"mlsgd/core/scene"
	"mlsgd/core/swarm"
)

// setRate changes a rate. In the middle of a run it holds from the step shown,
// so that the swarm goes on from where it is and a link still gives the same run.
func (a *App) setRate(key, value string) error {
	outright := func(p *scene.Plan) scene.Scene { return p.Scene.With(key, value) }
	moment := a.momentShown()
	if moment == 0 || value == "" {
		a.retuneFrom = 0
		return a.edit(key, outright)
	}
	checked, err := a.compile(outright(a.plan))
	if err != nil {
		return err
	}
	if a.gesture != key {
		a.retuneFrom = moment // a drag is one change, made where it began
	}
	s, retuned := a.plan.Scene, map[int]string{}
	for i, run := range a.plan.Runs {
		step := a.plan.StepOf(i, a.retuneFrom)
		if (key == "rate" || key == scene.KeyOf(i, "rate")) && run.Uses("rate") && step < run.Steps() && a.retuneFrom > 0 {
			rate := checked.Runs[i].Rate
			s, retuned[i] = s.With(a.runKey(i, "retune"), changedFrom(run, step, rate)), scene.Format(rate)
		}
	}
	plan, err := a.compile(s)
	if len(retuned) == 0 || err != nil {
		// The run is over or takes no changes on the way, so it starts anew.
		a.retuneFrom = 0
		return a.edit(key, func(p *scene.Plan) scene.Scene {
			return outright(p).With(strings.TrimSuffix(key, "rate")+"retune", "")
		})
	}
	for run, rate := range a.retuned {
		if retuned[run] == "" {
			retuned[run] = rate
		}
	}
	a.remember(key)
	a.plan, a.retuned, a.problem = plan, retuned, nil
	a.goTo(a.clock)
	return nil
}

// changedFrom returns the value of retune with a last change at a step.
func changedFrom(run *swarm.Run, step int, rate float64) string {
	var pairs []string
	for _, change := range run.RateChanges {
		if change.Step < step {
			pairs = append(pairs, strconv.Itoa(change.Step)+":"+scene.Format(change.Rate))
		}
	}
	return strings.Join(append(pairs, strconv.Itoa(step)+":"+scene.Format(rate)), ",")
}

// folded returns the scene with the rates given on the way in force from the start.
func (a *App) folded() scene.Scene {
	s := a.plan.Scene
	for run, rate := range a.retuned {
		s = s.With(a.runKey(run, "retune"), "").With(a.runKey(run, "rate"), rate)
	}
	return s
}

// rateInForce returns the focused run's rate at the moment wanted, if a change
// on the way has set it, or else 0.
func (a *App) rateInForce() (rate float64) {
	focus := a.plan.View.Run
	step := a.plan.StepOf(focus, a.moment())
	for _, change := range a.plan.Runs[focus].RateChanges {
		if change.Step <= step {
			rate = change.Rate
		}
	}
	return rate
}

// runKey is the key of one run's setting: the plain one where it is the only run.
func (a *App) runKey(run int, name string) string {
	if len(a.plan.Runs) == 1 {
		return name
	}
	return scene.KeyOf(run, name)
}
