// Package linalg is the linear algebra on a particle's path. Gonum's would do, but its assembly sums in another
// order than its WebAssembly, and a path must have the same bits everywhere.
package linalg

import "math"

// Cholesky is a factor L of A = LLᵀ.
type Cholesky struct {
	n     int
	lower []float64
}

// NewCholesky makes room for the factor of an n×n matrix.
func NewCholesky(n int) Cholesky { return Cholesky{n, make([]float64, n*n)} }

// CholeskyIn keeps the factor in room, row by row.
func CholeskyIn(room []float64, n int) Cholesky { return Cholesky{n, room[:n*n]} }

// Decompose factors a + shift·I and reports whether that is positive definite.
func (c Cholesky) Decompose(a []float64, shift float64) bool {
	n, l := c.n, c.lower
	for i := range n {
		for j := range i + 1 {
			sum := a[i*n+j]
			for k := range j {
				sum -= float64(l[i*n+k] * l[j*n+k])
			}
			if j < i {
				l[i*n+j] = sum / l[j*n+j]
				continue
			}
			// A pivot that is only rounding error counts as 0.
			sum += shift
			if !(sum > 1e-15*math.Abs(a[i*n+i])) {
				return false
			}
			l[i*n+i] = math.Sqrt(sum)
		}
	}
	return true
}

// Solve overwrites b with A⁻¹b.
func (c Cholesky) Solve(b []float64) {
	n, l := c.n, c.lower
	for i := range n {
		for k := range i {
			b[i] -= float64(l[i*n+k] * b[k])
		}
		b[i] /= l[i*n+i]
	}
	for i := n - 1; i >= 0; i-- {
		for k := i + 1; k < n; k++ {
			b[i] -= float64(l[k*n+i] * b[k])
		}
		b[i] /= l[i*n+i]
	}
}
