package optim

import (
	"mlsgd/core/optim/lbfgs"
	"mlsgd/core/optim/linalg"
)

// secant turns the last point and gradient, at the head of a particle's memory, into the step s and the change of
// gradient y since then. It gives the rest of the memory too. The caller must then remember the present ones.
func (v *particleView) secant() (s, y, rest []float64) {
	dim := len(v.x)
	s, y = v.memory[:dim], v.memory[dim:2*dim]
	for d := range dim {
		s[d], y[d] = v.x[d]-s[d], v.g[d]-y[d]
	}
	return s, y, v.memory[2*dim:]
}

func (v *particleView) remember() {
	copy(v.memory, v.x)
	copy(v.memory[len(v.x):], v.g)
}

// bfgs keeps an estimate H of the inverse Hessian, and corrects it after each step so that Hy = s.
type bfgs struct{}

func (bfgs) prepare(dim int) (needs, error) {
	const mostDim = 300
	if dim > mostDim {
		return needs{}, Refuse("method",
			"bfgs keeps a matrix for each particle, in at most %d dimensions: use lbfgs", mostDim)
	}
	return needs{slots: 2*dim + dim*dim, scaled: true}, nil
}

func (bfgs) finder(dim int) func(*particleView) {
	product := make([]float64, dim)
	multiply := func(h, v []float64) {
		for i := range product {
			product[i] = linalg.Dot(h[i*dim:][:dim], v)
		}
	}
	return func(v *particleView) {
		s, y, h := v.secant()
		if curvature := linalg.Dot(s, y); v.k > 0 && curvature > 0 {
			if h[0] == 0 { // the first estimate takes its scale from the first step
				for d := range dim {
					h[d*dim+d] = curvature / linalg.Dot(y, y)
				}
			}
			multiply(h, y)
			rho := 1 / curvature
			along := rho * (1 + float64(rho*linalg.Dot(y, product)))
			for i := range dim {
				row := h[i*dim:][:dim]
				linalg.AddScaled(row, float64(along*s[i])-float64(rho*product[i]), s)
				linalg.AddScaled(row, -rho*s[i], product)
			}
		}
		v.remember()
		if h[0] != 0 {
			multiply(h, v.g)
			copy(v.g, product)
		}
	}
}

func (bfgs) explain(s *Step) {
	s.Equations = []string{
		"s, y = the last changes of x and g", "H ← (I − ρsyᵀ)H(I − ρysᵀ) + ρssᵀ, ρ = 1/sᵀy", "Δx = −Hg", "x ← x + t·Δx",
	}
	s.define("H", "an estimate of the inverse Hessian")
}

// limitedBFGS builds H from the last few steps alone.
type limitedBFGS struct{}

const lbfgsPairs = 10

func (limitedBFGS) prepare(dim int) (needs, error) {
	return needs{slots: 2*dim + lbfgs.HistorySize(dim, lbfgsPairs), scaled: true}, nil
}

func (limitedBFGS) finder(dim int) func(*particleView) {
	return func(v *particleView) {
		s, y, rest := v.secant()
		history := lbfgs.HistoryIn(rest, dim, lbfgsPairs)
		if v.k > 0 {
			history.Add(s, y)
		}
		v.remember()
		history.Apply(v.g)
	}
}

func (limitedBFGS) explain(s *Step) {
	s.Equations = []string{"H = BFGS on the last 10 changes of x and g", "Δx = −Hg", "x ← x + t·Δx"}
	s.define("H", "an estimate of the inverse Hessian")
}
