package linesearch

import (
	"math"

	"mlsgd/core/landscape"
)

// Trial is a point x + t·Δx that a line search tried: f there, and its slope by t.
type Trial struct{ T, F, Slope float64 }

// Outcome is how a line search ended.
type Outcome uint8

// A search finds a lower point, finds none within rounding error, or follows f down for ever.
const (
	Lower Outcome = iota
	NoLower
	Unbounded
)

// Ray is one particle's line search.
type Ray struct {
	Start, End Trial
	Outcome    Outcome
	Trials     int

	finest, across float64 // the t that first changes x, and the t that crosses the box
	guess, next    float64 // a likely t, and the one to try
	bracket
}

// Lines are the line searches of N particles from X along Δx = −D.
type Lines struct {
	N       int
	X, D    []float64
	F, G    []float64 // the value and gradient at X, which Run keeps so
	Fall    []float64 // how far f fell in the last search, or 0; Run sets it
	Box     landscape.Box
	Bounded bool // trials are projected onto the box
	// Evaluate gives f and its gradient at many points.
	Evaluate func(x []float64) (f, g []float64, err error)
	// Allowed, if not nil, gives the most trials that a particle may make.
	Allowed func(i int) int
	// Observe, if not nil, sees every trial.
	Observe func(Trial)
}

// Run runs all the searches together, one trial each in a round, and moves X where they found a lower point.
func (s *Search) Run(l *Lines) ([]Ray, error) {
	advance, boxSize := s.kind().advance, 0.0
	for _, side := range l.Box {
		boxSize = max(boxSize, side.Hi-side.Lo)
	}
	goesOn := func(i int, r *Ray, last *Trial) bool {
		return !advance(s, r, last) && (l.Allowed == nil || r.Trials < l.Allowed(i))
	}
	rays := make([]Ray, l.N)
	var open []int
	for i := range rays {
		r := &rays[i]
		l.aim(r, i, boxSize)
		r.guess = s.firstGuess(r, l.Fall[i])
		if r.Start.Slope < 0 && goesOn(i, r, nil) {
			open = append(open, i)
		}
	}
	dim := len(l.X) / l.N
	points := make([]float64, dim*len(open))
	for n := len(open); n > 0; n = len(open) {
		for d := range dim {
			for j, i := range open {
				points[d*n+j] = l.along(d, i, rays[i].next)
			}
		}
		f, g, err := l.Evaluate(points[:dim*n])
		if err != nil {
			return nil, err
		}
		stillOpen := open[:0]
		for j, i := range open {
			trial := Trial{rays[i].next, f[j], l.slope(i, rays[i].next, g[j:], n)}
			rays[i].Trials++
			if l.Observe != nil {
				l.Observe(trial)
			}
			if goesOn(i, &rays[i], &trial) {
				stillOpen = append(stillOpen, i)
			}
			if rays[i].End == trial && trial.F < rays[i].Start.F {
				for d := range dim {
					l.G[d*l.N+i] = g[d*n+j]
				}
			}
		}
		open = stillOpen
	}
	for i := range rays {
		r := &rays[i]
		if !(r.End.F < r.Start.F) {
			r.End, r.Outcome = r.Start, NoLower
			continue
		}
		l.F[i], l.Fall[i] = r.End.F, r.Start.F-r.End.F
		for d := range dim {
			l.X[d*l.N+i] = l.along(d, i, r.End.T)
		}
	}
	return rays, nil
}

// firstGuess expects f to fall as far as it last did. With no last time, it goes a little way across the box.
func (s *Search) firstGuess(r *Ray, fall float64) float64 {
	const littleWay = 1.0 / 64
	switch {
	case fall == 0 && s.Unit:
		return min(1, littleWay*r.across)
	case fall == 0:
		return littleWay * r.across
	case s.Unit:
		return 1
	}
	return min(2*fall/-r.Start.Slope, r.across)
}

func (l *Lines) aim(r *Ray, i int, boxSize float64) {
	var position, direction float64
	for at := i; at < len(l.X); at += l.N {
		position, direction = max(position, math.Abs(l.X[at])), max(direction, math.Abs(l.D[at]))
	}
	r.Start = Trial{F: l.F[i], Slope: l.slope(i, 0, l.G[i:], l.N)}
	r.End = r.Start
	r.finest, r.across = epsilon*max(position, 1e-30*boxSize)/direction, boxSize/direction
}

const epsilon = 0x1p-52

func (l *Lines) along(d, i int, t float64) float64 {
	x := l.X[d*l.N+i] - float64(t*l.D[d*l.N+i])
	if l.Bounded {
		return max(l.Box[d].Lo, min(x, l.Box[d].Hi))
	}
	return x
}

// slope is gᵀΔx at t on ray i, where g's coordinates are stride apart. One that the box holds back adds nothing.
func (l *Lines) slope(i int, t float64, g []float64, stride int) (sum float64) {
	for d := range l.Box {
		at := d*l.N + i
		if !l.Bounded || l.along(d, i, t) == l.X[at]-float64(t*l.D[at]) {
			sum -= float64(g[d*stride] * l.D[at])
		}
	}
	return sum
}
