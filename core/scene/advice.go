package scene

import "mlsgd/core/goal"

// NeedsAdvice reports whether so few of a run's particles arrived, or so many diverged, that the user will ask why.
func NeedsAdvice(share float64, diverged, particles int) bool {
	return share < 0.1 || 2*diverged > particles
}

// Advice says what kept a run's particles from arriving, and what may help. Both are empty for goal.NoCause.
func (p *Plan) Advice(run int, cause goal.Cause) (what, remedy string) {
	r := p.Runs[run]
	either := func(key, with, without string) string {
		if r.Uses(key) {
			return with
		}
		return without
	}
	switch cause {
	case goal.NoMinimum:
		if r.Question.Domain != goal.Everywhere { // the box has been searched
			return "no minimum was found", "below sets a value to reach"
		}
		return "no minimum was found", "bounded=true seeks one in the box, and below sets a value to reach"
	case goal.BlowUp:
		return "f blew up",
			either("rate", "a lower rate keeps the steps stable", "bounded=true keeps particles in the box")
	case goal.Undefined:
		return "particles came to where f is undefined", "bounded=true keeps them in a box on which it is defined"
	case goal.LeftBox:
		return "particles followed f out of the box", "bounded=true keeps them in it"
	case goal.TooFewSteps:
		return "f was still falling", either("budget", "a larger budget goes further", "more steps go further")
	case goal.LocalMinimum:
		if r.Name == "" { // a typed rule may be meant to rest elsewhere, as projected descent is
			return "the rule comes to rest away from the minimum of f",
				"if it is meant to, below says what counts as arrived"
		}
		return "particles are stuck in local minima or on level ground",
			either("budget", "a larger budget searches more", "a wider sigma, or sigma=auto, may let them out")
	case goal.NoiseFloor:
		return "the gradient's noise keeps particles from settling",
			either("rate", "a lower or decaying rate, or a larger batch or more samples, quiets it",
				"a larger batch quiets it")
	case goal.Oscillation:
		return "the steps overshoot the minimum", "a lower or decaying rate lets them settle"
	case goal.Underfit:
		return "the networks stop improving short of the goal",
			"wider hidden layers may fit the rows better, and accuracy or below sets another goal"
	case goal.Smoothed:
		return "particles rest at the minimum of the smoothed landscape", "a last layer with sigma 0 finishes the way"
	}
	return "", ""
}
