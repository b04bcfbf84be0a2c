package study

import (
	"math"
	"math/rand/v2"
	"slices"

	"mlsgd/core/landscape"
	"mlsgd/core/smoothing"
)

// Flaw is an obstacle and, if it has one, its place.
type Flaw struct {
	Obstacle Obstacle
	At       []float64
}

// roughness looks in a box for a place where f is undefined or unbounded, or where f or else ∇f is not
// Lipschitz. Symbolic derivatives cannot tell: they are blind to a jump, and a formula with an
// abs or a branch in it may still be smooth.
func roughness(raw *smoothing.Exact, box landscape.Box, minima [][]float64, points int) (Flaw, error) {
	chords := chordsOf(box, minima, min(max(points/(2*zooms*zoomPoints), 2), 12))
	at, bounded, err := steepening(raw.Values, chords)
	switch {
	case err != nil:
		return Flaw{}, err
	case !bounded:
		return Flaw{Undefined, at}, nil
	case at != nil:
		return Flaw{Jump, at}, nil
	}
	at, _, err = steepening(func(x []float64) ([]float64, error) {
		_, gradients, err := raw.Gradients(x)
		return gradients, err
	}, chords)
	if at != nil {
		return Flaw{Kink, at}, err
	}
	return Flaw{}, err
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

// steepening zooms in on the most irregular place of each chord, and returns one where the
// difference quotient of g keeps growing, or nil. It is not bounded if g is undefined there, or the
// differences themselves grow, as they do at a pole. g may give several numbers for each point.
func steepening(g gauge, chords []chord) (at []float64, bounded bool, err error) {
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
		values, err := g(columns(points...))
		if err != nil {
			return nil, true, err
		}
		if i := slices.IndexFunc(values, func(v float64) bool { return !finite(v) }); i >= 0 {
			return points[i%n], false, nil
		}
		for k, c := range chords {
			spacing := Norm(c.span) / (zoomPoints - 1)
			rise, place := irregularity(values, n, k*zoomPoints)
			if zoom < early {
				usual, usualRise = max(usual, rise/spacing), max(usualRise, rise)
			} else if zoom == zooms-1 && rise/spacing > growth*usual {
				return points[place+2], rise < growth*usualRise, nil
			}
			chords[k] = chord{points[place], Along(points[place+5], points[place], -1)}
		}
	}
	return nil, true, nil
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
