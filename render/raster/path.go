package raster

import (
	"image"
	"math"

	"mlsgd/render"
)

// Hairline is the width up to which lines have square ends. Round ones would not
// show but as beads where pieces meet, and trails have thousands.
const Hairline = 1.25

// Tracer prepares lines and polygons in device pixels. It reuses its buffers,
// so what it hands out lasts until its next call. The zero Tracer is ready.
type Tracer struct {
	// Exact keeps upright lines and rectangles where they are, for output that
	// has no pixels. Otherwise they move onto the pixel grid, to be sharp.
	Exact        bool
	points, work []render.Point
}

// Lines calls draw with each visible piece or dash of a line, and its width.
// A piece has two points or more, and no two in a row are the same.
func (t *Tracer) Lines(
	v Viewport, line []render.Point, s render.Stroke, draw func(piece []render.Point, width float64),
) {
	width := s.Width * v.Scale
	if !(width > 0) || s.Color.A == 0 || v.Bounds.Empty() {
		return
	}
	finish := func() {
		if len(t.points) > 1 {
			t.dash(s.Dash, v.Scale, t.sharpen(width), draw)
		}
		t.points = t.points[:0]
	}
	bounds := v.padded(width + 2)
	t.points = t.points[:0]
	var last render.Point
	joined, wasInside := false, false
	for _, p := range line {
		if !p.Finite() {
			finish()
			joined = false
			continue
		}
		p = v.place(p)
		inside := bounds.Contains(p)
		if joined && (!inside || !wasInside) {
			if from, to := crossing(last, p, bounds); from < to {
				t.points = extend(extend(t.points, between(last, p, from)), between(last, p, to))
			}
		}
		if inside {
			t.points = extend(t.points, p)
		} else {
			finish()
		}
		last, joined, wasInside = p, true, inside
	}
	finish()
}

// extend appends p unless it is too near the last point to show.
func extend(points []render.Point, p render.Point) []render.Point {
	if n := len(points); n > 0 {
		if dx, dy := p.X-points[n-1].X, p.Y-points[n-1].Y; dx*dx+dy*dy < 0.1 {
			return points
		}
	}
	return append(points, p)
}

// crossing is the stretch of a to b that lies in r, by Liang and Barsky's method.
func crossing(a, b render.Point, r render.Rect) (from, to float64) {
	to = 1
	for _, axis := range [2][4]float64{{a.X, b.X - a.X, r.X, r.Right()}, {a.Y, b.Y - a.Y, r.Y, r.Bottom()}} {
		start, step, lo, hi := axis[0], axis[1], axis[2], axis[3]
		if step != 0 {
			enter, leave := (lo-start)/step, (hi-start)/step
			from, to = max(from, min(enter, leave)), min(to, max(enter, leave))
		} else if start < lo || start > hi {
			return 0, 0
		}
	}
	return from, to
}

// upright reports whether every segment is horizontal or vertical, and a pixel long.
func upright(points []render.Point) bool {
	for i, p := range points[1:] {
		dx, dy := math.Abs(p.X-points[i].X), math.Abs(p.Y-points[i].Y)
		if (dx != 0 || dy < 1) && (dy != 0 || dx < 1) {
			return false
		}
	}
	return true
}

// sharpen moves an upright line onto whole pixels, and returns its width there.
func (t *Tracer) sharpen(width float64) float64 {
	if t.Exact || !upright(t.points) {
		return width
	}
	whole := max(1, math.Round(width))
	for i, p := range t.points {
		t.points[i] = render.Point{X: float64(nearest(p.X-whole/2)) + whole/2, Y: float64(nearest(p.Y-whole/2)) + whole/2}
	}
	if width < 1 {
		return width
	}
	return whole
}

func (t *Tracer) dash(pattern []float64, scale, width float64, draw func([]render.Point, float64)) {
	if len(pattern) == 0 {
		draw(t.points, width)
		return
	}
	length := func(i int) float64 { return max(0.5, pattern[i%len(pattern)]*scale) }
	index, left := 0, length(0)
	flush := func() {
		if index%2 == 0 && len(t.work) > 1 {
			draw(t.work, width)
		}
	}
	t.work = append(t.work[:0], t.points[0])
	for i, b := range t.points[1:] {
		a := t.points[i]
		whole, done := math.Hypot(b.X-a.X, b.Y-a.Y), 0.0
		for whole-done > left {
			done += left
			p := between(a, b, done/whole)
			t.work = extend(t.work, p)
			flush()
			index++
			t.work, left = append(t.work[:0], p), length(index)
		}
		t.work, left = extend(t.work, b), left-(whole-done)
	}
	flush()
}

// Polygon returns the visible part of a polygon, with no point repeated, or nil.
func (t *Tracer) Polygon(v Viewport, polygon []render.Point) []render.Point {
	bounds, inside := v.padded(2), true
	t.points = t.points[:0]
	for _, p := range polygon {
		if p.Finite() {
			p = v.place(p)
			t.points, inside = extend(t.points, p), inside && bounds.Contains(p)
		}
	}
	if !inside {
		t.keep(func(p render.Point) float64 { return p.X - bounds.X })
		t.keep(func(p render.Point) float64 { return p.Y - bounds.Y })
		t.keep(func(p render.Point) float64 { return bounds.Right() - p.X })
		t.keep(func(p render.Point) float64 { return bounds.Bottom() - p.Y })
	}
	for len(t.points) > 1 && t.points[0] == t.points[len(t.points)-1] {
		t.points = t.points[:len(t.points)-1]
	}
	if len(t.points) < 3 || v.Bounds.Empty() {
		return nil
	}
	if len(t.points) == 4 && !t.Exact && upright(append(t.points, t.points[0])) {
		for i, p := range t.points {
			t.points[i] = render.Point{X: float64(nearest(p.X)), Y: float64(nearest(p.Y))}
		}
	}
	return t.points
}

// keep cuts away the half-plane where depth is negative, as Sutherland and Hodgman do.
func (t *Tracer) keep(depth func(render.Point) float64) {
	kept := t.work[:0]
	for i, a := range t.points {
		b := t.points[(i+1)%len(t.points)]
		da, db := depth(a), depth(b)
		if da >= 0 {
			kept = extend(kept, a)
		}
		if (da >= 0) != (db >= 0) {
			kept = extend(kept, between(a, b, da/(da-db)))
		}
	}
	t.points, t.work = kept, t.points
}

// WholePixels returns the pixels of a Polygon, if it is an upright rectangle that cuts none.
func WholePixels(polygon []render.Point) (box image.Rectangle, is bool) {
	if len(polygon) != 4 || !upright(append(polygon[:4:4], polygon[0])) {
		return box, false
	}
	p, q := polygon[0], polygon[2]
	box = image.Rectangle{image.Pt(int(p.X), int(p.Y)), image.Pt(int(q.X), int(q.Y))}
	is = p == render.Point{X: float64(box.Min.X), Y: float64(box.Min.Y)} &&
		q == render.Point{X: float64(box.Max.X), Y: float64(box.Max.Y)}
	return box.Canon(), is && polygon[1] != polygon[3]
}
