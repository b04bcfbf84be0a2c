package descent

import "math"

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
	next           float64
	bracket
}

// search moves a ray on: it sets r.next to the t to try, or r.End and reports that it is done.
// The first call has no trial.
type search func(m *Method, r *Ray, last *Trial) (done bool)

// Lines are the line searches of N particles from X along Δx = −D.
type Lines struct {
	N       int
	X, D    []float64
	F, G    []float64 // the value and gradient at X
	BoxSize float64
	// Evaluate gives f and its gradient at many points.
	Evaluate func(x []float64) (f, g []float64, err error)
	// Observe, if not nil, sees every trial.
	Observe func(Trial)
}

// Search runs all the searches together, one trial each in a round, and moves X where they
// found a lower point.
func (l *Lines) Search(m *Method) ([]Ray, error) {
	advance := search(backtrack)
	if m.Search == "exact" {
		advance = findFirstMinimum
	}
	rays := make([]Ray, l.N)
	var open []int
	for i := range rays {
		r := &rays[i]
		if l.aim(r, i); r.Start.Slope < 0 && !advance(m, r, nil) {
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
			trial := Trial{rays[i].next, f[j], l.slope(i, g[j:], n)}
			if rays[i].Trials++; l.Observe != nil {
				l.Observe(trial)
			}
			if !advance(m, &rays[i], &trial) {
				stillOpen = append(stillOpen, i)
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
		for d := range dim {
			l.X[d*l.N+i] = l.along(d, i, r.End.T)
		}
	}
	return rays, nil
}

func (l *Lines) aim(r *Ray, i int) {
	var position, direction float64
	for at := i; at < len(l.X); at += l.N {
		position, direction = max(position, math.Abs(l.X[at])), max(direction, math.Abs(l.D[at]))
	}
	r.Start = Trial{F: l.F[i], Slope: l.slope(i, l.G[i:], l.N)}
	r.End = r.Start
	r.finest, r.across = epsilon*max(position, 1e-30*l.BoxSize)/direction, l.BoxSize/direction
}

const epsilon = 0x1p-52

func (l *Lines) along(d, i int, t float64) float64 {
	return l.X[d*l.N+i] - float64(t*l.D[d*l.N+i])
}

// slope is gᵀΔx for ray i, where g's coordinates are stride apart.
func (l *Lines) slope(i int, g []float64, stride int) (sum float64) {
	for d := 0; d*l.N < len(l.D); d++ {
		sum -= float64(g[d*stride] * l.D[d*l.N+i])
	}
	return sum
}
