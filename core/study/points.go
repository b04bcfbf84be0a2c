package study

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mlsgd/core/landscape"
	"mlsgd/core/numeric"
)

// Along is x + t·direction, in a new slice.
func Along(x, direction []float64, t float64) []float64 {
	return floats.AddScaledTo(make([]float64, len(x)), x, t, direction)
}

// Scaled is by·v, in a new slice.
func Scaled(v []float64, by float64) []float64 { return floats.ScaleTo(make([]float64, len(v)), by, v) }

// Norm is the Euclidean length.
func Norm(v []float64) float64 { return floats.Norm(v, 2) }

// widen moves every side of a box outwards.
func widen(box landscape.Box, margin float64) landscape.Box {
	wide := make(landscape.Box, len(box))
	for d, r := range box {
		wide[d] = landscape.Range{Lo: r.Lo - margin, Hi: r.Hi + margin}
	}
	return wide
}

// about is the cube that reaches so far from x.
func about(x []float64, reach float64) landscape.Box {
	box := make(landscape.Box, len(x))
	for d, v := range x {
		box[d] = landscape.Range{Lo: v - reach, Hi: v + reach}
	}
	return box
}

// enclose is the least box that holds a box and some points.
func enclose(box landscape.Box, points ...[]float64) landscape.Box {
	box = slices.Clone(box)
	for _, point := range points {
		for d, v := range point {
			box[d] = landscape.Range{Lo: min(box[d].Lo, v), Hi: max(box[d].Hi, v)}
		}
	}
	return box
}

// inside differs from Box.Contains in that an undefined point is outside.
func inside(box landscape.Box, x []float64) bool {
	for d, r := range box {
		if !(r.Lo <= x[d] && x[d] <= r.Hi) {
			return false
		}
	}
	return true
}

func centreOf(box landscape.Box) []float64 {
	centre := make([]float64, len(box))
	for d, r := range box {
		centre[d] = (r.Lo + r.Hi) / 2
	}
	return centre
}

// Ascending is the indices below n in rising order of their values, with NaN first.
func Ascending(n int, value func(i int) float64) []int {
	order, values := make([]int, n), make([]float64, n)
	for i := range order {
		order[i], values[i] = i, value(i)
	}
	slices.SortFunc(order, func(a, b int) int {
		if by := cmp.Compare(values[a], values[b]); by != 0 {
			return by
		}
		return a - b
	})
	return order
}

// extent is the range of the finite values. It is never empty, so that it can be an axis.
func extent(values []float64) (lo, hi float64) {
	kept := slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return !numeric.Finite(v) })
	if len(kept) == 0 {
		return 0, 1
	}
	lo, hi = floats.Min(kept), floats.Max(kept)
	if lo == hi {
		half := max(math.Abs(lo)/2, 0.5)
		return lo - half, hi + half
	}
	return lo, hi
}

// Within is the value a share of the way through a range.
func Within(r landscape.Range, share float64) float64 { return r.Lo + share*(r.Hi-r.Lo) }
