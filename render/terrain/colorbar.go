package terrain

import (
	"slices"

	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/plot"
)

// The room that a colour bar takes beside or below its map, in units of the text size.
const (
	barBeside = 4.5
	barBelow  = 2.3
	barWidth  = 0.6
)

// drawBarBeside draws an upright colour bar in area, under its name.
func drawBarBeside(c render.Canvas, area render.Rect, t *render.Theme, scale study.ColorScale, name string) {
	style := plot.Small(t)
	bar := render.Rect{X: area.X + 0.6*t.TextSize, Y: area.Y, W: barWidth * t.TextSize, H: area.H}
	c.Text(name, render.Point{X: bar.X + 1, Y: bar.Y + t.TextSize/2}, plot.Body(t))
	bar = plot.Inset(bar, 0, 1.6*t.TextSize, 0, 0)
	paintBar(c, bar, t, true)

	left := bar.Right() + 4
	ticks := scaleTicks(scale, max(min(int(bar.H/(2.8*t.TextSize)), 7), 2))
	tooLong := func(k plot.Tick) bool { return left+render.TextWidth(k.Label, style) > area.Right()+t.TextSize/4 }
	if slices.ContainsFunc(ticks, tooLong) {
		// Labels too long to lie across fit along the bar.
		style.Vertical, left = true, left+style.Size/2
		ticks = spacedTicks(scale, style, bar.H)
	}
	for _, tick := range ticks {
		y := bar.Bottom() - scale.Level(tick.Value)*bar.H
		plot.Segment(c, bar.X, y, bar.Right()+2, y, render.Stroke{Color: render.Fade(t.Ink, 0.45), Width: 0.75})
		half := style.Size / 3
		if style.Vertical {
			half, style.Align = render.TextWidth(tick.Label, style)/2, render.Center
		}
		c.Text(tick.Label, render.Point{X: left, Y: max(bar.Y+half, min(y, bar.Bottom()-half))}, style)
	}
}

// drawBarBelow draws a level colour bar in area, with its name to the left.
func drawBarBelow(c render.Canvas, area render.Rect, t *render.Theme, scale study.ColorScale, name string) {
	style := plot.Small(t)
	bar := render.Rect{X: area.X, Y: area.Y + 0.4*t.TextSize, W: area.W, H: barWidth * t.TextSize}
	c.Text(name, render.Point{X: bar.X, Y: bar.Center().Y}, plot.Body(t))
	bar = plot.Inset(bar, render.TextWidth(name, plot.Body(t))+t.TextSize/2, 0, 0, 0)
	paintBar(c, bar, t, false)

	style.Align = render.Center
	for _, tick := range spacedTicks(scale, style, bar.W) {
		x, half := bar.X+scale.Level(tick.Value)*bar.W, render.TextWidth(tick.Label, style)/2
		plot.Segment(c, x, bar.Y, x, bar.Bottom()+2, render.Stroke{Color: render.Fade(t.Ink, 0.45), Width: 0.75})
		c.Text(tick.Label, render.Point{X: max(bar.X+half, min(x, bar.Right()-half)),
			Y: bar.Bottom() + 2 + 0.65*style.Size}, style)
	}
}

// spacedTicks are as many ticks as can be written along a bar without touching.
func spacedTicks(scale study.ColorScale, style render.TextStyle, length float64) []plot.Tick {
	var kept []plot.Tick
	end := -style.Size
	for _, tick := range scaleTicks(scale, max(min(int(length/(3.8*style.Size)), 7), 2)) {
		width := render.TextWidth(tick.Label, style)
		start := min(max(scale.Level(tick.Value)*length-width/2, 0), length-width)
		if start >= 0 && start >= end+style.Size/2 {
			kept, end = append(kept, tick), start+width
		}
	}
	return kept
}

func paintBar(c render.Canvas, bar render.Rect, t *render.Theme, upright bool) {
	const steps = 16
	mesh := make([]render.Vertex, 0, 6*steps)
	corner := func(step int, side float64) render.Vertex {
		level := float64(step) / steps
		x, y := bar.X+level*bar.W, bar.Y+side*bar.H
		if upright {
			x, y = bar.X+side*bar.W, bar.Bottom()-level*bar.H
		}
		return render.Vertex{X: float32(x), Y: float32(y), Color: t.Map.At(level)}
	}
	for i := range steps {
		mesh = append(mesh, corner(i, 0), corner(i, 1), corner(i+1, 0), corner(i+1, 0), corner(i, 1), corner(i+1, 1))
	}
	c.Mesh(mesh)
	c.Stroke(render.Closed(bar.Corners()), render.Stroke{Color: render.Fade(t.Muted, 0.35), Width: 0.75})
}

// scaleTicks are count round values at nearly even levels.
func scaleTicks(t study.ColorScale, count int) []plot.Tick {
	if t.Bend == 0 && t.Focus == 0 {
		return plot.Scale{Lo: t.Lo, Hi: t.Hi, To: float64(count)}.Ticks(1)
	}
	var ticks []plot.Tick
	step := 1 / (float64(count) - 0.4)
	for i := range count {
		from := float64(i) * step
		lo, hi := t.Value(from), t.Value(min(from+0.6*step, 1))
		if i == 0 {
			lo -= (hi - lo) / 20 // a grid just misses a minimum of 0
		}
		if tick, ok := plot.Roundest(lo, hi); ok {
			ticks = append(ticks, tick)
		}
	}
	return ticks
}
