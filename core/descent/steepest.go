package descent

import "math"

// Steepest descent takes the unit step, in some norm, on which the tangent plane falls most, and
// scales it by the dual norm of g.
var steepest = &Rule{
	Name: "steepest", Title: "Steepest descent",
	Equation: "Δx = ‖g‖* · argmin{gᵀv : ‖v‖ ≤ 1};  x ← x + t·Δx",
	Apply: func(m *Method, p *Points) {
		switch m.Norm {
		case "l1":
			p.eachGradient(keepLargest)
		case "linf":
			p.eachGradient(spreadEvenly)
		case "quadratic": // d = P⁻¹g
			factor := newCholesky(p.Dim)
			factor.decompose(m.Metric, 0)
			p.eachGradient(func(_ int, g []float64) { factor.solve(g) })
		}
	},
}

// keepLargest leaves the one coordinate with the largest |∂f|.
func keepLargest(_ int, g []float64) {
	largest := 0
	for d := range g {
		if math.Abs(g[d]) > math.Abs(g[largest]) {
			largest = d
		}
	}
	clear(g[:largest])
	clear(g[largest+1:])
}

// spreadEvenly gives ‖g‖₁·sign g.
func spreadEvenly(_ int, g []float64) {
	sum := 0.0
	for _, slope := range g {
		sum += math.Abs(slope)
	}
	for d, slope := range g {
		if slope != 0 {
			g[d] = math.Copysign(sum, slope)
		}
	}
}

// eachGradient lets change rewrite every point's gradient as a vector.
func (p *Points) eachGradient(change func(point int, g []float64)) {
	g := make([]float64, p.Dim)
	for i := range p.N {
		for d := range g {
			g[d] = p.G[d*p.N+i]
		}
		change(i, g)
		for d := range g {
			p.G[d*p.N+i] = g[d]
		}
	}
}
