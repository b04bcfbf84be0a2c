package optim

import "mlsgd/core/optim/linalg"

// conjugate is nonlinear conjugate gradients, with Polak and Ribière's β kept from going below 0.
// It remembers the last gradient and direction.
type conjugate struct{}

func (conjugate) prepare(dim int) (needs, error) { return needs{slots: 2 * dim, precise: true}, nil }

func (conjugate) finder(dim int) func(*particleView) {
	return func(v *particleView) {
		last, d := v.memory[:dim], v.memory[dim:]
		beta := (linalg.Dot(v.g, v.g) - linalg.Dot(v.g, last)) / linalg.Dot(last, last)
		if v.k == 0 || !(beta > 0 && beta < Overflow) {
			beta = 0
		}
		linalg.Scale(d, beta)
		linalg.AddScaled(d, 1, v.g)
		if !(linalg.Dot(d, v.g) > 0) { // it would go uphill, so start again
			copy(d, v.g)
		}
		copy(last, v.g)
		copy(v.g, d)
	}
}

func (conjugate) explain(s *Step) {
	s.Equations = []string{"β = max(0, gᵀ(g − g′)/‖g′‖²), g′ the last gradient", "Δx ← −g + β·Δx", "x ← x + t·Δx"}
	s.define("β", "the share of the last direction that is kept")
}
