package study

import "mlsgd/core/scene"

// GoalJob searches for the global minimum of a landscape that does not know its own.
type GoalJob struct{ Run int }

// LandscapeOnly marks the job as one that outlives a change of the runs.
func (GoalJob) LandscapeOnly() {}

// Do searches.
func (j GoalJob) Do(plan *scene.Plan) (any, error) { return plan.Runs[j.Run].Goal() }
