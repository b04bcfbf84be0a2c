package terrain

import (
	"math"
	"slices"

	"mlsgd/core/study"
	"mlsgd/core/swarm"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

func curveStroke(t *render.Theme) render.Stroke {
	return render.Stroke{Color: t.Ink, Width: 0.85 * t.LineWidth}
}

// rawStroke is the line of f where its smoothing is drawn over it.
func rawStroke(t *render.Theme) render.Stroke {
	return render.Stroke{Color: render.Fade(t.Muted, 0.55), Width: 0.6 * t.LineWidth}
}

func arrivalShade(t *render.Theme) render.Color { return render.Fade(t.Muted, 0.2) }

// drawCurves draws a one-dimensional landscape and its smoothing in area. It
// returns the curve in force, which is nil until there is one. Above a
// histogram, the x axis is left to that.
func (g Background) drawCurves(
	c render.Canvas, area render.Rect, f *view.Frame, aboveHistogram bool,
) (*plot.Axes, *field) {
	quick, sharp := [2]int{samples(area.W, 0.8, 384)}, [2]int{samples(area.W, 1+f.Scale, 2048)}
	plain := g
	plain.Slot, plain.Sigma, plain.passing = g.Slot+"/raw", 0, false
	raw, err := plain.need(f, quick, sharp)
	curve := raw
	if g.Sigma > 0 && err == nil {
		var smooth *field
		smooth, err = g.need(f, quick, sharp)
		if smooth != nil {
			curve = smooth
		}
	}

	x := plot.Axis{Lo: g.Window[0].Lo, Hi: g.Window[0].Hi, Label: plot.Variable(f.Plan.Landscape().Axes[0])}
	y := plot.Axis{Hi: 1, Label: quantity(f, 0)}
	if raw != nil {
		// Both curves are in sight, and the axis stays still for as long as the raw one spans the other.
		lo, hi := min(raw.Scale.Lo, curve.Scale.Lo), max(raw.Scale.Hi, curve.Scale.Hi)
		foot := min(f.Theme.TextSize/area.H*1.9, 0.25)
		y.Lo, y.Hi = lo-foot*(hi-lo), hi+0.03*(hi-lo)
	}
	if aboveHistogram {
		x.Label, x.Hidden = "", true
	}
	left, top, _, bottom := plot.Margins(area, f.Theme, x, y)
	a := plot.AxesAt(plot.Inset(area, max(left, 4*f.Theme.TextSize), top, f.Theme.TextSize/2, bottom), f.Theme, x, y)
	if a.Rect.Empty() {
		return a, nil
	}
	a.Draw(c)
	if err != nil {
		plot.Notice(c, a.Rect, f.Theme, err.Error())
	}
	if raw == nil {
		return a, nil
	}
	shadeGaps(c, a, raw)
	if curve != raw {
		strokeCurve(c, a, raw, rawStroke(f.Theme))
	}
	strokeCurve(c, a, curve, curveStroke(f.Theme))
	return a, curve
}

func (f *field) x(i int) float64 { return study.Within(f.Job.Window[0], float64(i)/float64(f.W-1)) }

func strokeCurve(c render.Canvas, a *plot.Axes, curve *field, s render.Stroke) {
	line := make([]render.Point, 0, curve.W+8)
	for i, v := range curve.Values {
		if i > 0 && min(v, curve.Values[i-1]) < a.Y.Lo && max(v, curve.Values[i-1]) > a.Y.Hi {
			line = append(line, render.Break) // the two sides of a pole are not joined
		}
		line = append(line, a.Point(curve.x(i), v))
	}
	plot.StrokeWithin(c, a.Rect, line, s)
}

// shadeGaps greys the stretches where f is undefined.
func shadeGaps(c render.Canvas, a *plot.Axes, curve *field) {
	for i := 0; i < curve.W; i++ {
		first := i
		for i < curve.W && math.IsNaN(curve.Values[i]) {
			i++
		}
		if i > first {
			shadeBetween(c, a.Rect, a.X, curve.x(first), curve.x(i-1), render.Fade(a.Theme.Map.Hatch, 0.3))
		}
	}
	if curve.Gap != nil {
		labelGap(c, a.Rect, a.Theme, render.Point{X: a.X.At(curve.Gap[0]), Y: a.Rect.Center().Y})
	}
}

func shadeBetween(c render.Canvas, rect render.Rect, x plot.Scale, lo, hi float64, color render.Color) {
	band := render.Rect{X: x.At(lo), Y: rect.Y, W: max(x.At(hi)-x.At(lo), 1), H: rect.H}
	band = band.Intersect(rect)
	if !band.Empty() {
		c.Fill(band.Corners(), color)
	}
}

// curveProjector puts particles on a curve.
func curveProjector(a *plot.Axes, curve *field) projector {
	flat := mapProjector(a)
	var heights []float64
	return projector{
		rect: a.Rect,
		project: func(to []render.Point, xs, _ []float64) []render.Point {
			heights = heights[:0]
			for _, x := range xs {
				// One that has run up or down a pole stays in sight.
				heights = append(heights, max(a.Y.Lo, min(curve.At(x), a.Y.Hi)))
			}
			return flat.project(to, xs, heights)
		},
		edge: func(x, _ float64) render.Point { return flat.edge(x, a.Y.Hi) },
	}
}

func (g Background) drawCurvePanel(c render.Canvas, area render.Rect, f *view.Frame, runs []int) view.Panel {
	t := f.Theme
	many := f.Plan.Runs[0].Particles > fewParticles
	upper, lower := area, render.Rect{}
	if many {
		axis := 2*plot.LineHeight(plot.Small(t)) + 4
		upper, lower = plot.Above(area, 0.72*max(area.H-axis, 0)/max(area.H, 1), t.TextSize/3)
		lower.H = max(lower.H-axis, 0)
	}
	a, curve := g.drawCurves(c, upper, f, many)
	panel := view.Panel{Run: g.Run, Rect: a.Rect, X: a.X, Y: a.Y, Kind: view.Curve}
	if curve != nil {
		goal, _ := goalOf(f)
		if many {
			lower.X, lower.W = a.Rect.X, a.Rect.W
			drawHistogram(c, lower, f, runs, g, goal)
		} else {
			shadeArrival(c, a, goal)
		}
		inside := c.Clip(a.Rect.Inset(-t.TextSize / 3))
		projector := curveProjector(a, curve)
		projector.drawRuns(inside, f, runs)
		panel.Handles = projector.drawHandles(inside, f, g.Run, runs)
		mark := goalMarkOn(a, f)
		inside.Dots(mark.places, goalDot(t))
		if !slices.ContainsFunc(mark.goal.Points, func(x []float64) bool { return a.X.Contains(x[0]) }) {
			mark.drawPointer(inside)
		}
		noteField(c, a.Rect, f, curve)
		if f.Plan.View.Kind == "surface" {
			style := plot.Small(t)
			style.Align = render.Center
			why := plot.Longest(style, a.Rect.W-t.TextSize,
				"f has one coordinate, so its graph is this curve. A 3D surface needs two.", "3D needs two coordinates")
			plot.Tag(c, a.Rect.Inset(3), t, why, render.Point{X: a.Rect.Center().X, Y: a.Rect.Y}, style)
		}
	}
	return panel
}

func shadeArrival(c render.Canvas, a *plot.Axes, goal swarm.Goal) {
	for _, x := range goal.Points {
		shadeBetween(c, a.Rect, a.X, x[0]-goal.Radius, x[0]+goal.Radius, arrivalShade(a.Theme))
	}
}
