package tune

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"mlsgd/core/landscape"
	"mlsgd/core/optim"
)

const (
	patience       = 5000 // past this many gradient steps, the default is a faster method
	mostNewtonDim  = 50   // past this, the Hessian is slow to compile
	nearlySingular = 1e11 // a Hessian's condition number
	eFoldings      = 34   // e⁻³⁴ of the first error is rounding error
)

// leastSquares advises on a linear fit, whose Hessian decides everything.
type leastSquares struct {
	least, greatest float64 // eigenvalues of the Hessian
	steepestRow     float64 // the largest curvature of one row's loss
}

// isLeastSquares reports whether f is a fit that has been reduced to a quadratic.
func isLeastSquares(l *landscape.Landscape) bool {
	return l.Data != nil && l.Data.Linear && l.Data.LossFunction == landscape.Squares
}

func newLeastSquares(l *landscape.Landscape) leastSquares {
	var q leastSquares
	q.least, q.greatest = extremeEigenvalues(hessianOfQuadratic(l))
	for row := range slices.Chunk(l.Data.Rows, l.Data.Width) {
		curvature := 1.0
		for _, feature := range row[:len(row)-1] {
			curvature += float64(feature * feature)
		}
		q.steepestRow = max(q.steepestRow, curvature)
	}
	return q
}

// hessianOfQuadratic reads each column off the gradient one side of the box away from the minimum.
func hessianOfQuadratic(l *landscape.Landscape) *mat.SymDense {
	n := l.Dim
	x := columnsOf(n, n, func(d, i int) float64 {
		if d == i {
			return l.Minima[0][d] + l.Box[d].Width()
		}
		return l.Minima[0][d]
	})
	_, g := evaluate(l, x)
	hessian := mat.NewSymDense(n, nil)
	for i := range n {
		for d := range i + 1 {
			hessian.SetSym(d, i, g[d][i]/l.Box[i].Width())
		}
	}
	return hessian
}

// extremeEigenvalues keeps only the digits on which all platforms agree.
func extremeEigenvalues(hessian *mat.SymDense) (least, greatest float64) {
	const digits, worstCondition = 3, 1e12
	var eigen mat.EigenSym
	if !eigen.Factorize(hessian, false) {
		return 1, 1
	}
	values := eigen.Values(nil)
	greatest = landscape.Significant(slices.Max(values), digits)
	return landscape.Significant(max(slices.Min(values), greatest/worstCondition), digits), greatest
}

func isStochastic(p Problem) bool { return p.Batch > 0 && p.Batch < p.Landscape.Data.Count }

func (q leastSquares) recipe(p Problem, s optim.Scaling) recipe {
	width := p.Landscape.Box.Narrowest()
	r := recipe{length: width / 200, mu: max(q.least, q.greatest/20), quadratic: true}
	// The error shrinks by 1 − rate·least a step.
	r.rate = min(1.5/q.greatest, 0.1/q.least)
	steps := eFoldings / (r.rate * q.least)
	if isStochastic(p) {
		// No batch may overshoot, and the noise that remains should lie within the radius of arrival,
		// unless steps that quiet would never get there.
		batch := float64(p.Batch)
		quiet := 0.02 * batch / float64(p.Landscape.Dim) / q.greatest
		punctual := 8 / (4 * patience * q.least)
		r.rate = min(r.rate, 0.25*batch/q.steepestRow, max(quiet, punctual))
		steps = 8 / (r.rate * q.least)
	} else {
		r.tolerance = 1e-8 * width * q.least
	}
	if s != optim.ByGradient && s != optim.BySearch {
		steps = max(steps, 700) // a velocity of 0.9 takes this long to die away
	}
	r.steps = roundSteps(min(steps, 4*patience))
	return r
}

func (q leastSquares) choose(p Problem) Suggestion {
	s := For(p, optim.ByGradient)
	switch {
	case s.Steps <= patience || isStochastic(p):
	case p.Raw && p.Landscape.Data.Ridge == 0: // with a ridge, raw features are another problem, not a slower one
	case q.greatest > nearlySingular*q.least:
		return Suggestion{Auto: true} // its polish factorises the rows, where the Hessian has lost its digits
	case p.Landscape.Dim <= mostNewtonDim:
		s = For(p, optim.ByUnit)
		s.Method = "newton"
	default:
		// Polyak's heavy ball, a little short of its best rate.
		gap := rounded(math.Sqrt(q.least / q.greatest))
		s.Method, s.Rate, s.Steps = "momentum", rounded(3/q.greatest), roundSteps(eFoldings/gap)
		s.Momentum = landscape.Significant(1-2*gap, 10)
	}
	return s
}
