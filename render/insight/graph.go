package insight

import (
	"cmp"
	"math"
	"slices"

	"mlsgd/render"
	"mlsgd/render/plot"
)

// series is one named line of a graph.
type series struct {
	label  string // a line without one is not in the legend or the readout
	result string // follows the label, except in the readout
	xs, ys []float64
	stroke render.Stroke
	dot    render.Dot         // at every point, unless its radius is 0
	end    render.Dot         // at the last point, unless its radius is 0
	read   func(i int) string // what the readout says of a point; nil for its value
}

// graph is lines on axes, each named at its end, with a readout under the pointer.
type graph struct {
	x, y   plot.Axis
	series []series
	under  func(*plot.Axes) // draws before the lines
	// inPlace names the lines where they leave the axes, and draws this last, clear of what is taken.
	inPlace func(a *plot.Axes, taken []render.Rect)
	foot    float64 // room to leave between the lines and the bottom of the area
}

// fitY sets the vertical range to hold some values. A log axis spans at most 22 decades, and
// whatever lies below it, zero included, is drawn on its floor.
func (g *graph) fitY(values ...[]float64) {
	lo, hi := plot.Extent(g.y.Log, values...)
	if g.y.Log {
		lo = max(lo, hi*1e-22)
		margin := max(math.Pow(hi/lo, 0.04), 1.2)
		g.y.Lo, g.y.Hi = lo/margin, hi*margin
		return
	}
	lo = min(lo, 0)
	g.y.Lo, g.y.Hi = lo, hi+0.04*(hi-lo)
}

// fitAll is fitY for all the series.
func (g *graph) fitAll() {
	var values [][]float64
	for _, line := range g.series {
		values = append(values, line.ys)
	}
	g.fitY(values...)
	if g.y.Log {
		g.y.Lo /= math.Pow(g.y.Hi/g.y.Lo, 0.06) // room for an upright's name
	}
}

// plot draws a graph into area.
func (s drawing) plot(area render.Rect, g graph) *plot.Axes {
	var keys []plot.Key
	margin, bounds := 0.0, area
	for _, line := range g.series {
		if line.label != "" {
			keys = append(keys, plot.Key{Text: line.name(), Stroke: line.stroke, Dot: cmp.Or(line.dot, line.end)})
			margin = max(margin, render.TextWidth(line.name(), plot.Small(s.Theme))+0.8*s.size)
		}
	}
	atEnds := margin < area.W/4.5
	if g.inPlace != nil {
		atEnds, margin = false, 0
	} else if !atEnds {
		area, margin = plot.Inset(plot.Legend(s, area, s.Theme, keys), 0, s.size/3, 0, 0), 0
	}
	a := plot.NewAxes(plot.Inset(area, 0, 0, margin, g.foot), s.Theme, g.x, g.y)
	if a.Rect.Empty() {
		return a
	}
	a.Draw(s)
	if g.under != nil {
		g.under(a)
	}
	var labels, leaving []plot.Label
	var taken []render.Rect
	for _, line := range g.series {
		points := make([]render.Point, len(line.xs))
		for i := range points {
			points[i] = floored(a, line.xs[i], line.ys[i])
		}
		if line.stroke.Width > 0 {
			plot.StrokeWithin(s, a.Rect.Inset(-0.5), points, line.stroke)
		}
		points = slices.DeleteFunc(points, func(p render.Point) bool { return !p.Finite() })
		if len(points) == 0 {
			continue
		}
		end := plot.Clamp(a.Rect, points[len(points)-1])
		points = slices.DeleteFunc(points, func(p render.Point) bool { return !a.Rect.Inset(-0.5).Contains(p) })
		if line.dot.Radius > 0 {
			s.Dots(points, line.dot)
		}
		if line.end.Radius > 0 {
			plot.Mark(s, end, line.end)
		}
		if g.inPlace != nil && len(points) > 0 {
			taken = append(taken, trace(points)...)
			leaving = append(leaving, plot.Label{Text: line.label, At: points[len(points)*9/10], Color: s.legible(line.color())})
		}
		if line.label != "" && atEnds {
			at := a.Rect.Right() + s.size/2
			if end.X < a.Rect.Right()-s.size {
				leader := render.Stroke{Color: render.Fade(line.color(), 0.45), Width: 1, Dash: []float64{1, 4}}
				plot.Segment(s, end.X, end.Y, at-3, end.Y, leader)
			}
			place := render.Point{X: at, Y: end.Y}
			labels = append(labels, plot.Label{Text: line.name(), At: place, Color: s.legible(line.color())})
		}
	}
	plot.Labels(s, render.Rect{X: area.X, Y: a.Rect.Y - s.size/2, W: area.W, H: a.Rect.H + s.size}, s.Theme, labels)
	for _, l := range leaving {
		taken = append(taken, s.name(a.Rect, taken, l.At, -math.Pi/4, l.Text, l.Color))
	}
	if g.inPlace != nil {
		g.inPlace(a, taken)
	}
	s.readout(bounds, a, g)
	return a
}

