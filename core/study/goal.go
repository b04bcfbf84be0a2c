package study

import (
	"context"

	"mlsgd/core/goal"
	"mlsgd/core/scene"
)

// GoalJob searches for the global minimum of a landscape that does not know its own.
type GoalJob struct {
	Question goal.Question // the plan's, so that another question is another job
}

// LandscapeOnly marks the job as one that outlives a change of the runs.
func (GoalJob) LandscapeOnly() {}

// Do searches.
func (GoalJob) Do(plan *scene.Plan) (any, error) { return plan.Runs[0].Goal() }

// CauseJob finds why a run's particles do not arrive.
type CauseJob struct{ Run int }

// Do replays a few of them.
func (j CauseJob) Do(plan *scene.Plan) (any, error) {
	return plan.Runs[j.Run].Diagnose(context.Background())
}
