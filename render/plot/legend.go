package plot

import "mlsgd/render"

// Key is one entry of a legend: a line, a dot or both, and what they stand for.
type Key struct {
	Text   string
	Stroke render.Stroke // no line if its width is 0
	Dot    render.Dot    // no dot if its radius is 0
}

// Legend lays keys in rows along the top of area, and returns what is left below.
func Legend(c render.Canvas, area render.Rect, t *render.Theme, keys []Key) render.Rect {
	s := Small(t)
	s.Color = t.Ink
	line, x := LineHeight(s), area.X
	if len(keys) == 0 {
		return area
	}
	for _, key := range keys {
		sample := s.Size
		if key.Stroke.Width > 0 {
			sample *= 1.7
		}
		lead := sample + s.Size/3
		text := render.Shorten(key.Text, s, area.W-lead)
		width := lead + render.TextWidth(text, s)
		if x > area.X && x+width > area.X+area.W {
			x, area = area.X, Inset(area, 0, line, 0, 0)
		}
		if area.H < line {
			return area
		}
		y := area.Y + line/2
		if key.Stroke.Width > 0 {
			Segment(c, x, y, x+sample, y, key.Stroke)
		}
		if key.Dot.Radius > 0 {
			Mark(c, render.Point{X: x + sample/2, Y: y}, key.Dot)
		}
		c.Text(text, render.Point{X: x + lead, Y: y}, s)
		x += width + 1.3*s.Size
	}
	return Inset(area, 0, line, 0, 0)
}
