package descent

import "math"

// cholesky is a factor L of A = LLᵀ. gonum's would do, but its assembly sums in another order
// than its WebAssembly, and a particle's path must have the same bits everywhere.
type cholesky struct {
	n     int
	lower []float64
}

func newCholesky(n int) cholesky { return cholesky{n, make([]float64, n*n)} }

// decompose factors a + shift·I and reports whether that is positive definite.
func (c cholesky) decompose(a []float64, shift float64) bool {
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
			if sum += shift; !(sum > 1e-15*math.Abs(a[i*n+i])) {
				return false
			}
			l[i*n+i] = math.Sqrt(sum)
		}
	}
	return true
}

// solve overwrites b with A⁻¹b.
func (c cholesky) solve(b []float64) {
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
