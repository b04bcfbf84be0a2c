package linesearch

import (
	"math"

	"mlsgd/core/optim/linalg"
)

// bracket holds the first minimiser between a point still falling and, once found, one past it.
type bracket struct {
	lo, hi Trial
	// The slopes by which the secant is drawn. The end that stays has its slope halved (the
	// Illinois rule), so that both ends close in.
	loSlope, hiSlope float64
	movedLo, closed  bool
}

const (
	firstStride  = 1.0 / 1024 // of the box: small, so as not to step over a nearby valley
	strideGrowth = 1.5
	endless      = 1e9 // boxes: f has no minimum along the ray
	maxTrials    = 250
)

// findFirstMinimum is exact line search: the first local minimiser of f(x + tΔx), t > 0, found as
// a root of the slope. It walks out until f turns up, then closes in by secants.
func findFirstMinimum(_ *Search, r *Ray, last *Trial) (done bool) {
	if last == nil {
		r.lo, r.loSlope, r.next = r.Start, r.Start.Slope, firstStride*r.across
		return false
	}
	noise := 8 * epsilon * math.Abs(r.lo.F)
	lower := last.F <= r.lo.F+noise && !math.IsInf(last.F, 0)
	switch {
	case lower && math.Abs(last.Slope) <= 1e-14*-r.Start.Slope && (r.closed || last.Slope >= 0):
		r.End = *last
		return true
	case lower && last.Slope < 0 && !r.closed && r.Trials < maxTrials/2 && hidesValley(r.lo, *last):
		r.next = (r.lo.T + last.T) / 2
		return false
	case lower && last.Slope < 0:
		if r.movedLo {
			r.hiSlope /= 2
		}
		r.lo, r.loSlope, r.movedLo, r.End = *last, last.Slope, true, *last
	default:
		if !r.movedLo {
			r.loSlope /= 2
		}
		r.hi, r.hiSlope, r.movedLo, r.closed = *last, last.Slope, false, true
	}

	if !r.closed {
		r.next = r.lo.T * strideGrowth
		if r.next > endless*r.across {
			r.Outcome = Unbounded
			return true
		}
		return r.Trials >= maxTrials
	}
	width := r.hi.T - r.lo.T
	r.next = r.lo.T + width*r.loSlope/(r.loSlope-r.hiSlope)
	// Halve the bracket where a secant is no guide: past a ridge, or on a very steep wall.
	if !(r.hiSlope >= 0 && r.next > r.lo.T && r.next < r.hi.T) || r.Trials%6 == 0 {
		r.next = r.lo.T + float64(width/2)
	}
	return width <= linalg.Max(r.finest, 4*epsilon*r.hi.T) || r.Trials >= maxTrials
}

// hidesValley reports whether the cubic through two falling points rises halfway between them.
func hidesValley(a, b Trial) bool {
	fall := b.F - a.F - float64(8*epsilon*math.Abs(a.F))
	return 6*fall/(b.T-a.T) > a.Slope+b.Slope
}
