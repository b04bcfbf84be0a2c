package insight

import (
	"math"

	"mlsgd/core/optim"
	"mlsgd/core/optim/linesearch"
	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// linear draws one particle's error in every run beside the geometric bounds of gradient descent
// and of Nesterov's method.
func (s drawing) linear(area render.Rect) []view.Panel {
	d, area := s.beginDescent(area, "Linear convergence",
		"On a strongly convex f, gradient descent has f(xₖ) − f* ≤ cᵏ(f(x₀) − f*).")
	if d == nil {
		return nil
	}
	g, c := d.graph(area.W, 0), d.convexity
	if g.x.Hi < 12 {
		g.x.Ticks = wholeTicks(g.x.Hi)
	}
	if c.Obstacle != study.None {
		s.plot(s.annotate(area, []note{d.flawNote()}), g)
		return nil
	}
	notes := []note{{about: "Constants", text: "m = " + num(c.Least) + ", M = " + num(c.Greatest) +
		", κ = M/m = " + num(c.Greatest/c.Least) + ": the extreme curvatures where f ≤ f(x₀)"}}
	for run := range d.histories {
		notes = append(notes, d.addRate(&g, run))
	}
	factor, momentum := c.Accelerated()
	g.series = append(g.series, bound(g, "2(1 − 1/√κ)ᵏ", d.acceleratedStroke(), func(k float64) float64 {
		return 2 * d.start * math.Pow(factor, k)
	}))
	notes = append(notes, note{about: "Accelerated", text: "c = 1 − 1/√κ = " + nearOne(factor) +
		", by Nesterov's method with the rate 1/M = " + num(1/c.Greatest) + " and momentum " + nearOne(momentum)})
	s.plot(s.annotate(area, notes), g)
	return nil
}

// addRate adds a run's bound to the graph, if it has one, and sets its c beside the measured one.
func (d *descent) addRate(g *graph, run int) note {
	line, n, r := g.series[run], note{about: d.Plan.Labels[run]}, d.Plan.Runs[run]
	last := len(line.ys) - 1
	for last > 0 && !(line.ys[last] > 100*d.rounding) {
		last--
	}
	if last > 0 {
		n.text = "Measured: ×" + nearOne(math.Pow(line.ys[last]/line.ys[0], 1/line.xs[last])) + " a step\n"
	}
	c, formula, obstacle := d.convexity.Contraction(r)
	if obstacle != "" {
		n.text += "No bound: " + obstacle + "."
		return n
	}
	n.text += "Bound: c = " + formula + " = " + nearOne(c)
	limit := d.runBound(*g, run, func(k float64) float64 { return d.start * math.Pow(c, k) })
	if search := optim.SearchOf(r.Optimizer); search.Accepts() == linesearch.Minimum {
		limit.label = "(1 − m/M)ᵏ"
	}
	g.series = append(g.series, limit)
	return n
}

// nearOne writes a factor with enough digits to tell it from 1.
func nearOne(c float64) string {
	return plot.Number(c, int(min(max(2-math.Log10(math.Abs(1-c)), 3), 12)))
}
