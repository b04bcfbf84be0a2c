package insight

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mlsgd/core/landscape"
	"mlsgd/core/numeric"
	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/terrain"
)

// widths are the kernel's σ along the coordinates shown.
func (p inspector) widths() []float64 {
	if stretch := p.run.Stretch(); stretch != nil {
		return study.Scaled(p.shown(stretch), p.Sigma)
	}
	return slices.Repeat([]float64{p.Sigma}, min(len(p.X), 2))
}

// window frames the samples, or the move. It changes in coarse steps, so that the landscape keeps
// still while the particle moves over it.
func (p inspector) window() landscape.Box {
	if p.Tried != nil {
		return p.trialsWindow()
	}
	centre, widths := p.shown(p.X), p.widths()
	half := min(p.run.Kernel.Reach+0.7, 2.7) * p.Sigma
	if p.Count == 0 {
		length := floats.Distance(p.Next, p.X, 2)
		centre = p.shown(study.Along(p.X, p.Direction, p.T/2))
		if length == 0 {
			length = p.run.Box.Narrowest() / 50
		}
		if p.Search == nil && p.Hessian == nil {
			// A short fixed step is seen from further off, where the landscape has some shape.
			length = max(2*length, min(p.run.Box.Narrowest()/20, 20/float64(len(centre)*len(centre))*length))
		}
		half = max(1.1*length, 1e-11*study.Norm(centre), 1e-100)
	}
	half = math.Exp2(math.Ceil(8*math.Log2(half)) / 8)
	window := make(landscape.Box, len(centre))
	for d, x := range centre {
		reach := half
		if p.Count > 0 {
			reach *= widths[d] / p.Sigma
		}
		x = math.Round(x/reach*5) * reach / 5
		window[d] = landscape.Range{Lo: x - reach, Hi: x + reach}
	}
	return window
}

// drawPlace draws the step on the landscape.
func (p inspector) drawPlace(area render.Rect) {
	background := terrain.Background{Slot: "step", Run: p.Run, Window: p.window(), Sigma: p.Sigma, Through: p.X}
	title := "The move, on f"
	switch {
	case p.Tried != nil:
		title = "The trials, on f"
	case p.Count > 0 && len(p.X) > 1:
		background.Sigma, title = 0, "The kernel and its samples, on f"
	case p.Count > 0:
		title = "The kernel and its samples, on f and f_σ"
	case p.Sigma > 0:
		title += "_σ"
	}
	if len(p.X) > 2 {
		area = p.caption(area, title+": the slice through x", title)
	} else {
		area = p.caption(area, title)
	}
	a := terrain.Backdrop(p, area, p.Frame, background)
	switch {
	case a.Rect.Empty():
	case len(p.X) == 1:
		p.drawOnCurve(a)
	case p.Tried != nil:
		p.drawTried(a)
	case p.Count > 0:
		p.drawSamples(a)
	default:
		p.drawMove(a)
	}
}

// pixel is where a point lies on a map.
func (s drawing) pixel(a *plot.Axes, x []float64) render.Point {
	x = s.shown(x)
	return a.Point(x[0], x[1])
}

func (p inspector) particleDot() render.Dot { return p.dot(render.Circle, p.Theme.Ink, 0.3) }

// drawKernel outlines the kernel: its edge if it has one in this plane, or else two contours.
// It returns the places of their names.
func (p inspector) drawKernel(c render.Canvas, a *plot.Axes) (names []render.Rect) {
	at, widths, k := p.pixel(a, p.X), p.widths(), p.run.Kernel
	radii := []float64{1, 2}
	if k.Name == "box" || (k.Round && len(p.X) == 2) {
		radii = []float64{study.Reach(k, 2)}
	}
	style := plot.Small(p.Theme)
	style.Halo, style.Color, style.Align = render.Fade(p.Theme.Paper, 0.8), p.Theme.Ink, render.Center
	for _, radius := range radii {
		rx, ry := a.X.Pixels(radius*widths[0]), a.Y.Pixels(radius*widths[1])
		outline := plot.Ellipse(at, rx, ry)
		switch k.Name {
		case "box":
			outline = render.Rect{X: at.X - rx, Y: at.Y - ry, W: 2 * rx, H: 2 * ry}.Corners()
		case "laplace":
			outline = []render.Point{{X: at.X - rx, Y: at.Y}, {X: at.X, Y: at.Y - ry}, {X: at.X + rx, Y: at.Y},
				{X: at.X, Y: at.Y + ry}}
		}
		c.Fill(outline, render.Fade(p.Theme.Paper, 0.34))
		c.Stroke(render.Closed(outline), p.line(render.Fade(p.Theme.Ink, 0.5), 0.55))
		name := plot.Number(radius, 2) + "σ"
		if radius == 1 {
			name = "σ"
		}
		place := render.Point{X: at.X, Y: at.Y + ry + 0.6*p.size}
		c.Text(name, place, style)
		names = append(names, around(place, 0.8*p.size))
	}
	return names
}

