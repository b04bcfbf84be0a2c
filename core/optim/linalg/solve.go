package linalg

import "math"

// Solve overwrites b with A⁻¹b by Gaussian elimination with partial pivoting, and spoils a, which is row by row.
// A singular A gives infinities or NaN.
func Solve(a, b []float64) {
	n := len(b)
	row := func(i int) []float64 { return a[i*n:][:n] }
	for k := range n {
		pivot := k
		for i := k + 1; i < n; i++ {
			if math.Abs(a[i*n+k]) > math.Abs(a[pivot*n+k]) {
				pivot = i
			}
		}
		for j := range n {
			a[k*n+j], a[pivot*n+j] = a[pivot*n+j], a[k*n+j]
		}
		b[k], b[pivot] = b[pivot], b[k]
		for i := k + 1; i < n; i++ {
			factor := a[i*n+k] / a[k*n+k]
			AddScaled(row(i)[k:], -factor, row(k)[k:])
			b[i] -= float64(factor * b[k])
		}
	}
	for i := n - 1; i >= 0; i-- {
		b[i] = (b[i] - Dot(row(i)[i+1:], b[i+1:])) / a[i*n+i]
	}
}
