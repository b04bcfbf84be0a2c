package terrain

import (
	"math"
	"slices"

	"mlsgd/core/landscape"
	"mlsgd/core/swarm"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

func goalDot(t *render.Theme) render.Dot {
	return render.Dot{Shape: render.Star, Radius: 0.33 * t.TextSize, Fill: t.Paper, Edge: t.Ink}
}

func arrivalStroke(t *render.Theme) render.Stroke {
	return render.Stroke{Color: render.Fade(t.Ink, 0.85), Width: 0.65 * t.LineWidth}
}

// goalMark is the global minimum on a map or a curve. Its stars go under the particles and its
// rings over them, so that neither hides the other.
type goalMark struct {
	axes   *plot.Axes
	goal   swarm.Goal
	places []render.Point
	where  string        // the first minimiser's coordinates in the picture
	start  *render.Point // on a map, if all particles have one
}

func goalMarkOn(a *plot.Axes, f *view.Frame) goalMark {
	m, slice := goalMark{axes: a}, f.Plan.View.Slice
	m.goal, _ = goalOf(f)
	for _, x := range m.goal.Points {
		if len(x) > 1 {
			m.places = append(m.places, a.Point(x[slice[0]], x[slice[1]]))
			continue
		}
		at := a.Point(x[0], max(m.goal.Value, a.Y.Lo))
		at.Y += 0.75 * f.Theme.TextSize // under the curve, clear of the particles on it
		m.places = append(m.places, at)
	}
	if len(m.places) > 0 {
		m.where = placeOf(m.goal.Points[0], slice)
	}
	if x := f.Plan.Runs[0].Start; len(x) > 1 {
		m.start = new(a.Point(x[slice[0]], x[slice[1]]))
	}
	return m
}

// placeOf writes the coordinates of a point that the picture shows.
func placeOf(x []float64, slice [2]int) string {
	if len(x) == 1 {
		return plot.Number(x[0], 4)
	}
	return "(" + plot.Number(x[slice[0]], 4) + ", " + plot.Number(x[slice[1]], 4) + ")"
}

// MarkGoal marks the global minimum on a map, with the radius within which a particle has arrived,
// and names it if asked to.
func MarkGoal(c render.Canvas, a *plot.Axes, f *view.Frame, named bool) {
	m := goalMarkOn(a, f)
	c.Dots(m.places, goalDot(f.Theme))
	m.drawRings(c)
	if named {
		m.drawName(c)
	}
}

// veilOutside pales the ground beyond the box where only the box counts, as it may be lower than the star.
func (m goalMark) veilOutside(c render.Canvas, slice [2]int) {
	if m.goal.Within == nil {
		return
	}
	all := m.axes.Rect
	box := m.axes.Cover(landscape.Box{m.goal.Within[slice[0]], m.goal.Within[slice[1]]}).Intersect(all)
	if box.Empty() {
		box = render.Rect{X: all.X, Y: all.Y}
	}
	for _, strip := range []render.Rect{
		{X: all.X, Y: all.Y, W: box.X - all.X, H: all.H},
		{X: box.Right(), Y: all.Y, W: all.Right() - box.Right(), H: all.H},
		{X: box.X, Y: all.Y, W: box.W, H: box.Y - all.Y},
		{X: box.X, Y: box.Bottom(), W: box.W, H: all.Bottom() - box.Bottom()},
	} {
		if !strip.Empty() {
			c.Fill(strip.Corners(), render.Fade(m.axes.Theme.Paper, 0.6))
		}
	}
}

// drawRings draws the radius of arrival or, where that is no larger than the star, the star's outline.
func (m goalMark) drawRings(c render.Canvas) {
	a, t := m.axes, m.axes.Theme
	star := goalDot(t)
	rx, ry := a.X.Pixels(m.goal.Radius), a.Y.Pixels(m.goal.Radius)
	for _, at := range m.places {
		outline := plot.Ellipse(at, rx, ry)
		if min(rx, ry) < 1.5*star.Radius {
			outline = render.Closed(star.Shape.Outline(star.Radius + 0.5))
			for i, p := range outline {
				outline[i] = render.Point{X: at.X + p.X, Y: at.Y + p.Y}
			}
		}
		plot.StrokeWithin(c, a.Rect, outline, arrivalStroke(t))
	}
}

// drawName names the first minimiser in sight, if the map has room, or else points the way to one.
func (m goalMark) drawName(c render.Canvas) {
	a, t := m.axes, m.axes.Theme
	i := slices.IndexFunc(m.places, a.Rect.Contains)
	if i < 0 {
		m.drawPointer(c)
	} else if a.Rect.W >= 16*t.TextSize && a.Rect.H >= 10*t.TextSize {
		radius := max(min(a.X.Pixels(m.goal.Radius), a.Y.Pixels(m.goal.Radius)), t.TextSize/2)
		m.nameAt(c, m.places[i], radius)
	}
}

// name is that of a single minimiser.
func (m goalMark) name() string {
	m.goal.Points = nil
	return goalName(m.goal)
}

// drawPointer draws an arrow on the edge towards the first minimiser, and says where it is, if none is in sight.
func (m goalMark) drawPointer(c render.Canvas) {
	a, t := m.axes, m.axes.Theme
	if len(m.places) == 0 || slices.ContainsFunc(m.places, a.Rect.Contains) {
		return
	}
	target, margin := m.places[0], t.TextSize/2
	tip := plot.Clamp(plot.Inset(a.Rect, margin, margin, margin, margin), target)
	dx, dy := target.X-tip.X, target.Y-tip.Y
	shaft := 1.8 * t.TextSize / math.Hypot(dx, dy)
	tail := render.Point{X: tip.X - shaft*dx, Y: tip.Y - shaft*dy}
	plot.Arrow(c, tail, tip, render.Stroke{Color: t.Ink, Width: t.LineWidth})

	style := plot.Small(t)
	style.Color, style.Align = t.Ink, render.Center
	if dx > math.Abs(dy) {
		style.Align = render.Right
	} else if -dx > math.Abs(dy) {
		style.Align = render.Left
	} else {
		tail.Y -= math.Copysign(0.7*style.Size, dy)
	}
	text := plot.Longest(style, a.Rect.W-3*t.TextSize, m.name()+" at "+m.where, m.where)
	plot.Tag(c, a.Rect, t, text, tail, style)
}

// nameAt writes the name at the end of a line that points at a ring.
func (m goalMark) nameAt(c render.Canvas, at render.Point, radius float64) {
	bounds, t, name := m.axes.Rect, m.axes.Theme, m.name()
	style := plot.Small(t)
	style.Color = t.Ink
	if radius > 3*t.TextSize {
		radius = t.TextSize / 2 // the line crosses so wide a ring, and points at the star
	}
	radius /= math.Sqrt2
	reach, side, up := max(radius+t.TextSize, min(2.8*t.TextSize, bounds.H/8)), 1.0, -1.0
	if at.X+reach+0.8*render.TextWidth(name, style) > bounds.Right() {
		side, style.Align = -1, render.Right
	}
	if at.Y-reach-t.TextSize < bounds.Y {
		up = 1
	}
	if s := m.start; s != nil && side*(s.X-at.X) > 0 && up*(s.Y-at.Y) > 0 {
		return // the paths come from that side, and the legend has the name too
	}
	end := render.Point{X: at.X + side*reach, Y: at.Y + up*reach}
	plot.Segment(c, at.X+side*radius, at.Y+up*radius, end.X, end.Y,
		render.Stroke{Color: render.Fade(t.Ink, 0.7), Width: 0.45 * t.LineWidth})
	plot.Tag(c, bounds, t, name, render.Point{X: end.X - side, Y: end.Y + up*0.55*style.Size}, style)
}
