package study

import (
	"math"
	"math/rand/v2"
	"slices"

	"mlsgd/core/landscape"
	"mlsgd/core/numeric"
	"mlsgd/core/optim"
	"mlsgd/core/smoothing"
	"mlsgd/core/swarm"
)

// Flaw is an obstacle and, if it has one, its place.
type Flaw struct {
	Obstacle Obstacle
	At       []float64
}

// Singular reports whether the flaw is that f has no value there.
func (f Flaw) Singular() bool { return f.Obstacle == Undefined || f.Obstacle == Pole }

// roughness looks in a box for a place where f is undefined or unbounded, or where f or else ∇f is not
// Lipschitz. Symbolic derivatives cannot tell: they are blind to a jump, and a formula with an
// abs or a branch in it may still be smooth.
func roughness(raw *smoothing.Exact, box landscape.Box, minima [][]float64, points int) (Flaw, error) {
	chords := chordsOf(box, minima, min(max(points/(2*zooms*zoomPoints), 2), 12))
	flaw, err := steepening(raw.Values, chords)
	if err != nil || flaw.Obstacle != None {
		return flaw, err
	}
	flaw, err = steepening(func(x []float64) ([]float64, error) {
		_, gradients, err := raw.Gradients(x)
		return gradients, err
	}, chords)
	if flaw.Obstacle != None {
		flaw.Obstacle = Kink
	}
	return flaw, err
}

// poleIn looks for a pole of f in a box, and returns its place or nil. Quadrature would step over
// it, and give a figure for an integral that has none.
func poleIn(l *landscape.Landscape, box landscape.Box) ([]float64, error) {
	const chords, budget = 6, 1e7
	if optim.PointWork(l, 0)*chords*zooms*zoomPoints > budget {
		return nil, nil
	}
	flaw, err := steepening(func(x []float64) ([]float64, error) { return smoothing.Values(l, x) },
		chordsOf(box, nil, chords))
	if flaw.Obstacle != Pole {
		return nil, err
	}
	return flaw.At, err
}

// chord is the segment from From to From + Span.
type chord struct{ from, span []float64 }

// chordsOf crosses a box with segments. The first pass through its minimisers, since a cusp
// there is a single point that no other would meet.
func chordsOf(box landscape.Box, minima [][]float64, count int) []chord {
	random := rand.New(rand.NewPCG(3, 4))
	chords := make([]chord, count)
	for i := range chords {
		through, direction := make([]float64, len(box)), make([]float64, len(box))
		for d, r := range box {
			through[d], direction[d] = r.Lo+random.Float64()*(r.Hi-r.Lo), random.NormFloat64()*(r.Hi-r.Lo)
		}
		if i < min(len(minima), count/2) && inside(box, minima[i]) {
			through = minima[i]
		}
		enter, leave := math.Inf(-1), math.Inf(1)
		for d, r := range box {
			a, b := (r.Lo-through[d])/direction[d], (r.Hi-through[d])/direction[d]
			enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
		}
		chords[i] = chord{Along(through, direction, enter), Scaled(direction, leave-enter)}
	}
	return chords
}

const zooms, zoomPoints = 7, 96

// steepening zooms in on the most irregular place of each chord, and returns one where g is
// Undefined, where its difference quotient keeps growing (a Jump), or where the differences
// themselves do (a Pole). g may give several numbers for each point.
func steepening(g objective, chords []chord) (Flaw, error) {
	const early, growth = 2, 20
	chords = slices.Clone(chords)
	n, usual, usualRise := len(chords)*zoomPoints, 0.0, 0.0
	for zoom := range zooms {
		var points [][]float64
		for _, c := range chords {
			for i := range zoomPoints {
				points = append(points, Along(c.from, c.span, float64(i)/(zoomPoints-1)))
			}
		}
		values, err := g(swarm.Columns(points...))
		if err != nil {
			return Flaw{}, err
		}
		if i := slices.IndexFunc(values, func(v float64) bool { return !numeric.Finite(v) }); i >= 0 {
			return Flaw{Undefined, points[i%n]}, nil
		}
		for k, c := range chords {
			spacing := Norm(c.span) / (zoomPoints - 1)
			rise, place := irregularity(values, n, k*zoomPoints)
			if zoom < early {
				usual, usualRise = max(usual, rise/spacing), max(usualRise, rise)
			} else if zoom == zooms-1 && rise/spacing > growth*usual {
				if rise < growth*usualRise {
					return Flaw{Jump, points[place+2]}, nil
				}
				return Flaw{Pole, points[place+2]}, nil
			}
			chords[k] = chord{points[place], Along(points[place+5], points[place], -1)}
		}
	}
	return Flaw{}, nil
}

// irregularity scans one chord's samples, which start at first in each column of n. It returns
// the greatest difference between neighbours beyond rounding, and the start of the six samples
// with the greatest fifth difference, which a smooth background hardly affects.
func irregularity(values []float64, n, first int) (rise float64, place int) {
	worst := -1.0
	for column := 0; column < len(values); column += n {
		v := values[column+first:][:zoomPoints]
		for i := range zoomPoints - 1 {
			rise = max(rise, math.Abs(v[i+1]-v[i])-1e-12*math.Abs(v[i]))
			if i+5 >= zoomPoints {
				continue
			}
			if fifth := math.Abs(v[i+5] - v[i] - 5*(v[i+4]-v[i+1]) + 10*(v[i+3]-v[i+2])); fifth > worst {
				worst, place = fifth, first+i
			}
		}
	}
	return rise, place
}
