package study

import (
	"slices"

	"mlsgd/core/landscape"
	"mlsgd/core/scene"
	"mlsgd/core/smoothing"
)

// ScatterJob picks the rows to draw, once for each data set.
type ScatterJob struct{ Most int }

// Scatter is the rows to draw, and the extent of all rows.
type Scatter struct {
	LandscapeKey    string
	Rows            []int
	Feature, Target landscape.Range
}

// LandscapeOnly marks the job as one that outlives a change of the runs.
func (ScatterJob) LandscapeOnly() {}

// Do picks the rows.
func (j ScatterJob) Do(plan *scene.Plan) (any, error) {
	data := plan.Landscape().Data
	s := &Scatter{LandscapeKey: plan.LandscapeKey, Rows: smoothing.SpreadRows(data.Count, j.Most)}
	column := func(j int) []float64 {
		if data.Test == nil {
			return data.Table.Columns[j]
		}
		return slices.Concat(data.Table.Columns[j], data.Test.Table.Columns[j])
	}
	s.Feature.Lo, s.Feature.Hi = extent(column(data.Features[0]))
	s.Target.Lo, s.Target.Hi = extent(column(data.Target))
	return s, nil
}
