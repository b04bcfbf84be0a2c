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
	linalg.Copy(v.memory, v.x)
	linalg.Copy(v.memory[len(v.x):], v.g)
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

func (bfgs) finder(int) func(*particleView) { return findBFGS }

func findBFGS(v *particleView) {
	dim, product := len(v.g), v.scratch
	s, y, h := v.secant()
	if curvature := linalg.Dot(s, y); v.k > 0 && curvature > 0 {
		if h[0] == 0 { // the first estimate takes its scale from the first step
			for d := range dim {
				h[d*dim+d] = curvature / linalg.Dot(y, y)
			}
		}
		linalg.Multiply(product, h, y)
		rho := 1 / curvature
		along := rho * (1 + float64(rho*linalg.Dot(y, product)))
		for i := range dim {
			row, ofStep, ofProduct := h[i*dim:][:dim], float64(along*s[i])-float64(rho*product[i]), -rho*s[i]
			for j := range row {
				row[j] = row[j] + float64(ofStep*s[j]) + float64(ofProduct*product[j])
			}
		}
	}
	v.remember()
	if h[0] != 0 {
		linalg.Multiply(product, h, v.g)
		linalg.Copy(v.g, product)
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

func (limitedBFGS) finder(int) func(*particleView) { return findLimitedBFGS }

func findLimitedBFGS(v *particleView) {
	s, y, rest := v.secant()
	history := lbfgs.HistoryIn(rest, len(s), lbfgsPairs)
	if v.k > 0 {
		history.Add(s, y)
	}
	v.remember()
	history.Apply(v.g)
}

func (limitedBFGS) explain(s *Step) {
	s.Equations = []string{"H = BFGS on the last 10 changes of x and g", "Δx = −Hg", "x ← x + t·Δx"}
	s.define("H", "an estimate of the inverse Hessian")
}
