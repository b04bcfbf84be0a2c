package insight

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mlsgd/core/optim"
	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/plot"
)

// drawRule draws what a rule makes of the gradient.
func (p inspector) drawRule(area render.Rect) {
	move, plain := p.shown(study.Scaled(p.Direction, p.T)), p.shown(study.Scaled(p.Gradient, -p.T))
	d := diagram{x: "move in " + p.axisName(0), arrows: []arrow{{to: move, label: "move", stroke: p.moveStroke()}}}
	if len(p.X) > 1 {
		d.y = "move in " + p.axisName(1)
	}
	downhill, rest := p.line(p.Theme.Accent, 1), p.line(p.Theme.Runs[3], 1)
	directionOnly := func(length float64) {
		if size := study.Norm(plain); size > 0 {
			d.arrows = append(d.arrows, arrow{to: study.Scaled(plain, length/size), label: "direction of −g", stroke: downhill})
		}
	}
	var captions []string
	switch p.run.Scaling {
	case optim.ByMomentum:
		carried := study.Along(move, plain, -1)
		d.arrows = append(d.arrows, arrow{from: make([]float64, len(move)), to: carried, label: "momentum", stroke: rest},
			arrow{from: carried, to: move, label: "−rate·g", stroke: downhill})
		captions = []string{"Momentum and gradient add up to the move", "Momentum plus gradient"}
	case optim.ByGradient:
		d.arrows = append(d.arrows, arrow{to: plain, label: "−rate·g", stroke: downhill})
		captions = []string{"The rule's move beside a plain gradient step", "The move and a plain step"}
	case optim.ByLength, optim.ByRootSteps:
		directionOnly(0.8 * p.T)
		d.shape = [][]float64{{-p.T, -p.T}, {p.T, -p.T}, {p.T, p.T}, {-p.T, p.T}}
		captions = []string{"The gradient is rescaled. The square is ±rate", "The gradient is rescaled"}
	default:
		directionOnly(0.8 * study.Norm(move))
		captions = []string{"The rule finds the length of its own move", "The move"}
	}
	if len(p.X) == 1 {
		d.shape, captions = nil, captions[1:]
	}
	p.drawDiagram(p.caption(area, captions...), d)
}

var normNames = map[string]string{"l1": "ℓ₁", "l2": "ℓ₂", "linf": "ℓ∞", "quadratic": "quadratic"}

// drawBall draws the norm's unit ball, and the point of it that lies farthest downhill. Beyond two
// dimensions it shows the two steepest coordinates, since the slice's may not move at all.
func (p inspector) drawBall(area render.Rect) {
	axes := study.Ascending(len(p.X), func(d int) float64 { return -math.Abs(p.Gradient[d]) })
	i, j := min(axes[0], axes[1]), max(axes[0], axes[1])
	names, dim := p.Plan.Landscape().Axes, len(p.X)
	d := diagram{x: plot.Variable(names[i]), y: plot.Variable(names[j])}
	switch metric := p.Norm.Metric; p.Norm.Name {
	case "l1":
		d.shape = [][]float64{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
	case "linf":
		d.shape = [][]float64{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}
	case "quadratic":
		d.shape = ellipse([]float64{metric[i*dim+i], metric[i*dim+j], metric[j*dim+i], metric[j*dim+j]})
	default:
		d.shape = ellipse([]float64{1, 0, 0, 1})
	}
	g := []float64{p.Gradient[i], p.Gradient[j]}
	best := study.Scaled([]float64{p.Direction[i], p.Direction[j]}, 1/p.dualNorm())
	size := slices.Max(each(d.shape, study.Norm))
	down := study.Scaled(g, -1.3*size/study.Norm(g))
	d.arrows = []arrow{{to: down, label: "−g", stroke: p.line(p.Theme.Accent, 1)},
		{to: best, label: "chosen v", stroke: p.moveStroke()}}
	d.under = func(a *plot.Axes) {
		across := []float64{-down[1], down[0]}
		ends := each([]float64{-9, 9}, func(t float64) render.Point {
			return a.Point(best[0]+t*across[0],
				best[1]+t*across[1])
		})
		plot.StrokeWithin(p, a.Rect, ends, p.dashed(render.Fade(p.Theme.Accent, 0.7), 0.55))
	}
	name := "unit ball of the " + normNames[p.Norm.Name] + " norm"
	p.drawDiagram(p.caption(area, "The "+name+", and a level line of gᵀv", "The "+name, "The unit ball"), d)
}

// dualNorm is ‖g‖*, since gᵀΔx = −‖g‖*² in steepest descent.
func (p inspector) dualNorm() float64 { return math.Sqrt(-floats.Dot(p.Gradient, p.Direction)) }
