package terrain

import (
	"strings"

	"mlsgd/core/jobs"
	"mlsgd/core/numeric"
	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// slopes declares the need for the background's derivatives at some points. The answer to hand may be
// nil, or of earlier points.
func (g Background) slopes(f *view.Frame, use string, points [][]float64, curvature bool) (*study.Slopes, error) {
	field, ready := g.job(f)
	if !ready || len(points) == 0 {
		return nil, nil
	}
	job := study.SlopeJob{Field: field, Points: points, Curvature: curvature}
	slopes, _, err := jobs.Need[*study.Slopes](f.Results, g.Slot+"/"+use, job)
	if err != nil || slopes == nil || slopes.Job.Field.Slice != field.Slice {
		return nil, err
	}
	return slopes, nil
}

// drawReadout gives x, f and ∇f under the pointer, if that is in a panel which shows this background.
func (g Background) drawReadout(c render.Canvas, bounds render.Rect, f *view.Frame, p view.Panel) {
	if f.Pointer == nil || f.Held != nil || !p.Rect.Contains(*f.Pointer) {
		return
	}
	t, l := f.Theme, f.Plan.Landscape()
	slopes, _ := g.slopes(f, "readout", [][]float64{p.Under(*f.Pointer)}, false)
	if slopes == nil {
		return
	}
	point, slope, sigma := slopes.Job.Points[0], slopes.At[0], slopes.Job.Field.Sigma
	var place []string
	for axis, x := range point {
		place = append(place, plot.Variable(l.Axes[f.Plan.View.Slice[axis]])+" = "+plot.Number(x, 10))
	}
	name := quantity(f, sigma)
	lines := []plot.Label{{Text: strings.Join(place, ", "), Color: t.Ink}}
	add := func(text string, color render.Color) { lines = append(lines, plot.Label{Text: text, Color: color}) }
	if numeric.Finite(slope.Value) {
		add(name+" = "+plot.Number(slope.Value, 4), t.Ink)
		add("∇"+name+" = "+tuple(slope.Gradient, 3), t.Ink)
	} else {
		add(name+" is undefined", t.Ink)
	}
	if sigma > 0 {
		add("smoothed with σ = "+plot.Number(sigma, 2), t.Muted)
	}
	if l.Dim > 2 {
		add("within the slice", t.Muted)
	}
	if p.Kind == view.Curve {
		drawTangent(c.Clip(p.Rect), t, p, point[0], slope)
	}
	plot.Readout(c, bounds, t, *f.Pointer, lines)
}

// drawTangent marks the point of a curve that is being read.
func drawTangent(c render.Canvas, t *render.Theme, p view.Panel, x float64, slope study.Slope) {
	at := render.Point{X: p.X.At(x), Y: p.Y.At(slope.Value)}
	along := direction(1/p.X.PerPixel(), -slope.Gradient[0]/p.Y.PerPixel())
	if !at.Finite() || !along.Finite() {
		return
	}
	reach := 2 * t.TextSize
	tangent := []render.Point{moved(at, along, -reach), moved(at, along, reach)}
	c.Stroke(tangent, render.Stroke{Color: t.Accent, Width: 0.8 * t.LineWidth})
	plot.Mark(c, at, render.Dot{Radius: 0.25 * t.TextSize, Fill: t.Accent, Edge: t.Paper})
}

// tuple writes one number plainly, and several in brackets.
func tuple(numbers []float64, digits int) string {
	var texts []string
	for _, x := range numbers {
		texts = append(texts, plot.Number(x, digits))
	}
	if len(texts) == 1 {
		return texts[0]
	}
	return "(" + strings.Join(texts, ", ") + ")"
}
