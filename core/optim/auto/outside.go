package auto

import (
	"math"

	"mlsgd/core/landscape"
	"mlsgd/core/smoothing"
)

// A particle may leave the box for a minimum outside it. But many textbook functions, such as
// Schwefel's, deepen without end out there and are meant only within their box. A particle that
// keeps finding lower ground ever further out becomes confined: it settles for the lowest minimum
// inside, if there is one.

// endlessRatio is how many times further out lower ground must lie to show that it has no end.
const endlessRatio = 4

// mayConfine is false for a fit to data, whose squared error has a floor.
func (s *search) mayConfine() bool { return s.Landscape.Data == nil }

// conclude takes stock when a search has ended.
func (s *search) conclude() {
	row := s.row
	switch {
	case row[confined] == 1:
		lower := row[value] < row[lowest]-rounding(row[lowest])
		if !math.IsNaN(row[firstValue]) && inside(s.Box, s.x) && (row[astray] == 1 || lower) {
			s.show()
		}
	case row[astray] == 1 && s.mayConfine():
		if row[horizon] == 0 {
			row[horizon] = s.distance()
		}
		if s.distance() > endlessRatio*row[horizon] || s.escaped() {
			row[confined] = 1
		}
	}
}

// distance is how many sides the particle is from the middle of the box.
func (s *search) distance() (sides float64) {
	for d, side := range s.Box {
		sides = max(sides, math.Abs(s.shown[d*s.n]-middle(side))/s.sides[d])
	}
	return sides
}

func middle(side landscape.Range) float64 { return float64((side.Lo + side.Hi) / 2) }

// lookFurther starts a search beyond the particle, up to endlessRatio times as far out.
func (s *search) lookFurther(key uint32) {
	times := 1 + float64((endlessRatio-1)*smoothing.Fraction(key, 0))
	for d, side := range s.Box {
		s.x[d] = middle(side) + float64(times*(s.shown[d*s.n]-middle(side)))
	}
	s.restart(1.0 / 16)
}

// Confined counts the n polishing particles with this state that have become confined.
func Confined(state []float64, n int) (count int) {
	for i := range n {
		count += int(state[i*len(state)/n+confined])
	}
	return count
}

// rounding is a change in a value of f that means nothing.
func rounding(f float64) float64 { return float64(1e-13 * math.Abs(f)) }

func inside(box landscape.Box, x []float64) bool {
	for d, side := range box {
		if x[d] < side.Lo || x[d] > side.Hi {
			return false
		}
	}
	return true
}

// escaped reports whether the particle's lowest point shows that f falls for ever.
func (s *search) escaped() bool {
	const far, deep = 1e15, -1e100
	for d, side := range s.Box {
		if math.Abs(s.shown[d*s.n]-side.Lo) > far*s.sides[d] {
			return true
		}
	}
	return s.row[lowest] < deep
}
