package learning

import (
	"math"

	"mlsgd/core/study"
	"mlsgd/core/swarm"
	"mlsgd/render"
	"mlsgd/render/plot"
)

// classColor is blue for the first class and orange for the second.
func classColor(t *render.Theme, class int) render.Color { return t.Runs[1-class] }

// shadeOf is the ground where a share of the vote is for the second class.
func shadeOf(t *render.Theme, share float64) render.Color {
	const strongest = 0.27
	return render.Mix(t.Paper, classColor(t, int(math.Round(share))), strongest*math.Abs(2*share-1))
}

// heats gives grids of shares as heat maps, the same ones each time, as a canvas caches them by pointer.
func (d drawing) heats(cache *any, side int, grids ...swarm.Floats) []*render.Heat {
	heats, _ := (*cache).([]*render.Heat)
	if heats != nil && heats[0].Map.Colors[0] == shadeOf(d.Theme, 0) {
		return heats
	}
	colors := &render.ColorMap{Undefined: d.Theme.Map.Undefined, Hatch: d.Theme.Map.Hatch}
	for i := range colors.Colors {
		colors.Colors[i] = shadeOf(d.Theme, float64(i)/255)
	}
	heats = nil
	for _, grid := range grids {
		heat := &render.Heat{W: side, H: side, Levels: make([]float32, len(grid)), Map: colors}
		for i, share := range grid {
			heat.Levels[i] = float32(share)
		}
		heats = append(heats, heat)
	}
	*cache = heats
	return heats
}

// rowDot is the mark of a row. Classes differ in shape too, and rows that are held out are hollow.
func (d drawing) rowDot(class int, held bool, radius float64) render.Dot {
	t := d.Theme
	dot := render.Dot{Radius: radius, Fill: t.Muted, Edge: t.Paper}
	if d.data.LossFunction.Classifies {
		dot.Shape, dot.Fill = []render.Shape{render.Circle, render.Diamond}[class], classColor(t, class)
	}
	if held {
		dot.Fill, dot.Edge, dot.Radius = t.Paper, dot.Fill, 0.8*radius
	}
	if radius < 1.6 && !held {
		dot.Edge = render.Color{}
	}
	return dot
}

func (d drawing) wrongDot(rowRadius float64) render.Dot {
	return render.Dot{Shape: render.Ring, Radius: 1.35*rowRadius + 1, Fill: render.Fade(d.Theme.Ink, 0.75)}
}

func (d drawing) fitStroke(weight float64) render.Stroke {
	return render.Stroke{Color: d.Theme.Ink, Width: 1.3 * weight * d.Theme.LineWidth}
}

func (d drawing) swarmStroke() render.Stroke {
	return render.Stroke{Color: render.Fade(d.Theme.Accent, 0.25), Width: 0.6 * d.Theme.LineWidth}
}

func (d drawing) drawBorder(c render.Canvas, rect render.Rect) {
	c.Stroke(render.Closed(rect.Inset(0.5).Corners()), render.Stroke{Color: d.Theme.Grid, Width: 1})
}

// drawFit draws the rows and what one particle makes of them, if p is not nil. Below a weight of 1 the picture
// is a small one, with thinner lines and fewer rows.
func (d drawing) drawFit(c render.Canvas, a *plot.Axes, p *study.Prediction, weight float64) {
	const fewRows = 200
	xs, stride := d.rows.X, 1
	if weight < 1 {
		stride = (len(d.rows.Target) + fewRows - 1) / fewRows
	}
	if d.form == study.Parity {
		diagonal := render.Stroke{Color: d.Theme.Muted, Width: 1, Dash: []float64{4, 4}}
		plot.Segment(c, a.Rect.X, a.Rect.Bottom(), a.Rect.Right(), a.Rect.Y, diagonal)
		if p != nil {
			xs = p.AtRows
		}
	}
	var marks [4][]render.Point // of each class, trained on and then held out
	var wrong []render.Point
	for i := 0; i < len(xs); i += stride {
		at, mark := a.Point(xs[i], d.rows.Y[i]), 0
		if d.data.LossFunction.Classifies {
			mark = int(d.rows.Target[i])
		}
		if p != nil && d.form == study.Boundary && weight == 1 && (p.AtRows[i] > 0.5) != (mark == 1) {
			wrong = append(wrong, at)
		}
		if i >= d.rows.Train {
			mark += 2
		}
		marks[mark] = append(marks[mark], at)
	}
	radius := math.Sqrt(a.Rect.W*a.Rect.H) / 26 / math.Pow(float64(len(d.rows.Target)/stride), 0.3)
	radius = max(0.9, min(radius, 0.33*d.Theme.TextSize))
	if p != nil {
		a.Line(c, p.X, p.Y, d.fitStroke(weight))
	}
	c.Dots(wrong, d.wrongDot(radius))
	for mark, points := range marks {
		c.Dots(points, d.rowDot(mark%2, mark >= 2, radius))
	}
}
