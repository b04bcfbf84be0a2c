package terrain

import (
	"math"

	"mlsgd/core/landscape"
	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// Background says which part of the landscape to draw, and how smooth.
type Background struct {
	Slot    string        // names this use among the frame's jobs
	Run     int           // whose kernel smooths
	Window  landscape.Box // one Range in one dimension, otherwise two
	Sigma   float64
	Through []float64 // beyond two dimensions, a point of the slice; nil for the global minimum

	passing  bool         // Sigma is on its way to another value, so a quick field will do
	plane    *study.Plane // takes the place of the slice, if it is set
	compared bool         // with other panels, whose colours should mean the same
}

// Backdrop draws the landscape alone with its axes, filling area: a map that
// shows at least the window, with equal units where they can be compared, or in
// one dimension the raw and smoothed curves.
func Backdrop(c render.Canvas, area render.Rect, f *view.Frame, g Background) *plot.Axes {
	if len(g.Window) == 1 {
		a, _ := g.drawCurves(c, area, f, false)
		return a
	}
	left, top, right, bottom := g.margins(f, area)
	rect := plot.Inset(area, left, top, right, bottom)
	x, y := g.covering(f, rect).axes(f)
	a := plot.AxesAt(rect, f.Theme, x, y)
	g.drawMap(c, a, f)
	return a
}

// axes describes the window's two axes.
func (g Background) axes(f *view.Frame) (x, y plot.Axis) {
	names, slice := f.Plan.Landscape().Axes, f.Plan.View.Slice
	return plot.Axis{Lo: g.Window[0].Lo, Hi: g.Window[0].Hi, Label: plot.Variable(names[slice[0]])},
		plot.Axis{Lo: g.Window[1].Lo, Hi: g.Window[1].Hi, Label: plot.Variable(names[slice[1]])}
}

// margins is the room for a map's ticks and labels. It depends on the window's
// magnitude and not on the ticks in sight, so that a map keeps still as it is panned.
func (g Background) margins(f *view.Frame, area render.Rect) (left, top, right, bottom float64) {
	x, y := g.axes(f)
	span := y.Hi - y.Lo
	y.Lo = -max(math.Abs(y.Lo), math.Abs(y.Hi)) - span/2
	y.Hi = y.Lo + span
	if ratio := g.proportion(f); ratio > 0 {
		area.H = min(area.H, area.W/ratio)
	}
	left, top, right, bottom = plot.Margins(area, f.Theme, x, y)
	if area.W > 40*f.Theme.TextSize {
		left = max(left, 4.6*f.Theme.TextSize) // room for a zoom to add a digit or two
	}
	return left, top, right, bottom
}

// proportion is the window's width over its height when drawn with equal
// units, or 0 where its coordinates cannot be compared and may be stretched.
func (g Background) proportion(f *view.Frame) float64 {
	ratio := (g.Window[0].Hi - g.Window[0].Lo) / (g.Window[1].Hi - g.Window[1].Lo)
	if data := f.Plan.Landscape().Data; (data != nil && !data.Linear) || !(ratio > 0.2 && ratio < 5) {
		return 0
	}
	return ratio
}

// covering widens the window about its centre to the shape of rect.
func (g Background) covering(f *view.Frame, rect render.Rect) Background {
	if ratio := g.proportion(f); ratio > 0 && !rect.Empty() {
		stretch := rect.W / rect.H / ratio
		g.Window = landscape.Box{widened(g.Window[0], stretch), widened(g.Window[1], 1/stretch)}
	}
	return g
}

// widened is r made so many times as long about its centre, but never shorter.
func widened(r landscape.Range, times float64) landscape.Range {
	lo, hi := plot.Pad(r.Lo, r.Hi, max(times-1, 0)/2)
	return landscape.Range{Lo: lo, Hi: hi}
}

// drawMap fills axes with the field, and puts ticks and labels around it. The field is nil until there is one.
func (g Background) drawMap(c render.Canvas, a *plot.Axes, f *view.Frame) *field {
	rect := a.Rect
	if rect.Empty() {
		return nil
	}
	g.Window = landscape.Box{{Lo: a.X.Lo, Hi: a.X.Hi}, {Lo: a.Y.Lo, Hi: a.Y.Hi}}
	a.DrawTicks(c)

	// Each level has about so many points in all, whatever the map's shape.
	side := math.Sqrt(rect.W * rect.H)
	size := func(points float64) [2]int {
		return [2]int{samples(rect.W, points/side, 1024), samples(rect.H, points/side, 1024)}
	}
	sharp := min(side*(0.35+0.2*f.Scale), 400)
	if g.Sigma > 0 {
		sharp = min(sharp, 250) // it costs more, and has less detail
	}
	field, err := g.need(f, size(min(sharp, 90)), size(sharp))
	if field == nil {
		c.Fill(rect.Corners(), f.Theme.Map.At(0.3))
	} else {
		// A field for another window is drawn where it belongs, until this window's arrives.
		place := a.Cover(field.Job.Window)
		if seen := place.Intersect(rect); seen.W < rect.W-0.5 || seen.H < rect.H-0.5 {
			c.Fill(rect.Corners(), f.Theme.Map.At(0.8))
		}
		c.Clip(rect).Heat(place, field.heatIn(f.Theme.Map))
		if field.Gap != nil {
			labelGap(c, rect, f.Theme, a.Point(field.Gap[0], field.Gap[1]))
		}
	}
	if err != nil {
		plot.Notice(c, rect, f.Theme, err.Error())
	}
	return field
}

func labelGap(c render.Canvas, bounds render.Rect, t *render.Theme, at render.Point) {
	style := plot.Small(t)
	style.Align = render.Center
	if bounds.Contains(at) {
		plot.Tag(c, bounds.Inset(3), t, "f is undefined here", at, style)
	}
}

// quantity names what a field at σ shows.
func quantity(f *view.Frame, sigma float64) string {
	name := "f"
	if f.Plan.Landscape().Data != nil {
		name = "loss"
	}
	if sigma > 0 {
		return name + "_σ"
	}
	return name
}
