package insight

import (
	"math"

	"mlsgd/core/optim"
	"mlsgd/core/scene"
	"mlsgd/render"
)

// height is the height that suits a view with notes. On a narrow screen it stacks so many pictures
// and so many text sizes of other things.
func height(plan *scene.Plan, width float64, pictures int, text float64) float64 {
	size := render.ThemeNamed(plan.View.Theme).TextSize
	if width >= stackedBelow*size {
		return math.Round(min(0.2*width+30*size, 54*size))
	}
	return math.Round(float64(pictures)*min(width, 26*size) + text*size)
}

// StepHeight is the height that suits Step at a width.
func StepHeight(plan *scene.Plan, width float64) float64 {
	run, text := plan.Runs[plan.View.Run], 27.0
	if r := optim.RuleOf(run.Optimizer); r != nil {
		// A statement takes a line, and brings about two names that take one each.
		text += 3.6 * float64(len(r.Statements))
	}
	return height(plan, width, mostPictures(run), text)
}

// ContinuationHeight is the height that suits Continuation at a width.
func ContinuationHeight(plan *scene.Plan, width float64) float64 {
	return height(plan, width, 1+min(plan.Landscape().Dim, 2), 14)
}

// ChartHeight is the height that suits Chart at a width.
func ChartHeight(plan *scene.Plan, width float64) float64 {
	if plan.View.Chart == "curves" && plan.Landscape().Data.LossFunction.Classifies {
		return height(plan, width, 2, 2*float64(len(plan.Runs)))
	}
	return height(plan, width, 1, 9+2.5*float64(len(plan.Runs)))
}

// TheoryHeight is the height that suits Theory at a width.
func TheoryHeight(plan *scene.Plan, width float64) float64 {
	if theory := plan.View.Theory; theory == "variance" || theory == "sgd" {
		return height(plan, width, 2, 29)
	}
	return height(plan, width, 1, 22+3*float64(len(plan.Runs)))
}

// BasinsHeight is the height that suits Basins at a width.
func BasinsHeight(plan *scene.Plan, width float64) float64 {
	runs := float64(len(plan.Runs))
	if plan.Landscape().Dim == 1 {
		return height(plan, width, 0, 22+8*runs)
	}
	side := width/render.ThemeNamed(plan.View.Theme).TextSize - 1 // each map is as wide as the screen
	return height(plan, width, 0, 9+runs*side)
}
