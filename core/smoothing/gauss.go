package smoothing

import "math"

// rule is a quadrature rule in one dimension whose weights sum to 1.
type rule struct{ nodes, weights []float64 }

// gaussRule is the n-point rule of the distribution whose orthonormal polynomials satisfy
//
//	b(k+1)·p_{k+1} = (x − a(k))·p_k − b(k)·p_{k−1}.
//
// gonum's rules use functions that platforms round differently, and these nodes lie on a
// particle's path, so the roots are found by bisection on Sturm's sequence.
func gaussRule(n int, a, b func(k float64) float64) rule {
	diagonal, beside := make([]float64, n), make([]float64, n+1)
	bound := 0.0
	for k := range n {
		diagonal[k], beside[k+1] = a(float64(k)), b(float64(k+1))
		bound = max(bound, diagonal[k]+beside[k]+beside[k+1])
	}
	rootsBelow := func(x float64) (count int) {
		pivot := 1.0
		for k := range n {
			if pivot = diagonal[k] - x - beside[k]*beside[k]/pivot; pivot < 0 {
				count++
			}
		}
		return count
	}
	r := rule{make([]float64, n), make([]float64, n)}
	for i := range n {
		lo, hi := -bound, bound
		for range 62 {
			if middle := (lo + hi) / 2; rootsBelow(middle) > i {
				hi = middle
			} else {
				lo = middle
			}
		}
		before, p, squares := 0.0, 1.0, 0.0
		for k := range n {
			squares += float64(p * p)
			before, p = p, (float64((lo-diagonal[k])*p)-float64(beside[k]*before))/beside[k+1]
		}
		r.nodes[i], r.weights[i] = lo, 1/squares
	}
	return r
}

func centred(float64) float64 { return 0 }

// hermite is for the standard normal distribution.
func hermite(n int) rule { return gaussRule(n, centred, math.Sqrt) }

// legendre is for the uniform distribution on [−√3, √3].
func legendre(n int) rule {
	return gaussRule(n, centred, func(k float64) float64 { return root3 * k / math.Sqrt(4*k*k-1) })
}

// twoSidedLaguerre is for the Laplace distribution of variance 1, with n nodes on each side.
func twoSidedLaguerre(n int) (r rule) {
	side := gaussRule(n, func(k float64) float64 { return 2*k + 1 }, func(k float64) float64 { return k })
	for i, t := range side.nodes {
		r.nodes = append(r.nodes, t/math.Sqrt2, -t/math.Sqrt2)
		r.weights = append(r.weights, side.weights[i]/2, side.weights[i]/2)
	}
	return r
}

// chebyshev's nodes are the cosines of n evenly spaced angles.
func chebyshev(n int) rule {
	return gaussRule(n, centred, func(k float64) float64 {
		if k == 1 {
			return math.Sqrt2 / 2
		}
		return 0.5
	})
}
