package study

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

// spectrum gives the extreme eigenvalues of a symmetric matrix, or NaN.
func spectrum(h []float64, dim int) (least, greatest float64) {
	var eigen mat.EigenSym
	if !finite(Norm(h)) || !eigen.Factorize(mat.NewSymDense(dim, h), false) {
		return math.NaN(), math.NaN()
	}
	values := eigen.Values(nil)
	return values[0], values[dim-1]
}
