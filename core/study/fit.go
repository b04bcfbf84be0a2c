package study

import (
	"mlsgd/core/fit"
	"mlsgd/core/jobs"
	"mlsgd/core/scene"
)

// FitJob judges the fit at a point.
type FitJob struct{ X []float64 }

// Fit is a FitJob's result. Table is nil if the fit is not finite.
type Fit struct{ Table *fit.Table }

func init() { jobs.Register(FitJob{}, &Fit{}) }

// LandscapeOnly marks the job as one that outlives a change of the runs.
func (FitJob) LandscapeOnly() {}

// Do makes the table.
func (j FitJob) Do(plan *scene.Plan) (any, error) {
	summary, err := fit.Summarise(plan.Landscape(), plan.Bounds(), j.X)
	if summary == nil {
		return &Fit{}, err
	}
	return &Fit{summary.Table()}, err
}
