package linesearch

import "math"

// backtrack starts from t = 1 and takes t ← βt until Armijo's condition holds:
//
//	f(x + tΔx) ≤ f(x) + αt·∇fᵀΔx
//
// A trial that is NaN or infinite fails.
func backtrack(s *Search, r *Ray, last *Trial) (done bool) {
	switch {
	case last == nil:
		r.next = 1
	case last.F <= r.Start.F+float64(s.Alpha*last.T*r.Start.Slope) && !math.IsInf(last.F, 0):
		r.End = *last
		return true
	default:
		r.next *= s.Beta
	}
	return !(r.next > r.finest/4)
}
