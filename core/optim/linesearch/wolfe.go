package linesearch

import (
	"math"

	"mlsgd/core/optim/linalg"
)

// WolfeDecrease is the share c₁ of the tangent's decrease that Wolfe's first condition demands.
const WolfeDecrease = 1e-4

// wolfe looks for a step that meets the strong Wolfe conditions,
//
//	f(x + tΔx) ≤ f(x) + c₁t·∇fᵀΔx   and   |∇f(x + tΔx)ᵀΔx| ≤ c₂·|∇fᵀΔx|,
//
// by Nocedal and Wright's algorithms 3.5 and 3.6. At a kink no step may meet them. Then it takes the lowest that
// meets the weak ones, which let the slope be as large as it likes upward.
func wolfe(s *Search, r *Ray, last *Trial) (done bool) {
	const growth, mostTrials = 4, 60
	if last == nil {
		r.lo, r.next = r.Start, r.guess
		return false
	}
	decreased := last.F <= r.Start.F+float64(WolfeDecrease*last.T*r.Start.Slope) && !math.IsInf(last.F, 0)
	flat := -float64(s.Curvature * r.Start.Slope)
	if decreased && last.Slope >= -flat && (last.Slope <= flat || last.F < r.End.F) {
		r.End = *last
		if last.Slope <= flat {
			return true
		}
	}
	// lo is the lowest trial that has decreased, and f falls from it toward hi.
	switch {
	case !decreased || last.F >= r.lo.F:
		r.hi, r.closed = *last, true
	case last.Slope >= 0 && !r.closed || r.closed && last.Slope*(r.hi.T-r.lo.T) >= 0:
		r.lo, r.hi, r.closed = *last, r.lo, true
	default:
		r.lo = *last
	}
	if !r.closed {
		r.next *= growth
		if r.next > endless*r.across {
			r.End, r.Outcome = r.lo, Unbounded
			return true
		}
		return false
	}
	r.next = interpolate(r.lo, r.hi)
	return math.Abs(r.hi.T-r.lo.T) <= r.finest || r.Trials >= mostTrials
}

// interpolate gives the minimiser of the cubic through two trials, kept a little away from both.
func interpolate(a, b Trial) float64 {
	const margin = 0.05
	width := b.T - a.T
	d1 := a.Slope + b.Slope - 3*(b.F-a.F)/width
	d2 := math.Copysign(math.Sqrt(float64(d1*d1)-float64(a.Slope*b.Slope)), width)
	share := 1 - (b.Slope+d2-d1)/(b.Slope-a.Slope+float64(2*d2))
	if math.IsNaN(share) {
		share = 0.5
	}
	return a.T + float64(width*linalg.Max(linalg.Min(share, 1-margin), margin))
}
