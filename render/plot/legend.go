package plot

import "mlsgd/render"

// Key is one entry of a legend: a line, a dot or both, and what they stand for.
type Key struct {
	Text   string
	Stroke render.Stroke // no line if its width is 0
	Dot    render.Dot    // no dot if its radius is 0
}

// lead is the room that the key's sample takes before its text, of which gap is blank.
func (k Key) lead(t *render.Theme) (lead, gap float64) {
	size := Small(t).Size
	switch {
	case k.Stroke.Width > 0:
		return 2.1 * size, 0.4 * size
	case k.Dot.Radius > 0:
		return 1.4 * size, 0.4 * size
	}
	return 0, 0
}

// flow is where each key goes in rows of the given width, from the origin.
func flow(width float64, t *render.Theme, keys []Key) []render.Rect {
	s := Small(t)
	places, at := make([]render.Rect, len(keys)), render.Rect{H: LineHeight(s)}
	for i, key := range keys {
		lead, _ := key.lead(t)
		at.W = min(lead+render.TextWidth(key.Text, s), width)
		if at.Right() > width {
			at.X, at.Y = 0, at.Bottom()
		}
		places[i] = at
		at.X += at.W + 1.4*s.Size
	}
	return places
}

// LegendHeight is the height of keys in rows of the given width.
func LegendHeight(width float64, t *render.Theme, keys []Key) float64 {
	if len(keys) == 0 {
		return 0
	}
	return flow(width, t, keys)[len(keys)-1].Bottom()
}

// Legend lays keys in rows along the top of area, as many as fit, and returns what is left below.
func Legend(c render.Canvas, area render.Rect, t *render.Theme, keys []Key) render.Rect {
	return drawKeys(c, area, t, keys, flow(area.W, t, keys))
}

// CentredLegend is Legend with each row in the middle of area's width.
func CentredLegend(c render.Canvas, area render.Rect, t *render.Theme, keys []Key) render.Rect {
	places, shift := flow(area.W, t, keys), 0.0
	for i := len(places) - 1; i >= 0; i-- {
		if i == len(places)-1 || places[i+1].Y > places[i].Y {
			shift = (area.W - places[i].Right()) / 2
		}
		places[i].X += shift
	}
	return drawKeys(c, area, t, keys, places)
}

func drawKeys(c render.Canvas, area render.Rect, t *render.Theme, keys []Key, places []render.Rect) render.Rect {
	used := 0.0
	for i, place := range places {
		if place.Bottom() > area.H {
			break
		}
		key, x, y := keys[i], area.X+place.X, area.Y+place.Center().Y
		lead, gap := key.lead(t)
		if key.Stroke.Width > 0 {
			Segment(c, x, y, x+lead-gap, y, key.Stroke)
		}
		if key.Dot.Radius > 0 {
			Mark(c, render.Point{X: x + (lead-gap)/2, Y: y}, key.Dot)
		}
		c.Text(render.Shorten(key.Text, Small(t), area.W-lead), render.Point{X: x + lead, Y: y}, Small(t))
		used = place.Bottom()
	}
	return Inset(area, 0, used, 0, 0)
}
