package lbfgs

import (
	"math"

	"mlsgd/core/landscape"
	"mlsgd/core/optim/linalg"
)

// Search is a descent to the nearest minimum that asks for one point at a time, so that many can share each call to
// the landscape. It backtracks within a trust radius. Lengths and slopes are in sides of the box.
//
// Each descent is kept in a State. The Search holds what they share, for one goroutine.
type Search struct {
	box     landscape.Box
	bounded bool
	sides   []float64
	pairs   int
	change  []float64 // scratch
}

// State is one descent: the numbers below, the lowest point so far, the gradient there, the step, and the history.
type State []float64

const (
	value  = iota // f at X; +Inf until the first trial
	slope         // of f along the step
	length        // of the step
	radius        // the longest step allowed
	taken         // steps so far
	searchNumbers
)

const shortestStep, longestStep = 1e-14, 1e30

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

// Value is f at the lowest point, or +Inf if that is not known or not finite.
func (n State) Value() float64 { return n[value] }

// Steps is how many steps the descent has taken.
func (n State) Steps() int { return int(n[taken]) }

// X is a descent's lowest point so far.
func (s *Search) X(n State) []float64 { return n[searchNumbers:][:len(s.box)] }

func (s *Search) history(n State) History {
	return HistoryIn(n[searchNumbers+3*len(s.box):], len(s.box), s.pairs)
}

// Begin starts afresh from a point, with a first step of this length. That point, once in bounds, is the first to try.
func (s *Search) Begin(n State, point []float64, firstStep float64) {
	n[value], n[radius], n[taken] = math.Inf(1), firstStep, 0
	history := s.history(n)
	history.Clear()
	linalg.Copy(s.X(n), point)
	s.confine(point)
}

func (s *Search) confine(point []float64) {
	for d := 0; s.bounded && d < len(point); d++ {
		point[d] = s.box[d].Clamp(point[d])
	}
}

// Tell takes f, or +Inf, and its gradient at the point tried, and reports whether to go on. If so, it overwrites the
// point with the next. The descent is given up once it shows no promise of getting below bar.
func (s *Search) Tell(n State, point []float64, f float64, gradient []float64, bar float64) bool {
	const (
		sufficient = 1e-4 // of the tangent's decrease
		optimism   = 10   // the factor by which the model of f may be wrong
	)
	defined, first := f < math.Inf(1), n[value] == math.Inf(1)
	by := 1.0 // the step's factor
	var goesOn bool
	switch {
	case first && !defined:
		return false
	case first || defined && f < n[value]+float64(sufficient*n[slope]):
		curved, pairs := s.accept(n, point, f, gradient)
		hopeless := f > bar && curved && pairs >= 2 && f+float64(optimism*n[slope]) > bar
		if hopeless || !(n[slope] < -float64(1e-16*math.Abs(f))) && curved || !(n[slope] < 0) {
			return false
		}
		if !curved || n[length] > n[radius] {
			by = n[radius] / n[length]
		}
		goesOn = by*n[length] < longestStep
	default:
		// Back off to the lowest point of the parabola through what is known of the line.
		by = linalg.Min(linalg.Max(0.1, n[slope]/(2*(n[slope]-(f-n[value])))), 0.5)
		n[radius] = by * n[length]
		goesOn = by*n[slope] < -float64(1e-16*math.Abs(n[value]))
	}
	n[slope] *= by
	n[length] *= by
	if !goesOn || !(n[length] > shortestStep) {
		return false
	}
	x, step := s.X(n), n[searchNumbers+2*len(point):][:len(point)]
	for d, side := range s.sides {
		step[d] *= by
		point[d] = x[d] + float64(side*step[d])
	}
	s.confine(point)
	return true
}

// accept moves to a point and finds the next step. It reports whether f curved upward on the way, and how many pairs
// the history holds.
func (s *Search) accept(n State, point []float64, f float64, gradient []float64) (curved bool, pairs int) {
	dim, history := len(s.sides), s.history(n)
	vectors, change := n[searchNumbers:][:3*dim], s.change[:dim]
	x, g, step := vectors[:dim], vectors[dim:][:dim], vectors[2*dim:][:dim]
	for d, side := range s.sides {
		slope := float64(gradient[d] * side)
		if s.blocked(d, point[d], -slope) {
			slope = 0
		}
		step[d], change[d] = (point[d]-x[d])/side, slope-g[d]
		x[d], g[d] = point[d], slope
	}
	if n[value] < math.Inf(1) { // there was a point before
		curved = history.Add(step, change)
		// The radius grows after a step along which f was near a parabola. Otherwise the search would stride
		// on from one basin to the next.
		fall, parabola := f-n[value], float64((n[slope]+linalg.Dot(g, step))/2)
		if math.Abs(fall-parabola) <= -fall/4 {
			n[radius] = linalg.Max(3*n[length], n[radius])
		} else {
			n[radius] = n[length]
		}
		n[taken]++
	}

	for d := range step {
		step[d] = -g[d]
	}
	history.Apply(step)
	for d := 0; s.bounded && d < dim; d++ {
		if s.blocked(d, x[d], step[d]) || s.blocked(d, x[d], -g[d]) {
			step[d] = 0
		}
	}
	n[value], n[slope], n[length] = f, linalg.Dot(g, step), math.Sqrt(linalg.Dot(step, step))
	return curved, history.Len()
}

// blocked reports whether a move of coordinate d from x would leave the box at once.
func (s *Search) blocked(d int, x, move float64) bool {
	return s.bounded && (x <= s.box[d].Lo && move <= 0 || x >= s.box[d].Hi && move >= 0)
}