// drawSamples draws the kernel, the samples with their gradients, and the gradients at x, all to one scale.
func (p inspector) drawSamples(a *plot.Axes) {
	inside, x, arrows := p.Clip(a.Rect), p.shown(p.X), p.downhill()
	taken := p.drawKernel(inside, a)
	pixels := func(v []float64) float64 { return math.Hypot(a.X.Pixels(1e-6*v[0]), a.Y.Pixels(1e-6*v[1])) * 1e6 }
	lengths := each(arrows, func(v arrow) float64 { return pixels(v.to) })
	longest := slices.Max(append(lengths, 0))
	if p.averagesGradients() {
		lengths = each(p.Samples, func(s study.Sample) float64 { return pixels(p.shown(s.Gradient)) })
		slices.Sort(lengths)
		longest = max(longest, 1.4*lengths[len(lengths)*2/3])
	}
	scale := 0.27 * min(a.Rect.W, a.Rect.H) / longest
	quiet, dot := p.line(render.Fade(p.Theme.Ink, 0.62), 0.55), p.dot(render.Circle, p.Theme.Muted, 0.22)
	if len(p.Samples) > 40 {
		quiet.Color, dot.Radius = render.Fade(p.Theme.Ink, 0.25), 0.7*dot.Radius
	}
	for i, s := range p.Samples {
		at := p.pixel(a, s.X)
		taken = append(taken, around(at, dot.Radius))
		if p.averagesGradients() {
			plot.Arrow(inside, at, p.pixel(a, study.Along(s.X, s.Gradient, -scale)), quiet)
		} else if i%2 == 1 {
			inside.Stroke([]render.Point{at, p.pixel(a, p.Samples[i-1].X)}, p.line(render.Fade(quiet.Color, 0.5), 0.5))
		}
	}
	inside.Dots(each(p.Samples, func(s study.Sample) render.Point { return p.pixel(a, s.X) }), dot)
	p.drawArrows(a.Rect, arrows, func(v []float64) render.Point {
		if v == nil || !numeric.Finite(scale) {
			return a.Point(x[0], x[1])
		}
		return a.Point(x[0]+scale*v[0], x[1]+scale*v[1])
	}, taken...)
	plot.Mark(inside, p.pixel(a, p.X), p.particleDot())
}

// drawMove draws the move with its ray and trials, and the gradient's direction where that differs.
func (p inspector) drawMove(a *plot.Axes) {
	inside, x := p.Clip(a.Rect), p.shown(p.X)
	from, to := p.pixel(a, p.X), p.pixel(a, p.Next)
	move := study.Along(p.shown(p.Next), x, -1)
	if p.Hessian != nil && len(p.X) == 2 {
		p.drawModel(a)
	}
	if p.Search != nil {
		plot.StrokeWithin(p, a.Rect, []render.Point{from, p.pixel(a, study.Along(p.X, p.Direction, 50*p.T))},
			p.dashed(render.Fade(p.Theme.Ink, 0.55), 0.55))
		for _, trial := range p.rejected() {
			plot.Mark(inside, p.pixel(a, study.Along(p.X, p.Direction, trial.T)), p.rejectedDot())
		}
	}
	var arrows []arrow
	if gradients := p.downhill(); !p.Compound && p.run.Stretch() == nil {
		longest := slices.Max(append(each(gradients, func(g arrow) float64 { return study.Norm(g.to) }), 1e-300))
		for _, g := range gradients {
			// A gradient that lies under the move would only hide it.
			if floats.Dot(g.to, move) < 0.9995*study.Norm(g.to)*study.Norm(move) {
				g.to = study.Scaled(g.to, 0.26*min(a.X.Hi-a.X.Lo, a.Y.Hi-a.Y.Lo)/longest)
				arrows = append(arrows, g)
			}
		}
	}
	if from != to {
		arrows = append(arrows, arrow{to: move, label: "x⁺", stroke: p.moveStroke()})
	}
	terrain.MarkGoal(inside, a, p.Frame, true)
	taken := p.drawArrows(a.Rect, arrows, func(v []float64) render.Point {
		if v == nil {
			return from
		}
		return a.Point(x[0]+v[0], x[1]+v[1])
	})
	plot.Mark(inside, from, p.particleDot())
	p.name(a.Rect, taken, from, math.Atan2(from.Y-to.Y, from.X-to.X), "x", p.Theme.Ink)
}

// drawModel draws the contour through x of Newton's quadratic, whose centre is x + Δx.
func (p inspector) drawModel(a *plot.Axes) {
	h := slices.Clone(p.Hessian)
	h[0], h[3] = h[0]+p.Shift, h[3]+p.Shift
	centre, radius := study.Along(p.X, p.Direction, 1), math.Sqrt(-floats.Dot(p.Gradient, p.Direction))
	contour := each(ellipse(h), func(v []float64) render.Point { return p.pixel(a, study.Along(centre, v, radius)) })
	plot.StrokeWithin(p, a.Rect, render.Closed(contour), p.modelStroke())
	p.keyOn(a.Rect, plot.Key{Text: "contour of the quadratic model", Stroke: p.modelStroke()})
}

func (p inspector) modelStroke() render.Stroke { return p.dashed(p.Theme.Runs[2], 0.9) }

// ellipse is the curve vᵀPv = 1 of a positive definite 2×2 matrix, traced through its Cholesky factor.
func ellipse(p []float64) [][]float64 {
	const sides = 240
	l11 := math.Sqrt(p[0])
	l21 := p[1] / l11
	l22 := math.Sqrt(p[3] - l21*l21)
	points := make([][]float64, sides)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		points[i] = []float64{(cos - l21*sin/l22) / l11, sin / l22}
	}
	return points
}
