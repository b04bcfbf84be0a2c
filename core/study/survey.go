package study

import (
	"slices"

	"mlsgd/core/jobs"
	"mlsgd/core/landscape"
	"mlsgd/core/scene"
)

// WatershedJob is the job that finds the Watershed of f itself, by which a basin map names its minima.
type WatershedJob struct {
	Lattice
	Slice [2]int
}

// WatershedJobOf covers a plan's box and window, with a margin for particles that end just outside.
func WatershedJobOf(plan *scene.Plan) WatershedJob {
	s := WatershedJob{Lattice{slices.Clone(plan.View.Window), 255}, plan.View.Slice}
	if len(s.Window) == 1 {
		s.Side = 4097
	}
	for d, r := range s.Window {
		box := plan.Runs[0].Box[s.Slice[d]]
		lo, hi := min(r.Lo, box.Lo), max(r.Hi, box.Hi)
		s.Window[d] = landscape.Range{Lo: lo - (hi-lo)/10, Hi: hi + (hi-lo)/10}
	}
	return s
}

// NeedWatershed needs the plan's WatershedJob.
func NeedWatershed(source jobs.Source, plan *scene.Plan) (w *Watershed, fresh bool, err error) {
	return jobs.Need[*Watershed](source, "watershed", WatershedJobOf(plan))
}

// LandscapeOnly marks the job as one that outlives a change of the runs.
func (WatershedJob) LandscapeOnly() {}

// Do finds the watershed.
func (s WatershedJob) Do(plan *scene.Plan) (any, error) {
	spec, err := planeOf(plan.Runs[0], s.Slice)
	if err != nil {
		return nil, err
	}
	spec.Window = s.Window
	field, err := heightGridOf(spec, s.Side)
	if err != nil {
		return nil, err
	}
	return field.watershed(), nil
}
