package swarm

import (
	"math"
	"slices"

	"mlsgd/core/landscape"
	"mlsgd/core/smoothing"
)

const rayStrides = 32

// raysFrom walks out from a point along some axes, both ways, as far as reach. Each ray
// holds f at the point and after each stride.
func raysFrom(l *landscape.Landscape, from Point, reach float64) ([][]float64, error) {
	const mostAxes, length = 4, rayStrides + 1
	n := 2 * min(l.Dim, mostAxes) * length
	x := make([]float64, l.Dim*n)
	for i := range n {
		from.put(x, n, i)
		ray, along := i/length, reach*float64(i%length)/rayStrides
		x[ray/2*n+i] += float64(along * float64(1-ray%2*2))
	}
	values, err := smoothing.Values(l, x)
	return slices.Collect(slices.Chunk(values, length)), err
}

// rounding is a change in a value of f that means nothing.
func rounding(f float64) float64 { return float64(1e-13 * math.Abs(f)) }

// fallsOutward reports whether a point is outside the box with lower ground a little further out,
// as on exp(−x), which has no minimum.
func fallsOutward(l *landscape.Landscape, box landscape.Box, p Point) (bool, error) {
	const further = 0.01
	x := slices.Clone(p.X)
	for d, side := range box {
		x[d] += float64(further * (x[d] - max(side.Lo, min(x[d], side.Hi))))
	}
	f, err := smoothing.Values(l, x)
	return f[0] < p.F-rounding(p.F), err
}

// isPole reports whether a point lies down a well with no bottom, as on log|x| or 1/x: along some
// axis f makes much of its rise at once, on both sides. Beside a jump it does so on one.
func isPole(l *landscape.Landscape, p Point, rays [][]float64) (bool, error) {
	const atOnce, much = 1e-9, 0.25
	near, err := raysFrom(l, p, atOnce*l.Radius)
	if err != nil {
		return false, err
	}
	abrupt := func(ray int) bool {
		rise := near[ray][rayStrides] - p.F
		return math.IsNaN(rise) || rise > float64(much*(rays[ray][rayStrides]-p.F))+rounding(p.F)
	}
	for ray := 0; ray < len(rays); ray += 2 {
		if abrupt(ray) && abrupt(ray+1) {
			return true, nil
		}
	}
	return false, nil
}

// measureBasin halves the radius until it stops short of every ridge, beyond which lies another
// minimum. The slack is a tiny part of the least rise of f at that radius.
func measureBasin(rays [][]float64, widest float64) (radius, slack float64) {
	strides, noise := rayStrides, rounding(rays[0][0])
	for _, ray := range rays {
		for j := 2; j <= rayStrides; j++ {
			for ray[j] < ray[j-1]-noise && strides >= j {
				strides /= 2
			}
		}
	}
	least := 0.0
	for _, ray := range rays {
		if rise := ray[strides] - ray[0]; rise > noise && rise < overflow && (least == 0 || rise < least) {
			least = rise
		}
	}
	return widest * float64(strides) / rayStrides, float64(1e-8*least) + noise
}
