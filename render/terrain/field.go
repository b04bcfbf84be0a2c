// Package terrain draws a landscape with its swarm: as a map, as a curve in one
// dimension, as a lit surface, and beside the data that it is the loss of.
package terrain

import (
	"slices"

	"mlsgd/core/jobs"
	"mlsgd/core/numeric"
	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/view"
)

// field is a computed field with what drawing derives from it.
type field struct {
	*study.Field
	heat      *render.Heat
	shape     *shape
	sharpened bool // the sharp field has replaced this one, and so costs nothing more
}

// needField declares the need for a field, and returns the one to hand or nil.
func needField(f *view.Frame, slot string, job study.FieldJob) (_ *field, fresh bool, err error) {
	result, fresh, err := jobs.Need[*study.Field](f.Results, slot, job)
	if result == nil {
		return nil, fresh, err
	}
	if result.Cache == nil {
		result.Cache = &field{Field: result}
	}
	return result.Cache.(*field), fresh, err
}

// contourBands is how many bands the contours cut the levels into.
const contourBands = 20

// heatIn is the field as a heat map, the same one each time, as a canvas caches it by pointer.
func (f *field) heatIn(colors *render.ColorMap) *render.Heat {
	if f.heat == nil || f.heat.Map != colors {
		f.heat = &render.Heat{W: f.W, H: f.H, Levels: make([]float32, f.W*f.H), Contours: contourBands, Map: colors}
		for i := range f.heat.Levels {
			f.heat.Levels[i] = f.Level(i)
		}
	}
	return f.heat
}

// job describes the background's field but for its size. It is not ready until a slice's point is known.
func (g Background) job(f *view.Frame) (_ study.FieldJob, ready bool) {
	job := study.FieldJob{Sigma: g.Sigma, Window: g.Window, Slice: f.Plan.View.Slice, Compared: g.compared}
	if g.Sigma > 0 {
		run := f.Plan.Runs[g.Run]
		job.Kernel, job.Stretch = run.Kernel.Name, run.Stretch()
	}
	if g.plane != nil {
		job.Through, job.Directions, job.Stretch = g.plane.Origin, g.plane.Directions, nil
	} else if f.Plan.Landscape().Dim > 2 {
		job.Through = g.Through
		if job.Through == nil {
			job.Through = through(f)
		}
		if job.Through == nil {
			return job, false
		}
	}
	return job, true
}

// need returns the best field to hand, which may be nil or belong to an earlier
// request. On screen it needs a quick one, and the sharp one only at rest.
func (g Background) need(f *view.Frame, quick, sharp [2]int) (*field, error) {
	job, ready := g.job(f)
	if !ready {
		return nil, nil
	}
	job.Size = sharp
	if !f.Live || quick == sharp {
		only, _, err := needField(f, g.Slot+"/field", job)
		return only.suiting(job), err
	}
	rough := job
	rough.Size = quick
	first, fresh, err := needField(f, g.Slot+"/quick", rough)
	if !fresh || err != nil || g.passing || (f.Moving && !first.sharpened) {
		return first.suiting(job), err
	}
	second, fresh, err := needField(f, g.Slot+"/sharp", job)
	first.sharpened = fresh
	if !fresh {
		return first, nil
	}
	return second, err
}

// suiting is f, unless it is too stale to stand in for the job's answer.
func (f *field) suiting(job study.FieldJob) *field {
	if f == nil || len(f.Job.Window) != len(job.Window) || f.Job.Slice != job.Slice ||
		!slices.Equal(f.Job.Directions[0], job.Directions[0]) {
		return nil
	}
	return f
}

// samples is how many points suit a length in pixels, in coarse steps so that
// not every change of size makes a new field.
func samples(pixels, perPixel float64, most int) int {
	if !numeric.Finite(pixels * perPixel) {
		return most
	}
	return min(32*int(min(pixels*perPixel, 1e6)/32+1), most)
}
