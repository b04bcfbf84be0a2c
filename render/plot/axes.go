package plot

import (
	"math"

	"mlsgd/core/landscape"
	"mlsgd/core/numeric"
	"mlsgd/render"
)

// Axis describes one axis of a chart.
type Axis struct {
	Lo, Hi float64
	Log    bool
	Label  string
	Format func(float64) string // writes a tick; nil for plain numbers
	Ticks  []Tick               // nil for round values
	Hidden bool                 // no ticks, and no room for them
}

// Axes is a plotting rectangle with its scales, ticks and labels.
type Axes struct {
	Rect  render.Rect
	X, Y  Scale
	Theme *render.Theme
	x, y  Axis
}

const tickLength = 4

// NewAxes fits axes into area, leaving room for the ticks and labels.
func NewAxes(area render.Rect, theme *render.Theme, x, y Axis) *Axes {
	left, top, right, bottom := Margins(area, theme, x, y)
	return AxesAt(Inset(area, left, top, right, bottom), theme, x, y)
}

// AxesAt puts axes on exactly rect; the ticks and labels fall outside it.
func AxesAt(rect render.Rect, theme *render.Theme, x, y Axis) *Axes {
	a := &Axes{Rect: rect, Theme: theme, x: x, y: y,
		X: Scale{x.Lo, x.Hi, rect.X, rect.X + rect.W, x.Log},
		Y: Scale{y.Lo, y.Hi, rect.Y + rect.H, rect.Y, y.Log}}
	across, down := max(4*theme.TextSize, rect.W/14), max(2.7*theme.TextSize, rect.H/9)
	if math.Abs(rect.W/a.Y.Pixels(x.Hi-x.Lo)-1) < 1e-6 { // equal units take equal steps
		across = max(4*theme.TextSize, min(rect.W, rect.H)/9)
		down = across
	}
	a.y.Ticks = y.ticks(a.Y, down)
	for spacing := across; ; spacing *= 1.3 {
		a.x.Ticks = x.ticks(a.X, spacing)
		if x.Ticks != nil || !a.crowded() {
			return a
		}
		if spacing > rect.W {
			a.x.Ticks = a.x.Ticks[len(a.x.Ticks)/2:][:1]
			return a
		}
	}
}

// crowded reports whether two labels on the x axis would all but touch.
func (a *Axes) crowded() bool {
	room := widest(a.x.Ticks, a.Theme)*1.25 + a.Theme.TextSize/2
	for i := 1; i < len(a.x.Ticks); i++ {
		if a.X.At(a.x.Ticks[i].Value)-a.X.At(a.x.Ticks[i-1].Value) < room {
			return true
		}
	}
	return false
}

// Margins is the room that ticks and labels take on each side of area.
func Margins(area render.Rect, theme *render.Theme, x, y Axis) (left, top, right, bottom float64) {
	line := LineHeight(Small(theme))
	if !x.Hidden {
		bottom, right = tickLength+line, theme.TextSize/2
	}
	if x.Label != "" {
		bottom += line
	}
	if !y.Hidden {
		top = line / 2
		left = widest(AxesAt(Inset(area, 0, top, 0, bottom), theme, x, y).y.Ticks, theme) + tickLength + 3
	}
	if y.Label != "" {
		left += line + 2
	}
	return left, top, right, bottom
}

func (a Axis) ticks(s Scale, spacing float64) []Tick {
	if a.Hidden {
		return nil
	}
	if a.Ticks != nil {
		return a.Ticks
	}
	ticks := s.Ticks(spacing)
	if a.Format != nil {
		for i := range ticks {
			ticks[i].Label = a.Format(ticks[i].Value)
		}
	}
	return ticks
}

func widest(ticks []Tick, theme *render.Theme) float64 {
	width := 0.0
	for _, tick := range ticks {
		width = max(width, render.TextWidth(tick.Label, Small(theme)))
	}
	return width
}

// Point is the pixel of (x, y).
func (a *Axes) Point(x, y float64) render.Point { return render.Point{X: a.X.At(x), Y: a.Y.At(y)} }

