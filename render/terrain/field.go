// Package terrain draws a landscape with its swarm: as a map, as a curve in one
// dimension, as a lit surface, and beside the data that it is the loss of.
package terrain

import (
	"encoding/binary"
	"math"

	"mlsgd/core/jobs"
	"mlsgd/core/landscape"
	"mlsgd/core/scene"
	"mlsgd/core/smoothing"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

func init() { jobs.Register(fieldJob{}, &field{}) }

// fieldJob computes the smoothed landscape over a window, ready to be drawn.
type fieldJob struct {
	Kernel  string
	Sigma   float64
	Stretch []float64
	Window  landscape.Box
	Size    [2]int
	Slice   [2]int
	Through []float64
	// Compared asks for the tone of f itself, which every panel of the same window can share.
	Compared bool
}

// field is a fieldJob's answer.
type field struct {
	Job    fieldJob
	W, H   int
	Tone   tone
	Apart  bool      // f's tone was asked for, but would have left this field all but flat
	Values []float64 // in one dimension
	Levels []byte    // in two: 16 bits each, from the top row down
	Rows   int       // of data that stood in for all of them; 0 if none were left out
	// Gap is a point well inside the region where f is undefined, if there is room for a label.
	Gap []float64

	// Made from the above when first drawn.
	heat  *render.Heat
	shape *shape
	// sharpened is set once the sharp field has replaced this one, and so costs nothing more.
	sharpened bool
}

const (
	undefinedLevel = math.MaxUint16
	toneSide       = 81   // of the grid that a shared tone is made from: odd, so that it has the window's centre
	leastShared    = 0.25 // of the colours that a field must span to share a tone
)

// LandscapeOnly marks the job as one that outlives a change of the runs.
func (fieldJob) LandscapeOnly() {}

// Do computes the field.
func (j fieldJob) Do(plan *scene.Plan) (any, error) {
	spec := smoothing.FieldSpec{
		Landscape: plan.Landscape(), Kernel: smoothing.KernelNamed(j.Kernel), Sigma: j.Sigma, Stretch: j.Stretch,
		Window: j.Window, Size: j.Size, Slice: j.Slice, Through: j.Through,
	}
	grid, err := smoothing.Field(spec)
	if err != nil {
		return nil, err
	}
	f := &field{Job: j, W: grid.W, H: grid.H, Rows: grid.Rows, Gap: findGap(grid, j.Window)}
	if j.Compared {
		spec.Sigma, spec.Size = 0, [2]int{toneSide, toneSide}
		raw, err := smoothing.Field(spec)
		if err != nil {
			return nil, err
		}
		f.Tone = toneOf(raw.Values)
		lo, hi := plot.Extent(false, grid.Values)
		f.Apart = j.Sigma > 0 && f.Tone.level(hi)-f.Tone.level(lo) < leastShared
	}
	if !j.Compared || f.Apart {
		f.Tone = toneOf(grid.Values)
	}
	if len(j.Window) == 1 {
		f.Values = grid.Values
		return f, nil
	}
	f.Levels = make([]byte, 0, 2*len(grid.Values))
	for row := grid.H - 1; row >= 0; row-- {
		for _, v := range grid.Values[row*grid.W:][:grid.W] {
			level := uint16(undefinedLevel)
			if !math.IsNaN(v) {
				level = uint16(f.Tone.level(v)*(undefinedLevel-1) + 0.5)
			}
			f.Levels = binary.LittleEndian.AppendUint16(f.Levels, level)
		}
	}
	return f, nil
}

// findGap returns the middle of the widest undefined stretch of some rows, the
// middle ones preferred, or nil if there is none worth a label.
func findGap(g *smoothing.Grid, window landscape.Box) []float64 {
	var gap []float64
	best := float64(g.W) / 16
	for _, height := range []float64{0.5, 0.7, 0.3, 0.86, 0.14, 0.96, 0.04} {
		length := 0
		for i, v := range g.Values[int(height*float64(g.H))*g.W:][:g.W] {
			if length++; !math.IsNaN(v) {
				length = 0
			}
			if score := float64(length) * (1 - math.Abs(height-0.5)/2); score > best {
				best, gap = score, append(gap[:0], along(window[0], (float64(i)-float64(length-1)/2)/float64(g.W-1)))
				if len(window) > 1 {
					gap = append(gap, along(window[1], height))
				}
			}
		}
	}
	return gap
}

// along is the value a share of the way through a range.
func along(r landscape.Range, share float64) float64 { return r.Lo + share*(r.Hi-r.Lo) }

// level is the level of the i-th sample, or NaN.
func (f *field) level(i int) float32 {
	if level := binary.LittleEndian.Uint16(f.Levels[2*i:]); level != undefinedLevel {
		return float32(level) / (undefinedLevel - 1)
	}
	return float32(math.NaN())
}

// contourBands is how many bands the contours cut the levels into.
const contourBands = 20

// heatIn is the field as a heat map, the same one each time, as a canvas caches it by pointer.
func (f *field) heatIn(colors *render.ColorMap) *render.Heat {
	if f.heat == nil || f.heat.Map != colors {
		f.heat = &render.Heat{W: f.W, H: f.H, Levels: make([]float32, f.W*f.H), Contours: contourBands, Map: colors}
		for i := range f.heat.Levels {
			f.heat.Levels[i] = f.level(i)
		}
	}
	return f.heat
}

// at is a one-dimensional field's value at x, or NaN outside its window.
func (f *field) at(x float64) float64 {
	window := f.Job.Window[0]
	t := (x - window.Lo) / (window.Hi - window.Lo) * float64(f.W-1)
	if !(t >= 0 && t <= float64(f.W-1)) {
		return math.NaN()
	}
	i := min(int(t), f.W-2)
	return f.Values[i] + (t-float64(i))*(f.Values[i+1]-f.Values[i])
}

// ask returns the best field to hand, which may be nil or belong to an earlier
// request. On screen it asks for a quick one, and for the sharp one only at rest.
func (g Ground) ask(f *view.Frame, quick, sharp [2]int) (*field, error) {
	job := fieldJob{Sigma: g.Sigma, Window: g.Window, Size: sharp, Slice: f.Plan.View.Slice, Compared: g.compared}
	if g.Sigma > 0 {
		run := f.Plan.Runs[g.Run]
		job.Kernel, job.Stretch = run.Kernel.Name, run.Stretch()
	}
	if f.Plan.Landscape().Dim > 2 {
		if job.Through = g.Through; g.Through == nil {
			if job.Through = through(f); job.Through == nil {
				return nil, nil
			}
		}
	}
	if !f.Live || quick == sharp {
		only, _, err := jobs.Ask[*field](f.Jobs, g.Slot+"/field", job)
		return only.suiting(job), err
	}
	rough := job
	rough.Size = quick
	first, fresh, err := jobs.Ask[*field](f.Jobs, g.Slot+"/quick", rough)
	if !fresh || err != nil || g.passing || (f.Moving && !first.sharpened) {
		return first.suiting(job), err
	}
	second, fresh, err := jobs.Ask[*field](f.Jobs, g.Slot+"/sharp", job)
	if first.sharpened = fresh; !fresh {
		return first, nil
	}
	return second, err
}

// suiting is f, unless it is too stale to stand in for the job's answer.
func (f *field) suiting(job fieldJob) *field {
	if f == nil || len(f.Job.Window) != len(job.Window) || f.Job.Slice != job.Slice {
		return nil
	}
	return f
}

// samples is how many points suit a length in pixels, in coarse steps so that
// not every change of size makes a new field.
func samples(pixels, perPixel float64, most int) int {
	if !plot.Finite(pixels * perPixel) {
		return most
	}
	return min(32*int(min(pixels*perPixel, 1e6)/32+1), most)
}
