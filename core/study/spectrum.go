package study

import (
	"math"

	"gonum.org/v1/gonum/lapack/gonum"
	"gonum.org/v1/gonum/mat"

	"mlsgd/core/numeric"
)

// spectrum gives the extreme eigenvalues of a symmetric matrix, or NaN.
func spectrum(h []float64, dim int) (least, greatest float64) {
	if !numeric.Finite(Norm(h)) {
		return math.NaN(), math.NaN()
	}
	if dim == 2 { // the closed form, which a search of the plane asks for very often
		least, greatest = gonum.Implementation{}.Dlae2(h[0], h[1], h[3])
		return min(least, greatest), max(least, greatest)
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(mat.NewSymDense(dim, h), false) {
		return math.NaN(), math.NaN()
	}
	values := eigen.Values(nil)
	return values[0], values[dim-1]
}