// Cover is the pixels of a box of two ranges.
func (a *Axes) Cover(box landscape.Box) render.Rect {
	corner, opposite := a.Point(box[0].Lo, box[1].Hi), a.Point(box[0].Hi, box[1].Lo)
	return render.Rect{X: corner.X, Y: corner.Y, W: opposite.X - corner.X, H: opposite.Y - corner.Y}
}

// Draw draws quiet horizontal grid lines, a baseline, the ticks and the labels.
func (a *Axes) Draw(c render.Canvas) {
	r := a.Rect
	for _, tick := range a.y.Ticks {
		y := a.Y.At(tick.Value)
		Segment(c, r.X, y, r.X+r.W, y, render.Stroke{Color: a.Theme.Grid, Width: 1})
	}
	Segment(c, r.X, r.Y+r.H, r.X+r.W, r.Y+r.H, render.Stroke{Color: render.Fade(a.Theme.Muted, 0.6), Width: 1})
	a.label(c, false)
}

// DrawTicks draws the ticks and labels alone, for a rectangle filled by a picture.
func (a *Axes) DrawTicks(c render.Canvas) { a.label(c, true) }

func (a *Axes) label(c render.Canvas, markY bool) {
	r, style := a.Rect, Small(a.Theme)
	line, mark := LineHeight(style), render.Stroke{Color: render.Fade(a.Theme.Muted, 0.6), Width: 1}
	bottom := r.Y + r.H

	style.Align = render.Right
	for _, tick := range a.y.Ticks {
		y := a.Y.At(tick.Value)
		if markY {
			Segment(c, r.X-tickLength, y, r.X, y, mark)
		}
		c.Text(tick.Label, render.Point{X: r.X - tickLength - 3, Y: y}, style)
	}
	style.Align = render.Center
	for _, tick := range a.x.Ticks {
		x, half := a.X.At(tick.Value), render.TextWidth(tick.Label, style)/2
		Segment(c, x, bottom, x, bottom+tickLength, mark)
		// The labels at the ends lean inwards, to stay within the margins.
		x = max(r.X-a.Theme.TextSize/2+half, min(x, r.X+r.W+a.Theme.TextSize/2-half))
		c.Text(tick.Label, render.Point{X: x, Y: bottom + tickLength + line/2}, style)
	}

	style.Color = a.Theme.Ink
	if !a.x.Hidden {
		bottom += tickLength + line
	}
	if a.x.Label != "" {
		c.Text(render.Shorten(a.x.Label, style, r.W), render.Point{X: r.X + r.W/2, Y: bottom + line/2}, style)
	}
	if a.y.Label != "" {
		left := r.X - line/2 - 2
		if !a.y.Hidden {
			left -= widest(a.y.Ticks, a.Theme) + tickLength + 3
		}
		// A name of one letter reads better upright.
		style.Vertical = render.TextWidth(a.y.Label, style) > line
		c.Text(render.Shorten(a.y.Label, style, r.H), render.Point{X: left, Y: r.Y + r.H/2}, style)
	}
}

// Line draws the curve through (xs[i], ys[i]), cut to the rectangle and broken at NaN.
func (a *Axes) Line(c render.Canvas, xs, ys []float64, s render.Stroke) {
	points := make([]render.Point, len(xs))
	for i := range xs {
		points[i] = a.Point(xs[i], ys[i])
	}
	StrokeWithin(c, a.Rect, points, s)
}

// Band fills between lo and hi along xs, cut to the rectangle and broken at NaN.
func (a *Axes) Band(c render.Canvas, xs, lo, hi []float64, color render.Color) {
	var upper, lower []render.Point
	flush := func() {
		for i := len(lower) - 1; i >= 0; i-- {
			upper = append(upper, lower[i])
		}
		if len(upper) > 2 {
			c.Fill(upper, color)
		}
		upper, lower = nil, nil
	}
	for i, x := range xs {
		top, foot := a.Point(x, hi[i]), a.Point(x, lo[i])
		if !numeric.Finite(top.X + top.Y + foot.Y) {
			flush()
			continue
		}
		upper, lower = append(upper, Clamp(a.Rect, top)), append(lower, Clamp(a.Rect, foot))
	}
	flush()
}
