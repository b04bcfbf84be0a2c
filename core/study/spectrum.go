package study

import "math"

// spectrum gives the extreme eigenvalues of a symmetric matrix, which it overwrites, or NaN.
// gonum's would add a sixth to what the browser downloads.
func spectrum(h []float64, dim int) (least, greatest float64) {
	switch dim {
	case 1:
		return h[0], h[0]
	case 2:
		mean, half := (h[0]+h[3])/2, math.Hypot((h[0]-h[3])/2, h[1])
		return mean - half, mean + half
	}
	size := Norm(h)
	if !finite(size) {
		return math.NaN(), math.NaN()
	}
	beside := tridiagonalise(h, dim)
	// Sturm's count: as many eigenvalues lie below x as T − xI has negative pivots.
	eigenvalue := func(rank int) float64 {
		lo, hi := -size, size
		for range 64 {
			x, below, pivot := (lo+hi)/2, 0, 1.0
			for i := range dim {
				if pivot = h[i*dim+i] - x - beside[i]*(beside[i]/pivot); pivot <= 0 {
					below, pivot = below+1, min(pivot, -1e-300)
				}
			}
			if below > rank {
				hi = x
			} else {
				lo = x
			}
		}
		return hi
	}
	return eigenvalue(0), eigenvalue(dim - 1)
}

// tridiagonalise applies Householder's reflections. It leaves the diagonal in h, and returns the
// size of the entry to the left of each.
func tridiagonalise(h []float64, dim int) []float64 {
	beside := make([]float64, dim)
	for n := dim - 1; n > 0; n-- {
		v := h[n*dim:][:n]
		if beside[n] = Norm(v); beside[n] == 0 {
			continue
		}
		v[n-1] += math.Copysign(beside[n], v[n-1])
		v = Scaled(v, 1/Norm(v))
		w := make([]float64, n)
		for i := range w {
			w[i] = 2 * Dot(h[i*dim:][:n], v)
		}
		w = Along(w, v, -Dot(w, v))
		for i := range n {
			for j := range n {
				h[i*dim+j] -= v[i]*w[j] + w[i]*v[j]
			}
		}
	}
	return beside
}
