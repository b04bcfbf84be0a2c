package view

import (
	"strconv"

	"mlsgd/core/fit"
	"mlsgd/core/jobs"
	"mlsgd/core/study"
)

// BestFit is the table of a run's best particle. It is nil without data, while the run plays, and until it is ready.
func (f *Frame) BestFit(run int) *fit.Table {
	best := f.Snapshot(run).Tally.Best.X
	if f.Plan.Landscape().Data == nil || f.Playing || best == nil {
		return nil
	}
	result, fresh, err := jobs.Need[*study.Fit](f.Results, "fit/"+strconv.Itoa(run), study.FitJob{X: best})
	if err != nil || !fresh {
		return nil
	}
	return result.Table
}
