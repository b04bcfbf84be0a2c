package linesearch

import (
	"math"
	"slices"

	"mlsgd/core/landscape"
	"mlsgd/core/optim/linalg"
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

	allowed        int     // trials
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
	// Evaluate writes f and then its gradient at many points.
	Evaluate func(x, out []float64) error
	// Allowed, if not nil, gives the most trials that a particle may make.
	Allowed func(i int) int
	// Observe, if not nil, sees every trial.
	Observe func(Trial)
}

// Workspace is the scratch memory of one goroutine.
type Workspace struct {
	rays          []Ray
	open          []int     // the rays that go on
	times, slopes []float64 // of their next trials
	points, out   []float64
	trial         Trial
}

func resized[T any](list []T, length int) []T { return slices.Grow(list[:0], length)[:length] }

// Run runs all the searches together, one trial each in a round, and moves X where they found a lower point.
// The rays are the workspace's own.
func (s *Search) Run(w *Workspace, l *Lines) ([]Ray, error) {
	kind, boxSize, dim := s.kind(), l.Box.Widest(), len(l.Box)
	w.rays, w.open = resized(w.rays, l.N), slices.Grow(w.open[:0], l.N)
	w.times, w.slopes = resized(w.times, l.N), resized(w.slopes, l.N)
	clear(w.rays)
	for i := range w.rays {
		r := &w.rays[i]
		l.aim(r, i, boxSize)
		r.guess = s.firstGuess(r, l.Fall[i])
		if r.Start.Slope < 0 && !kind.advance(s, r, nil) && r.allowed > 0 {
			w.times[len(w.open)] = r.next
			w.open = append(w.open, i)
		}
	}
	for n := len(w.open); n > 0; n = len(w.open) {
		w.points, w.out = resized(w.points, dim*n), resized(w.out, (1+dim)*n)
		l.place(w)
		if err := l.Evaluate(w.points, w.out); err != nil {
			return nil, err
		}
		clear(w.slopes[:n])
		if kind.accepts != Armijo || l.Observe != nil { // Armijo's condition reads only values
			l.findSlopes(w)
		}
		s.judge(w, l, kind.advance)
	}
	for i := range w.rays {
		r := &w.rays[i]
		if !(r.End.F < r.Start.F) {
			r.End, r.Outcome = r.Start, NoLower
			continue
		}
		l.F[i], l.Fall[i] = r.End.F, r.Start.F-r.End.F
		for d, side := range l.Box {
			at := d*l.N + i
			l.X[at] = l.confine(side, l.X[at]-float64(r.End.T*l.D[at]))
		}
	}
	return w.rays, nil
}

// place writes the next point of each open ray.
func (l *Lines) place(w *Workspace) {
	n, open, times, bounded := l.N, w.open, w.times[:len(w.open)], l.Bounded
	for d, side := range l.Box {
		x, direction, points := l.X[d*n:][:n], l.D[d*n:][:n], w.points[d*len(open):][:len(open)]
		for j, i := range open {
			points[j] = x[i] - float64(times[j]*direction[i])
			if bounded {
				points[j] = side.Clamp(points[j])
			}
		}
	}
}

// findSlopes adds up the slope by t at each open ray's point.
func (l *Lines) findSlopes(w *Workspace) {
	n, open, times, slopes, bounded := l.N, w.open, w.times[:len(w.open)], w.slopes[:len(w.open)], l.Bounded
	for d := range l.Box {
		x, direction := l.X[d*n:][:n], l.D[d*n:][:n]
		points, g := w.points[d*len(open):][:len(open)], w.out[(1+d)*len(open):][:len(open)]
		for j, i := range open {
			// A coordinate that the box holds back adds nothing.
			if !bounded || points[j] == x[i]-float64(times[j]*direction[i]) {
				slopes[j] -= float64(g[j] * direction[i])
			}
		}
	}
}

// judge tells each open ray what was found at its point, and closes those that are done.
func (s *Search) judge(w *Workspace, l *Lines, advance func(*Search, *Ray, *Trial) bool) {
	open, rays, out, trial, kept := w.open, w.rays, w.out, &w.trial, 0
	times, slopes := w.times[:len(open)], w.slopes[:len(open)]
	for j, i := range open {
		r := &rays[i]
		*trial = Trial{times[j], out[j], slopes[j]}
		r.Trials++
		if l.Observe != nil {
			l.Observe(*trial)
		}
		if !advance(s, r, trial) && r.Trials < r.allowed {
			open[kept], times[kept] = i, r.next
			kept++
		}
		if r.End == *trial && trial.F < r.Start.F {
			for d := range l.Box {
				l.G[d*l.N+i] = out[(1+d)*len(open)+j]
			}
		}
	}
	w.open = open[:kept]
}

// firstGuess expects f to fall as far as it last did. With no last time, it goes a little way across the box.
func (s *Search) firstGuess(r *Ray, fall float64) float64 {
	const littleWay = 1.0 / 64
	switch {
	case fall == 0 && s.Unit:
		return linalg.Min(littleWay*r.across, 1)
	case fall == 0:
		return littleWay * r.across
	case s.Unit:
		return 1
	}
	return linalg.Min(2*fall/-r.Start.Slope, r.across)
}

func (l *Lines) aim(r *Ray, i int, boxSize float64) {
	var position, direction, slope float64
	for at := i; at < len(l.X); at += l.N {
		position, direction = linalg.Max(math.Abs(l.X[at]), position), linalg.Max(math.Abs(l.D[at]), direction)
		slope -= float64(l.G[at] * l.D[at])
	}
	r.Start = Trial{F: l.F[i], Slope: slope}
	r.End = r.Start
	r.finest, r.across = epsilon*linalg.Max(position, 1e-30*boxSize)/direction, boxSize/direction
	r.allowed = math.MaxInt
	if l.Allowed != nil {
		r.allowed = l.Allowed(i)
	}
}

const epsilon = 0x1p-52

func (l *Lines) confine(side landscape.Range, x float64) float64 {
	if l.Bounded {
		return side.Clamp(x)
	}
	return x
}
