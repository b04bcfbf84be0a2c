package descent

import "math"

// Newton's method steps to the minimum of the local quadratic. Where the Hessian H is not
// positive definite there is none, and τ > 0 lifts it until Δx points downhill.
var newton = &Rule{
	Name: "newton", Title: "Newton", NeedsHessian: true,
	Equation: "Δx = −(H + τI)⁻¹g;  x ← x + t·Δx",
	Apply: func(_ *Method, p *Points) {
		factor, h := newCholesky(p.Dim), make([]float64, p.Dim*p.Dim)
		p.eachGradient(func(i int, g []float64) {
			for entry := range h {
				h[entry] = p.Hessian[entry*p.N+i]
			}
			shift := factorLifted(factor, h)
			factor.solve(g)
			if p.Shift != nil {
				p.Shift[i] = shift
			}
		})
	},
}

// factorLifted factors H + τI and returns τ.
func factorLifted(factor cholesky, h []float64) float64 {
	if factor.decompose(h, 0) {
		return 0
	}
	size := 0.0
	for _, entry := range h {
		size = max(size, math.Abs(entry))
	}
	if !(size > 1e-150 && size < 1e150) { // no usable curvature: take the gradient's step
		clear(h)
		factor.decompose(h, 1)
		return 1
	}
	shift := size / 1024
	for !factor.decompose(h, shift) {
		shift *= 2
	}
	// A shift that only just suffices would leave a direction almost flat, and the step huge.
	factor.decompose(h, 2*shift)
	return 2 * shift
}
