package terrain

import (
	"math"
	"slices"

	"mlsgd/core/goal"
	"mlsgd/core/jobs"
	"mlsgd/core/study"
	"mlsgd/core/swarm"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// searchedGoal returns the global minimum. It has no points before the first search ends,
// or if that failed, which the runs themselves report.
func searchedGoal(f *view.Frame) (g swarm.Goal, settled bool) {
	r := f.Plan.Runs[0]
	if known, ok := goal.Known(r.Landscape, r.Box, r.Question); ok {
		return known, true
	}
	g, fresh, err := jobs.Need[swarm.Goal](f.Results, "terrain/goal", study.GoalJob{Question: r.Question})
	if err != nil || (len(g.Points) > 0 && len(g.Points[0]) != r.Landscape.Dim) {
		return swarm.Goal{}, fresh
	}
	// As a slider changes the landscape, the last answer stands in for the next.
	return g, fresh || len(g.Points) > 0
}

// IsKeptInBox reports whether the search has found that f falls without end, and a run is bounded for that reason.
func IsKeptInBox(f *view.Frame) bool {
	if !slices.ContainsFunc(f.Plan.Runs, func(r *swarm.Run) bool { return r.BoundedIfEndless }) {
		return false
	}
	g, _ := searchedGoal(f)
	return g.Within != nil
}

// goalOf is the goal to mark, which is a particle's place if that is clearly lower than what the search found.
func goalOf(f *view.Frame) (goal swarm.Goal, settled bool) {
	goal, settled = searchedGoal(f)
	for run := range f.Plan.Runs {
		if tally := f.Snapshot(run).Tally; tally.Depth > 0 && tally.Best.F < goal.Value {
			goal.Points, goal.Value, goal.Known = [][]float64{tally.Best.X}, tally.Best.F, false
		}
	}
	return goal, settled
}

// through is the point that slices pass through: the global minimum, or
// failing that the box's centre. It is nil until that is settled.
func through(f *view.Frame) []float64 {
	if isNetwork(f.Plan) { // whose loss is flat through the centre, where every weight is 0
		return study.Picked(f.Plan).Start
	}
	goal, settled := searchedGoal(f)
	if len(goal.Points) > 0 {
		return goal.Points[0]
	}
	var centre []float64
	if settled {
		for _, r := range f.Plan.Runs[0].Box {
			centre = append(centre, study.Within(r, 0.5))
		}
	}
	return centre
}

// Arrival says what a particle must reach, unless that is a minimum.
func Arrival(f *view.Frame) string {
	goal, _ := searchedGoal(f)
	return goal.Stated(f.Plan.Landscape())
}

// lowestValue follows the name of f in a legend. It spares the reader the digits of a rounding error.
func lowestValue(goal swarm.Goal) string {
	const rounding = 1e-12
	if size := math.Abs(goal.Value); size > 0 && size < min(goal.Slack, rounding) {
		return " ≈ 0"
	}
	return " = " + plot.Number(goal.Value, 4)
}

func goalName(goal swarm.Goal) string {
	switch {
	case goal.Within != nil && !goal.Known:
		return "best found in the box"
	case !goal.Known:
		return "best found"
	case len(goal.Points) > 1:
		return "global minima"
	}
	return "global minimum"
}
