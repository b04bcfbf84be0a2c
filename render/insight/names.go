package insight

import (
	"math"

	"mlsgd/core/numeric"
	"mlsgd/render"
	"mlsgd/render/plot"
)

// name writes a label beside a point: along a heading if there is room, or else as near to that
// as keeps it within bounds and clear of what is taken. It returns the label's place.
func (s drawing) name(
	bounds render.Rect, taken []render.Rect, at render.Point, heading float64, text string, color render.Color,
) render.Rect {
	style := plot.Small(s.Theme)
	style.Color, style.Halo = color, render.Fade(s.Theme.Paper, 0.9)
	w, h := render.TextWidth(text, style), 1.15*style.Size
	var best render.Rect
	least := math.Inf(1)
	for try := range 36 {
		turn, gap := float64((try%12+1)/2*(1-try%2*2))*math.Pi/6, s.size*(0.45+0.9*float64(try/12))
		sin, cos := math.Sincos(heading + turn)
		side := max(math.Abs(sin), math.Abs(cos))
		box := render.Rect{X: at.X + cos*gap + (cos/side-1)*w/2, Y: at.Y + sin*gap + (sin/side-1)*h/2, W: w, H: h}
		within := box.Intersect(bounds)
		cost := float64(try) + 4*(w*h-within.W*within.H)
		for _, other := range taken {
			overlap := box.Intersect(other)
			cost += overlap.W * overlap.H
		}
		if cost < least {
			best, least = box, cost
		}
	}
	if text != "" && bounds.Contains(at) && numeric.Finite(least) {
		s.Text(text, render.Point{X: best.X, Y: best.Y + h/2}, style)
	}
	return best
}

// drawArrows draws arrows, each named by its tip or, if it starts from another's, by its middle.
func (s drawing) drawArrows(
	bounds render.Rect, arrows []arrow, project func([]float64) render.Point, taken ...render.Rect,
) []render.Rect {
	for _, a := range arrows {
		from, to := project(a.from), project(a.to)
		plot.Arrow(s.Clip(bounds), from, to, a.stroke)
		taken = append(taken, trace([]render.Point{from, to})...)
	}
	for _, a := range arrows {
		from, to := project(a.from), project(a.to)
		heading := math.Atan2(to.Y-from.Y, to.X-from.X)
		if a.from != nil {
			to, heading = render.Point{X: (from.X + to.X) / 2, Y: (from.Y + to.Y) / 2}, heading+math.Pi/2
		}
		taken = append(taken, s.name(bounds, taken, to, heading, a.label, s.legible(a.stroke.Color)))
	}
	return taken
}

// around is the square of a radius about a point.
func around(p render.Point, radius float64) render.Rect {
	return render.Rect{X: p.X, Y: p.Y}.Inset(-radius)
}

// keyOn writes a legend in the corner of a picture, on a slip of paper, and returns its place.
func (s drawing) keyOn(picture render.Rect, keys ...plot.Key) render.Rect {
	slip := picture.Inset(s.size / 2)
	width := 0.0
	for _, key := range keys {
		width += render.TextWidth(key.Text, plot.Small(s.Theme)) + 3.1*s.size
	}
	slip.W = min(slip.W, width-s.size)
	slip.H = plot.LegendHeight(slip.W, s.Theme, keys)
	if slip.H > 0 && slip.H < picture.H/3 {
		s.Fill(slip.Inset(-2).Rounded(3), render.Fade(s.Theme.Paper, 0.86))
		plot.Legend(s, slip, s.Theme, keys)
	}
	return slip
}

// trace is small squares along a line, for labels to keep clear of.
func trace(line []render.Point) (squares []render.Rect) {
	const side, gap = 4, 5
	for i, last := 1, line[0]; i < len(line); i++ {
		to := line[i]
		steps := min(math.Floor(math.Hypot(to.X-last.X, to.Y-last.Y)/gap), 200)
		for k := 1.0; k <= steps; k++ {
			squares = append(squares, render.Rect{
				X: last.X + (to.X-last.X)*k/steps - side/2, Y: last.Y + (to.Y-last.Y)*k/steps - side/2, W: side, H: side,
			})
		}
		if steps > 0 {
			last = to
		}
	}
	return squares
}
