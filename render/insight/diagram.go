package insight

import (
	"slices"

	"mlsgd/core/numeric"
	"mlsgd/render"
	"mlsgd/render/plot"
)

// diagram is vectors about an origin, in one dimension or two.
type diagram struct {
	x, y   string // the axes' names
	arrows []arrow
	clouds []cloud
	shape  [][]float64      // a closed outline to shade, in two dimensions
	under  func(*plot.Axes) // draws before the arrows
}

type arrow struct {
	from, to []float64 // from is the origin if nil
	label    string
	stroke   render.Stroke
}

// cloud is many vectors, drawn by their tips.
type cloud struct {
	label string
	dot   render.Dot
	tips  [][]float64
}

// extent is the range that holds the origin and everything else along a coordinate, with a margin.
func (d diagram) extent(along int) (lo, hi float64) {
	points := slices.Clone(d.shape)
	for _, a := range d.arrows {
		points = append(points, a.to)
	}
	for _, c := range d.clouds {
		points = append(points, c.tips...)
	}
	for _, p := range points {
		if numeric.Finite(p[along]) {
			lo, hi = min(lo, p[along]), max(hi, p[along])
		}
	}
	return plot.Pad(lo, hi, 0.16)
}

func (s drawing) drawDiagram(area render.Rect, d diagram) {
	if d.y == "" {
		s.drawRows(area, d)
		return
	}
	keys := each(d.clouds, func(c cloud) plot.Key { return plot.Key{Text: c.label, Dot: c.dot} })
	x, y := plot.Axis{Label: d.x}, plot.Axis{Label: d.y}
	x.Lo, x.Hi = d.extent(0)
	y.Lo, y.Hi = d.extent(1)
	// Equal units, and a fixed margin so that the picture keeps still from step to step.
	_, top, right, bottom := plot.Margins(area, s.Theme, x, y)
	rect := plot.Inset(area, 5*s.size, top, right, bottom)
	if rect.Empty() {
		return
	}
	y.Hi += (y.Hi - y.Lo) * min(plot.LegendHeight(rect.W-s.size, s.Theme, keys)/rect.H, 0.5)
	unit := max((x.Hi-x.Lo)/rect.W, (y.Hi-y.Lo)/rect.H)
	if unit == 0 {
		unit = 2 / rect.W
	}
	x.Lo, x.Hi = (x.Lo+x.Hi-unit*rect.W)/2, (x.Lo+x.Hi+unit*rect.W)/2
	y.Lo, y.Hi = (y.Lo+y.Hi-unit*rect.H)/2, (y.Lo+y.Hi+unit*rect.H)/2
	left, _, _, _ := plot.Margins(area, s.Theme, x, y)
	a := plot.AxesAt(plot.Inset(rect, max(left-5*s.size, 0), 0, 0, 0), s.Theme, x, y)
	a.DrawTicks(s)
	origin, grid := a.Point(0, 0), render.Stroke{Color: s.Theme.Grid, Width: 1}
	s.Stroke(render.Closed(a.Rect.Corners()), grid)
	s.Stroke([]render.Point{{X: a.Rect.X, Y: origin.Y}, {X: a.Rect.Right(), Y: origin.Y}, render.Break,
		{X: origin.X, Y: a.Rect.Y}, {X: origin.X, Y: a.Rect.Bottom()}}, grid)

	project := func(v []float64) render.Point {
		if v == nil {
			return origin
		}
		return a.Point(v[0], v[1])
	}
	if outline := each(d.shape, project); len(outline) > 0 {
		s.Fill(outline, render.Fade(s.Theme.Muted, 0.1))
		s.Stroke(render.Closed(outline), s.line(s.Theme.Muted, 0.7))
	}
	var taken []render.Rect
	for _, c := range d.clouds {
		tips := each(c.tips, project)
		if len(tips) <= 40 {
			var spokes []render.Point
			for _, tip := range tips {
				spokes, taken = append(spokes, origin, tip, render.Break), append(taken, around(tip, c.dot.Radius))
			}
			s.Stroke(spokes, s.line(render.Fade(c.dot.Fill, 0.28), 0.5))
		} else {
			c.dot.Radius *= 0.7
		}
		s.Dots(tips, c.dot)
	}
	if d.under != nil {
		d.under(a)
	}
	s.drawArrows(a.Rect, d.arrows, project, append(taken, s.keyOn(a.Rect, keys...))...)
}

// drawRows is drawDiagram in one dimension: a row for each cloud and arrow.
func (s drawing) drawRows(area render.Rect, d diagram) {
	x := plot.Axis{Label: d.x}
	x.Lo, x.Hi = d.extent(0)
	if x.Lo == x.Hi {
		x.Lo, x.Hi = -1, 1
	}
	const cloudRows = 3
	count := float64(cloudRows*len(d.clouds)+len(d.arrows)) + 0.3
	spare := max(area.H-5.5*s.size*count-3*s.size, 0)
	a := plot.NewAxes(plot.Inset(area, s.size, spare/2, 0, spare/2), s.Theme, x, plot.Axis{Hi: 1, Hidden: true})
	a.Draw(s)
	zero, rows := a.X.At(0), 0.0
	plot.Segment(s, zero, a.Rect.Y, zero, a.Rect.Bottom(), s.line(render.Fade(s.Theme.Muted, 0.5), 0.5))
	row := a.Rect.H / count
	style := plot.Small(s.Theme)
	style.Align = render.Center
	for _, c := range d.clouds {
		top, height := a.Rect.Y+rows*row+1.4*s.size, cloudRows*row-1.8*s.size
		var tips, stems []render.Point
		for i, tip := range c.tips {
			at := render.Point{X: a.X.At(tip[0]), Y: top + height*(float64(i)+0.5)/float64(len(c.tips))}
			tips, stems = append(tips, at), append(stems, render.Point{X: zero, Y: at.Y}, at, render.Break)
		}
		if len(tips) <= 40 {
			s.Stroke(stems, s.line(render.Fade(c.dot.Fill, 0.45), 0.55))
		}
		s.Dots(tips, c.dot)
		style.Color = s.legible(c.dot.Fill)
		plot.Tag(s, a.Rect, s.Theme, c.label, render.Point{X: zero, Y: top - 0.7*s.size}, style)
		rows += cloudRows
	}
	for _, v := range d.arrows {
		y, from := a.Rect.Y+(rows+0.7)*row, zero
		if v.from != nil {
			from = a.X.At(v.from[0])
		}
		to := a.X.At(v.to[0])
		style.Color = s.legible(v.stroke.Color)
		plot.Tag(s, a.Rect, s.Theme, v.label, render.Point{X: (from + to) / 2, Y: y - 0.9*s.size}, style)
		plot.Arrow(s, render.Point{X: from, Y: y}, render.Point{X: to, Y: y}, v.stroke)
		rows++
	}
}
