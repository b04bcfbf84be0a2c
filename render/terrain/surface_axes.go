package terrain

import (
	"math"

	"mlsgd/render"
	"mlsgd/render/plot"
)

// drawFloor draws the grid under a surface, with ticks and names along its two near edges.
func (k *camera) drawFloor(c render.Canvas, bounds render.Rect, t *render.Theme, x, y plot.Axis) {
	style := plot.Small(t)
	style.Align = render.Center
	for d, axis := range []plot.Axis{x, y} {
		at := func(along, across float64) render.Point {
			if d == 0 {
				return k.at(along, across, 0)
			}
			return k.at(across, along, 0)
		}
		near := 0.0
		if k.away[1-d] < 0 {
			near = 1
		}
		from, to := at(0, near), at(1, near)
		length := math.Hypot(to.X-from.X, to.Y-from.Y)
		c.Stroke([]render.Point{at(0, 1-near), at(1, 1-near)}, render.Stroke{Color: t.Grid, Width: 1})
		c.Stroke([]render.Point{from, to}, render.Stroke{Color: render.Fade(t.Muted, 0.6), Width: 1})
		if length < 5*t.TextSize {
			continue // seen end on
		}
		out := render.Point{X: (from.Y - to.Y) / length, Y: (to.X - from.X) / length}
		if middle := k.at(0.5, 0.5, 0); out.X*(from.X-middle.X)+out.Y*(from.Y-middle.Y+1e-3) < 0 {
			out = render.Point{X: -out.X, Y: -out.Y}
		}
		// label writes text clear of the edge, and returns how far out it reaches.
		label := func(text string, p render.Point, gap float64, style render.TextStyle) float64 {
			half := math.Abs(out.X)*render.TextWidth(text, style)/2 + math.Abs(out.Y)*style.Size/2
			writeWithin(c, bounds, text, render.Point{X: p.X + out.X*(gap+half), Y: p.Y + out.Y*(gap+half)}, style)
			return gap + 2*half
		}
		scale, reach := plot.Scale{Lo: axis.Lo, Hi: axis.Hi, To: length}, 0.0
		for _, tick := range scale.Ticks(4.4 * t.TextSize) {
			share := scale.Share(tick.Value)
			c.Stroke([]render.Point{at(share, 0), at(share, 1)}, render.Stroke{Color: t.Grid, Width: 1})
			// The near corner has room for one axis's label.
			if d == 0 || math.Abs(share-float64(farFirst(1, 2, k.away[d])))*length > t.TextSize {
				reach = max(reach, label(tick.Label, at(share, near), 5, style))
			}
		}
		name := style
		name.Color = t.Ink
		label(axis.Label, at(0.5, near), reach+3, name)
	}
}

// drawUpright draws the axis of f at the floor's leftmost corner.
func (s *surface) drawUpright(c render.Canvas, bounds render.Rect, t *render.Theme, name string) {
	if s.rise < 2*t.TextSize {
		return // seen from above
	}
	foot := s.at(0, 0, 0)
	for _, corner := range []render.Point{s.at(1, 0, 0), s.at(0, 1, 0), s.at(1, 1, 0)} {
		if corner.X < foot.X {
			foot = corner
		}
	}
	stroke, style := render.Stroke{Color: render.Fade(t.Muted, 0.6), Width: 1}, plot.Small(t)
	plot.Segment(c, foot.X, foot.Y, foot.X, foot.Y-s.rise, stroke)
	style.Align = render.Center
	for _, tick := range scaleTicks(s.heightScale, max(min(int(s.rise/(2*t.TextSize)), 6), 2)) {
		y := foot.Y - s.heightScale.Level(tick.Value)*s.rise
		plot.Segment(c, foot.X-4, y, foot.X, y, stroke)
		// The lowest label keeps clear of the floor's.
		at := render.Point{X: foot.X - 7 - render.TextWidth(tick.Label, style)/2, Y: min(y, foot.Y-style.Size/3)}
		writeWithin(c, bounds, tick.Label, at, style)
	}
	at := render.Point{X: foot.X - t.TextSize/2, Y: foot.Y - s.rise - 1.3*t.TextSize}
	if plot.Inset(bounds, 0, t.TextSize, 3*t.TextSize, t.TextSize).Contains(at) {
		c.Text(name, at, plot.Body(t))
	}
}

// writeWithin writes centred text unless it would stick out of bounds.
func writeWithin(c render.Canvas, bounds render.Rect, text string, at render.Point, style render.TextStyle) {
	w, h := render.TextWidth(text, style)/2, style.Size/2
	if bounds.Contains(render.Point{X: at.X - w, Y: at.Y - h}) && bounds.Contains(render.Point{X: at.X + w, Y: at.Y + h}) {
		c.Text(text, at, style)
	}
}