func (line series) name() string {
	if line.result == "" {
		return line.label
	}
	return line.label + " · " + line.result
}

func (line series) color() render.Color {
	if line.stroke.Width > 0 {
		return line.stroke.Color
	}
	return line.dot.Fill
}

// legible is a line's colour made fit for text.
func (s drawing) legible(color render.Color) render.Color {
	color.A = 255
	return render.Mix(color, s.Theme.Ink, 0.18)
}

// floored is the pixel of (x, y), raised to the floor of a log axis.
func floored(a *plot.Axes, x, y float64) render.Point {
	if a.Y.Log {
		y = max(y, a.Y.Lo)
	}
	return a.Point(x, y)
}

// readout marks, on each line, the point nearest to the pointer along x, and gives its value.
func (s drawing) readout(bounds render.Rect, a *plot.Axes, g graph) {
	pointer, ok := s.pointerIn(a.Rect)
	if !ok {
		return
	}
	var lines []plot.Label
	closest := math.NaN()
	for _, line := range g.series {
		if line.label == "" || len(line.xs) == 0 {
			continue
		}
		gap := func(x float64) float64 { return math.Abs(a.X.At(x) - pointer.X) }
		i, _ := slices.BinarySearch(line.xs, a.X.Invert(pointer.X))
		if i == len(line.xs) || (i > 0 && gap(line.xs[i-1]) < gap(line.xs[i])) {
			i--
		}
		if !(gap(closest) < gap(line.xs[i])) {
			closest = line.xs[i]
		}
		text := num(line.ys[i])
		if line.read != nil {
			text = line.read(i)
		}
		lines = append(lines, plot.Label{Text: line.label + ": " + text, Color: s.legible(line.color())})
		if at := floored(a, line.xs[i], line.ys[i]); a.Rect.Inset(-1).Contains(at) {
			plot.Mark(s, at, s.dot(render.Circle, line.color(), 0.27))
		}
	}
	if len(lines) > 0 {
		plot.Segment(s, pointer.X, a.Rect.Y, pointer.X, a.Rect.Bottom(), s.line(render.Fade(s.Theme.Muted, 0.5), 0.5))
		heading := plot.Label{Text: g.x.Label + ": " + num(closest), Color: s.Theme.Muted}
		plot.Readout(s, bounds, s.Theme, pointer, append([]plot.Label{heading}, lines...))
	}
}

// upright draws a faint vertical line across axes, named at its top.
func (s drawing) upright(a *plot.Axes, x float64, name string) {
	if !a.X.Contains(x) {
		return
	}
	at := render.Point{X: a.X.At(x), Y: a.Rect.Y}
	plot.Segment(s, at.X, at.Y, at.X, a.Rect.Bottom(), s.line(render.Fade(s.Theme.Muted, 0.45), 0.5))
	if name != "" {
		style := plot.Small(s.Theme)
		style.Align = render.Center
		plot.Tag(s, a.Rect, s.Theme, name, render.Point{X: at.X, Y: a.Rect.Bottom() - s.size}, style)
	}
}
