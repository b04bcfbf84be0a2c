package optim

import "mlsgd/core/optim/linalg"

// conjugate is nonlinear conjugate gradients, with Polak and Ribière's β kept from going below 0.
// It remembers the last gradient and direction.
type conjugate struct{}

func (conjugate) prepare(dim int) (needs, error) { return needs{slots: 2 * dim, precise: true}, nil }

func (conjugate) finder(int) func(*particleView) { return findConjugate }

func findConjugate(v *particleView) {
	g := v.g
	last, d := v.memory[:len(g)], v.memory[len(g):][:len(g)]
	beta := (linalg.Dot(g, g) - linalg.Dot(g, last)) / linalg.Dot(last, last)
	if v.k == 0 || !(beta > 0 && beta < Overflow) {
		beta = 0
	}
	for j, slope := range g {
		last[j], d[j] = slope, float64(beta*d[j])+slope
	}
	if linalg.Dot(d, g) > 0 {
		linalg.Copy(g, d)
	} else { // it would go uphill, so start again
		linalg.Copy(d, g)
	}
}

func (conjugate) explain(s *Step) {
	s.Equations = []string{"β = max(0, gᵀ(g − g′)/‖g′‖²), g′ the last gradient", "Δx ← −g + β·Δx", "x ← x + t·Δx"}
	s.define("β", "the share of the last direction that is kept")
}
