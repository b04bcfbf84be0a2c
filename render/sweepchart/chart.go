// Package sweepchart draws the shares or the errors of a sweep against its first axis.
package sweepchart

import (
	"cmp"
	"io"
	"math"
	"slices"
	"strconv"

	"mlsgd/core/sweep"
	"mlsgd/render"
	"mlsgd/render/encode"
	"mlsgd/render/plot"
)

// MaxPanels is the most panels that a chart can show legibly.
const MaxPanels = 36

// Write draws the chart at a size that suits it, in one of encode.Formats.
func Write(w io.Writer, format string, g *sweep.Grid, rows []sweep.Row) error {
	const scale = 2
	width, height := size(g)
	paint := func(c render.Canvas) { draw(c, render.Rect{W: width, H: height}, render.ThemeNamed(g.Theme), g, rows) }
	return encode.Write(w, format, width, height, scale, g.Title, paint)
}

func size(g *sweep.Grid) (width, height float64) {
	n := Panels(g)
	if n == 1 {
		return 760, 460
	}
	across := columns(n)
	return float64(40 + 360*across), float64(90 + 290*((n+across-1)/across))
}

func columns(panels int) int {
	if panels <= 3 {
		return panels
	}
	return int(math.Ceil(math.Sqrt(float64(panels))))
}

func draw(c render.Canvas, area render.Rect, t *render.Theme, g *sweep.Grid, rows []sweep.Row) {
	c.Fill(area.Corners(), t.Paper)
	l, gap, m := arrange(g, rows), 1.5*t.TextSize, measureOf(g, rows)
	area = plot.Heading(c, plot.Inset(area, gap, gap, gap, gap/2), t, cmp.Or(g.Title, "Sweep"), m.remark)
	if len(l.legend) > 1 {
		var keys []plot.Key
		for i, name := range l.legend {
			keys = append(keys, plot.Key{Text: name, Stroke: t.RunStroke(i), Dot: dot(t, i)})
		}
		area = plot.Legend(c, area, t, keys)
	}
	for i, cell := range plot.Cells(plot.Inset(area, 0, gap/3, 0, 0), len(l.panels), columns(len(l.panels)), gap) {
		p := l.panels[i]
		if p.title != "" {
			cell = plot.Paragraph(c, cell, p.title, plot.Body(t))
		}
		p.draw(c, cell, t, g.Axes[0], m, len(l.legend))
	}
}

func dot(t *render.Theme, line int) render.Dot { return t.RunDot(line, 0.28*t.TextSize) }

func (p *panel) draw(c render.Canvas, area render.Rect, t *render.Theme, along sweep.Axis, m measure, lines int) {
	x, places, numeric := horizontal(along)
	a := plot.NewAxes(area, t, x, m.axis)
	a.Draw(c)
	// Lines stand a little apart, so that equal shares do not hide each other.
	apart := min(0.3*t.TextSize, 0.05*a.Rect.W/float64(lines))
	if !numeric {
		apart = min(t.TextSize, 0.5*a.Rect.W/float64(lines*len(places)))
	}
	for line := range lines {
		var points, bars []render.Point
		for _, row := range p.lines[line] {
			y := m.of(row)
			if math.IsNaN(y.Median) {
				continue
			}
			at := a.Point(places[row.At[0]], y.Median)
			at.X += apart * (float64(line) - float64(lines-1)/2)
			points = append(points, at)
			bars = append(bars, render.Point{X: at.X, Y: a.Y.At(y.Low)}, render.Point{X: at.X, Y: a.Y.At(y.High)}, render.Break)
		}
		slices.SortFunc(points, func(p, q render.Point) int { return cmp.Compare(p.X, q.X) })
		stroke := t.RunStroke(line)
		c.Stroke(bars, render.Stroke{Color: render.Fade(stroke.Color, 0.7), Width: 0.7 * t.LineWidth})
		if numeric {
			c.Stroke(points, stroke)
		}
		c.Dots(points, dot(t, line))
	}
}

// horizontal places numbers by their size, on a log scale if they span a wide range, and anything else in order.
func horizontal(along sweep.Axis) (x plot.Axis, places []float64, numeric bool) {
	const mostTicks, wideRange, margin = 8, 20, 0.05
	x.Label = along.Key
	for _, text := range along.Values {
		if v, err := strconv.ParseFloat(text, 64); err == nil && plot.Finite(v) {
			places = append(places, v)
		}
	}
	if len(places) < len(along.Values) || slices.Min(places) == slices.Max(places) {
		places = nil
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
