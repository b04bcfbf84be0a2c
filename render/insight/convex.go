package insight

import (
	"mlsgd/render"
	"mlsgd/render/view"
)

// convex draws one particle's error in every run beside the bounds that need no strong convexity.
// Both axes are logarithmic, so that 1/k and 1/k² are straight lines.
func (s drawing) convex(area render.Rect) []view.Panel {
	d, area := s.beginDescent(area, "Convergence on a convex function",
		"On a smooth convex f, gradient descent has f(xₖ) − f* ≤ C/k, and Nesterov's method C/(k + 1)².")
	if d == nil {
		return nil
	}
	g, c := d.graph(area.W, 1), d.convexity
	g.x.Log, g.x.Lo, g.x.Hi = true, 1, max(g.x.Hi, 10)
	if !c.Convex() {
		s.plot(s.annotate(area, []note{d.flawNote()}), g)
		return nil
	}
	notes := []note{{about: "Constants", text: "M = " + num(c.Greatest) + ", the greatest curvature where f ≤ f(x₀)\n" +
		"R = ‖x₀ − x*‖ = " + num(c.Distance)}}
	for run, r := range s.Plan.Runs {
		constant, formula, obstacle := c.Sublinear(r)
		text := "No bound: " + obstacle + "."
		if obstacle == "" {
			text = "Bound: C = " + formula + " = " + num(constant)
			g.series = append(g.series, d.runBound(g, run, func(k float64) float64 { return constant / k }))
			g.y.Hi = max(g.y.Hi, 1.5*constant)
		}
		notes = append(notes, note{about: s.Plan.Labels[run], text: text})
	}
	constant := c.AcceleratedSublinear()
	g.y.Hi = max(g.y.Hi, constant/3)
	g.series = append(g.series, bound(g, "2MR²/(k + 1)²", d.acceleratedStroke(), func(k float64) float64 {
		return constant / ((k + 1) * (k + 1))
	}))
	notes = append(notes, note{about: "Accelerated", text: "C = 2MR² = " + num(constant) +
		", by Nesterov's method with the rate 1/M = " + num(1/c.Greatest) + " and momentum (k − 1)/(k + 2)"})
	s.plot(s.annotate(area, notes), g)
	return nil
}
