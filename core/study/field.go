package study

import (
	"encoding/binary"
	"math"

	"mlsgd/core/landscape"
	"mlsgd/core/scene"
	"mlsgd/core/smoothing"
)

// FieldJob computes the smoothed landscape over a window, ready to be drawn.
type FieldJob struct {
	Kernel  string
	Sigma   float64
	Stretch []float64
	Window  landscape.Box
	Size    [2]int
	Slice   [2]int
	Through []float64
	// Directions span the plane through that point, if Slice does not.
	Directions [2][]float64
	// Compared asks for the scale of f itself, which every panel of the same window can share.
	Compared bool
}

// Field is a FieldJob's answer.
type Field struct {
	Job    FieldJob
	W, H   int
	Scale  ColorScale
	Apart  bool      // f's scale was asked for, but would have left this field all but flat
	Values []float64 // in one dimension
	Levels []byte    // in two: 16 bits each, from the top row down
	Rows   int       // of data that stood in for all of them; 0 if none were left out
	// Gap is a point well inside the region where f is undefined, if there is room for a label.
	Gap []float64

	// Cache is for whoever draws the field, to keep what it derives from it.
	Cache any
}

const (
	undefinedLevel = math.MaxUint16
	scaleSide      = 81   // of the grid that a shared scale is made from: odd, so that it has the window's centre
	leastShared    = 0.25 // of the colours that a field must span to share a scale
)

// LandscapeOnly marks the job as one that outlives a change of the runs.
func (FieldJob) LandscapeOnly() {}

// Do computes the field.
func (j FieldJob) Do(plan *scene.Plan) (any, error) {
	spec := smoothing.FieldSpec{
		Landscape: plan.Landscape(), Kernel: smoothing.KernelNamed(j.Kernel), Sigma: j.Sigma, Stretch: j.Stretch,
		Window: j.Window, Size: j.Size, Slice: j.Slice, Through: j.Through, Directions: j.Directions,
	}
	grid, err := smoothing.Field(spec)
	if err != nil {
		return nil, err
	}
	f := &Field{Job: j, W: grid.W, H: grid.H, Rows: grid.Rows, Gap: findGap(grid, j.Window)}
	if j.Compared {
		spec.Sigma, spec.Size = 0, [2]int{scaleSide, scaleSide}
		raw, err := smoothing.Field(spec)
		if err != nil {
			return nil, err
		}
		f.Scale = colorScaleOf(raw.Values)
		lo, hi := extent(grid.Values)
		f.Apart = j.Sigma > 0 && f.Scale.Level(hi)-f.Scale.Level(lo) < leastShared
	}
	if !j.Compared || f.Apart {
		f.Scale = colorScaleOf(grid.Values)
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
				level = uint16(f.Scale.Level(v)*(undefinedLevel-1) + 0.5)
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
			length++
			if !math.IsNaN(v) {
				length = 0
			}
			if score := float64(length) * (1 - math.Abs(height-0.5)/2); score > best {
				best, gap = score, append(gap[:0], Within(window[0], (float64(i)-float64(length-1)/2)/float64(g.W-1)))
				if len(window) > 1 {
					gap = append(gap, Within(window[1], height))
				}
			}
		}
	}
	return gap
}

// Level is the level of the i-th sample, or NaN.
func (f *Field) Level(i int) float32 {
	if level := binary.LittleEndian.Uint16(f.Levels[2*i:]); level != undefinedLevel {
		return float32(level) / (undefinedLevel - 1)
	}
	return float32(math.NaN())
}

// At is a one-dimensional field's value at x, or NaN outside its window.
func (f *Field) At(x float64) float64 {
	window := f.Job.Window[0]
	t := (x - window.Lo) / (window.Hi - window.Lo) * float64(f.W-1)
	if !(t >= 0 && t <= float64(f.W-1)) {
		return math.NaN()
	}
	i := min(int(t), f.W-2)
	return f.Values[i] + (t-float64(i))*(f.Values[i+1]-f.Values[i])
}
