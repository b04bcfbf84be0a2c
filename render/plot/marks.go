package plot

import (
	"math"

	"mlsgd/core/numeric"
	"mlsgd/render"
)

// Segment draws a straight line.
func Segment(c render.Canvas, x0, y0, x1, y1 float64, s render.Stroke) {
	c.Stroke([]render.Point{{X: x0, Y: y0}, {X: x1, Y: y1}}, s)
}

// Mark draws one dot.
func Mark(c render.Canvas, at render.Point, d render.Dot) { c.Dots([]render.Point{at}, d) }

// Ellipse is the closed line around centre with the given radii.
func Ellipse(centre render.Point, rx, ry float64) []render.Point {
	sides := int(min(16+max(rx, ry, 0), 96))
	points := make([]render.Point, sides+1)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i%sides) / float64(sides))
		points[i] = render.Point{X: centre.X + rx*cos, Y: centre.Y + ry*sin}
	}
	return points
}

// Arrow draws a line with a head whose tip is at to. It draws nothing shorter than a pixel.
func Arrow(c render.Canvas, from, to render.Point, s render.Stroke) {
	length := math.Hypot(to.X-from.X, to.Y-from.Y)
	if !numeric.Finite(length) || length < 1 {
		return
	}
	dx, dy := (to.X-from.X)/length, (to.Y-from.Y)/length
	head := min(4+2.5*s.Width, 0.7*length)
	base, half := render.Point{X: to.X - head*dx, Y: to.Y - head*dy}, 0.42*head
	c.Stroke([]render.Point{from, base}, s)
	c.Fill([]render.Point{to, {X: base.X - half*dy, Y: base.Y + half*dx},
		{X: base.X + half*dy, Y: base.Y - half*dx}}, s.Color)
}

// StrokeWithin draws the parts of a line that lie in r, breaking it at NaN.
func StrokeWithin(c render.Canvas, r render.Rect, line []render.Point, s render.Stroke) {
	pieces := make([]render.Point, 0, len(line)+1)
	for i := 1; i < len(line); i++ {
		from, to, seen := cut(r, line[i-1], line[i])
		switch {
		case !seen:
		case len(pieces) == 0:
			pieces = append(pieces, from, to)
		case pieces[len(pieces)-1] == from:
			pieces = append(pieces, to)
		default:
			pieces = append(pieces, render.Break, from, to)
		}
	}
	if len(pieces) > 0 {
		c.Stroke(pieces, s)
	}
}

// cut is the part of the segment ab that lies in r, by Liang and Barsky's method.
func cut(r render.Rect, a, b render.Point) (from, to render.Point, seen bool) {
	if r.Contains(a) && r.Contains(b) {
		return a, b, true
	}
	dx, dy := b.X-a.X, b.Y-a.Y
	enter, leave := 0.0, 1.0
	for _, edge := range [4][2]float64{{-dx, a.X - r.X}, {dx, r.X + r.W - a.X}, {-dy, a.Y - r.Y}, {dy, r.Y + r.H - a.Y}} {
		switch towards, room := edge[0], edge[1]; {
		case towards < 0:
			enter = max(enter, room/towards)
		case towards > 0:
			leave = min(leave, room/towards)
		case room < 0:
			return a, b, false
		}
	}
	from, to = render.Point{X: a.X + enter*dx, Y: a.Y + enter*dy}, b
	if leave < 1 {
		to = render.Point{X: a.X + leave*dx, Y: a.Y + leave*dy}
	}
	return from, to, enter < leave && numeric.Finite(dx+dy)
}
