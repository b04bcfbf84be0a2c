package optim

import (
	"math"

	"mlsgd/core/optim/linalg"
)

// newton steps to the minimum of the local quadratic. Where the Hessian H is not positive definite there is none,
// and τ > 0 lifts it until Δx points downhill.
type newton struct{}

func (newton) prepare(int) (needs, error) { return needs{hessian: true, scaled: true}, nil }

func (newton) finder(dim int) func(*particleView) {
	factor := linalg.NewCholesky(dim)
	return func(v *particleView) {
		shift := factorLifted(factor, v.hessian, dim)
		factor.Solve(v.g)
		if v.detail != nil {
			v.detail.Shift = shift
		}
	}
}

func (newton) explain(s *Step) {
	s.Equations = []string{"Δx = −(H + τI)⁻¹g", "x ← x + t·Δx"}
	s.define("H", "the Hessian")
	s.define("τ", "what is added to make H positive definite")
}

// pureNewton steps to where the local quadratic is flat, be that a minimum, a maximum or a saddle.
type pureNewton struct{ newton }

func (pureNewton) finder(int) func(*particleView) {
	return func(v *particleView) { linalg.Solve(v.hessian, v.g) }
}

func (pureNewton) explain(s *Step) {
	s.Equations = []string{"Δx = −H⁻¹g", "x ← x + t·Δx"}
	s.define("H", "the Hessian")
}

// factorLifted factors H + τI and returns τ.
func factorLifted(factor linalg.Cholesky, h []float64, dim int) float64 {
	if factor.Decompose(h, 0) {
		return 0
	}
	size := 0.0
	for _, entry := range h {
		size = max(size, math.Abs(entry))
	}
	if !(size > 1e-150 && size < 1e150) { // no usable curvature: take the gradient's step
		clear(h)
		factor.Decompose(h, 1)
		return 1
	}
	shift := size / 1024
	for d := range dim {
		for h[d*dim+d]+shift <= 0 { // no need to try: a positive definite matrix has a positive diagonal
			shift *= 2
		}
	}
	for !factor.Decompose(h, shift) {
		shift *= 2
	}
	// A shift that only just suffices would leave a direction almost flat, and the step huge.
	factor.Decompose(h, 2*shift)
	return 2 * shift
}
