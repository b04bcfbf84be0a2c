package sweepchart

import (
	"cmp"
	"math"
	"slices"

	"mlsgd/core/sweep"
	"mlsgd/render"
	"mlsgd/render/plot"
)

func (c chart) lineCharts(area render.Rect) (drawn []plotted) {
	t, l := c.theme, c.arrange()
	var keys []plot.Key
	for i, name := range l.legend {
		stroke, dot := lineStyle(t, i)
		keys = append(keys, plot.Key{Text: name, Stroke: stroke, Dot: dot})
	}
	if len(keys) == 1 {
		keys = nil
	}
	area = plot.Legend(c, area, t, append(keys, c.theoryKeys()...))
	gap := 1.5 * t.TextSize
	for i, cell := range plot.Cells(plot.Inset(area, 0, gap/3, 0, 0), len(l.panels), columns(len(l.panels)), gap) {
		p := l.panels[i]
		if p.title != "" {
			cell = plot.Paragraph(c, cell, p.title, plot.Body(t))
		}
		drawn = append(drawn, c.lineChart(cell, p, len(l.legend)))
	}
	return drawn
}

// lineStyle pairs the theme's colours, dashes and shapes anew each time that they run out.
func lineStyle(t *render.Theme, line int) (render.Stroke, render.Dot) {
	shifted := line + line/len(t.Runs)
	stroke, dot := t.RunStroke(shifted), t.RunDot(shifted, 0.28*t.TextSize)
	stroke.Color = t.RunStroke(line).Color
	dot.Fill = stroke.Color
	return stroke, dot
}

func (c chart) lineChart(area render.Rect, p *panel, lines int) plotted {
	t := c.theme
	x, places, numeric := horizontal(c.grid.Axes[0])
	a := plot.NewAxes(area, t, x, c.measure.axis())
	a.Draw(c)
	// Lines stand a little apart, so that equal shares do not hide each other.
	apart := min(0.3*t.TextSize, 0.15*a.Rect.W/float64(lines*len(places)))
	if !numeric {
		apart = min(t.TextSize, 0.5*a.Rect.W/float64(lines*len(places)))
	}
	for line := range lines {
		stroke, dot := lineStyle(t, line)
		rows := slices.Clone(p.lines[line])
		slices.SortFunc(rows, func(p, q sweep.Row) int { return cmp.Compare(places[p.At[0]], places[q.At[0]]) })
		var points, bars []render.Point
		for _, row := range rows {
			if numeric && row.StableBelow > 0 && a.X.Contains(row.StableBelow) {
				limit := a.X.At(row.StableBelow)
				plot.Segment(c, limit, a.Rect.Y, limit, a.Rect.Bottom(), theoryStroke(t, stroke.Color))
			}
			y := c.measure.of(row)
			at := a.Point(places[row.At[0]], y.Median)
			at.X += apart * (float64(line) - float64(lines-1)/2)
			points = append(points, at)
			if y.Low < y.High {
				low, high := render.Point{X: at.X, Y: a.Y.At(y.Low)}, render.Point{X: at.X, Y: a.Y.At(y.High)}
				bars = append(bars, low, high, render.Break)
			}
		}
		c.Stroke(bars, render.Stroke{Color: render.Fade(stroke.Color, 0.5), Width: 0.7 * t.LineWidth})
		if numeric {
			c.Stroke(points, stroke)
		}
		c.Dots(points, dot)
	}
	return plotted{a, func(pixel render.Point) ([]int, render.Rect) {
		distance := func(place float64) float64 { return math.Abs(a.X.At(place) - pixel.X) }
		nearest := slices.MinFunc(places, func(p, q float64) int { return cmp.Compare(distance(p), distance(q)) })
		return []int{slices.Index(places, nearest)}, render.Rect{X: a.X.At(nearest), Y: a.Rect.Y, H: a.Rect.H}
	}}
}

// horizontal places numbers by their size, on a log scale if they span a wide range, and anything else in order.
func horizontal(along sweep.Axis) (x plot.Axis, places []float64, numeric bool) {
	const mostTicks, wideRange, margin = 8, 20, 0.05
	x.Label, places = nameOf(along), numbersOf(along)
	if places == nil {
		for i, text := range along.Values {
			places, x.Ticks = append(places, float64(i)), append(x.Ticks, plot.Tick{Value: float64(i), Label: text})
		}
		x.Lo, x.Hi = -0.5, float64(len(places))-0.5
		return x, places, false
	}
	lo, hi := slices.Min(places), slices.Max(places)
	x.Lo, x.Hi = plot.Pad(lo, hi, margin)
	x.Log = lo > 0 && hi >= wideRange*lo
	if x.Log {
		room := math.Pow(hi/lo, margin)
		x.Lo, x.Hi = lo/room, hi*room
	}
	if x.Log && len(places) <= mostTicks {
		for _, v := range slices.Sorted(slices.Values(places)) {
			x.Ticks = append(x.Ticks, plot.Tick{Value: v, Label: plot.Number(v, 4)})
		}
	}
	return x, places, true
}
