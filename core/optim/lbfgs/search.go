package lbfgs

import (
	"math"

	"mlsgd/core/landscape"
	"mlsgd/core/optim/linalg"
)

// Search is a descent to the nearest minimum that asks for one point at a time, so that many can share each call to
// the landscape. It backtracks within a trust radius. Lengths and slopes are in sides of the box.
type Search struct {
	box     landscape.Box
	bounded bool
	sides   []float64
	pairs   int
	change  []float64 // scratch

	// These lie in the state attached.
	numbers *[searchNumbers]float64
	X       []float64 // the lowest point so far
	g, step []float64
	history History
}

const (
	firstValue = iota // f where the search began; NaN until that is known
	value             // f at X
	slope             // of f along the step
	length            // of the step
	radius            // the longest step allowed
	taken             // steps so far
	searchNumbers
)

const (
	shortestStep, longestStep = 1e-14, 1e30
	overflow                  = 1e150
)

// pairsFor is enough for a whole Hessian in few dimensions, and stays cheap in many.
func pairsFor(dim int) int { return min(2*dim+2, max(200/dim, 5)) }

// SearchSize is how many numbers a search's state takes.
func SearchSize(dim int) int { return searchNumbers + 3*dim + HistorySize(dim, pairsFor(dim)) }

// NewSearch makes a search for one goroutine. A bounded one keeps to the box.
func NewSearch(box landscape.Box, bounded bool) *Search {
	s := &Search{box: box, bounded: bounded, pairs: pairsFor(len(box)), change: make([]float64, len(box))}
	for _, side := range box {
		s.sides = append(s.sides, side.Hi-side.Lo)
	}
	return s
}

// Attach turns to the search that is kept in state.
func (s *Search) Attach(state []float64) {
	dim, rest := len(s.box), state[searchNumbers:]
	s.numbers, s.X, s.g, s.step = (*[searchNumbers]float64)(state), rest[:dim], rest[dim:2*dim], rest[2*dim:3*dim]
	s.history = HistoryIn(rest[3*dim:], dim, s.pairs)
}

// Begin starts afresh from X, with a first step of this length.
func (s *Search) Begin(firstStep float64) {
	s.numbers[firstValue], s.numbers[value] = math.NaN(), math.Inf(1)
	s.numbers[radius], s.numbers[taken] = firstStep, 0
	s.history.Clear()
	clear(s.step)
}

// Value is f at X, or +Inf if that is not known or not finite.
func (s *Search) Value() float64 { return s.numbers[value] }

// Steps is how many steps it has taken.
func (s *Search) Steps() int { return int(s.numbers[taken]) }

// Ask writes the point to try next.
func (s *Search) Ask(point []float64) {
	for d, side := range s.sides {
		point[d] = s.X[d] + float64(side*s.step[d])
		if s.bounded {
			point[d] = s.box[d].Clamp(point[d])
		}
	}
}

// Tell takes f and its gradient at the point asked for, and reports whether to go on. The search is given up
// once it shows no promise of getting below bar.
func (s *Search) Tell(point []float64, f float64, gradient []float64, bar float64) bool {
	const (
		sufficient = 1e-4 // of the tangent's decrease
		optimism   = 10   // the factor by which the model of f may be wrong
	)
	n := s.numbers
	defined, first := math.Abs(f) < overflow, math.IsNaN(n[firstValue])
	switch {
	case first && !defined:
		return false
	case first:
		n[firstValue] = f
	case !defined || !(f < n[value]+float64(sufficient*n[slope])):
		return s.backtrack(f)
	}
	curved := s.accept(point, f, gradient, first)
	s.aim()
	hopeless := f > bar && curved && s.history.Len() >= 2 && f+float64(optimism*n[slope]) > bar
	if hopeless || !(n[slope] < -float64(1e-16*math.Abs(f))) && curved || !(n[slope] < 0) {
		return false
	}
	if !curved || n[length] > n[radius] {
		s.scale(n[radius] / n[length])
	}
	return n[length] > shortestStep && n[length] < longestStep
}

// accept moves to a point, and reports whether f curved upward on the way.
func (s *Search) accept(point []float64, f float64, gradient []float64, first bool) (curved bool) {
	n := s.numbers
	for d, side := range s.sides {
		g := float64(gradient[d] * side)
		if s.blocked(d, point[d], -g) {
			g = 0
		}
		s.step[d], s.change[d] = (point[d]-s.X[d])/side, g-s.g[d]
		s.X[d], s.g[d] = point[d], g
	}
	if !first {
		curved = s.history.Add(s.step, s.change)
		// The radius grows after a step along which f was near a parabola. Otherwise the search would stride
		// on from one basin to the next.
		fall, parabola := f-n[value], float64((n[slope]+linalg.Dot(s.g, s.step))/2)
		if math.Abs(fall-parabola) <= -fall/4 {
			n[radius] = linalg.Max(3*n[length], n[radius])
		} else {
			n[radius] = n[length]
		}
		n[taken]++
	}
	n[value] = f
	return curved
}

// blocked reports whether a move of coordinate d from x would leave the box at once.
func (s *Search) blocked(d int, x, move float64) bool {
	return s.bounded && (x <= s.box[d].Lo && move <= 0 || x >= s.box[d].Hi && move >= 0)
}

// aim finds the next step.
func (s *Search) aim() {
	for d, g := range s.g {
		s.step[d] = -g
	}
	s.history.Apply(s.step)
	for d, x := range s.X {
		if s.blocked(d, x, s.step[d]) || s.blocked(d, x, -s.g[d]) {
			s.step[d] = 0
		}
	}
	s.numbers[slope], s.numbers[length] = linalg.Dot(s.g, s.step), math.Sqrt(linalg.Dot(s.step, s.step))
}

// backtrack backs off to the lowest point of the parabola through what is known of the line.
func (s *Search) backtrack(f float64) bool {
	n := s.numbers
	by := n[slope] / (2 * (n[slope] - (f - n[value])))
	if !(by > 0.1) {
		by = 0.1
	}
	s.scale(linalg.Min(by, 0.5))
	n[radius] = n[length]
	return n[length] > shortestStep && n[slope] < -float64(1e-16*math.Abs(n[value]))
}

func (s *Search) scale(by float64) {
	linalg.Scale(s.step, by)
	s.numbers[slope] *= by
	s.numbers[length] *= by
}
