package terrain

import (
	"slices"
	"sync"

	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// projection appends a pixel for each point (xs[i], ys[i]) of the slice that is
// in view, or render.Break where the point is hidden. In one dimension ys is xs.
type projection func(to []render.Point, xs, ys []float64) []render.Point

// projector draws a swarm on a map, a curve or a surface.
type projector struct {
	rect    render.Rect
	project projection
	// projectHidden places hidden points too. It is nil where nothing can be hidden.
	projectHidden projection
	crowds        bool                            // show how many particles share a place
	stars         []render.Point                  // go over the crowds' discs and under the particles
	edge          func(x, y float64) render.Point // where to show a particle that diverged at (x, y)
}

// mapProjector projects onto linear axes.
func mapProjector(a *plot.Axes) projector {
	sx, sy := a.Rect.W/(a.X.Hi-a.X.Lo), -a.Rect.H/(a.Y.Hi-a.Y.Lo)
	return projector{
		rect: a.Rect, crowds: true,
		project: func(to []render.Point, xs, ys []float64) []render.Point {
			x0, y0, left, bottom := a.X.Lo, a.Y.Lo, a.X.From, a.Y.From
			to, added := extend(to, len(xs))
			ys = ys[:len(xs)]
			for i, x := range xs {
				added[i] = render.Point{X: left + (x-x0)*sx, Y: bottom + (ys[i]-y0)*sy}
			}
			return to
		},
		edge: func(x, y float64) render.Point { return plot.Clamp(a.Rect.Inset(4), a.Point(x, y)) },
	}
}

// extend lengthens points by n, and returns the new part too.
func extend(points []render.Point, n int) (all, added []render.Point) {
	all = slices.Grow(points, n)[:len(points)+n]
	return all, all[len(points):]
}

// scratch holds buffers from one frame to the next.
type scratch struct {
	points, line []render.Point
	xs, ys       []float64
	mesh         []render.Vertex
	corners      []render.Vertex
	counts       []crowdCount
	shadow       []float32
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// drawRuns draws everything that moves, in layers so that no run's trails hide another's particles.
func (s projector) drawRuns(c render.Canvas, f *view.Frame, runs []int) {
	for _, draw := range []func(render.Canvas, *view.Frame, int){s.drawTrails, s.drawSwarm, s.drawShapes,
		s.drawPaths, s.drawChosen} {
		for _, run := range runs {
			draw(c, f, run)
		}
	}
}
