package goal

import (
	"cmp"
	"math"
	"slices"

	"mlsgd/core/landscape"
	"mlsgd/core/optim"
	"mlsgd/core/smoothing"
)

const rayStrides = 32

// valuesAt gives f at n points, where place says what coordinate d of point i is.
func valuesAt(l *landscape.Landscape, n int, place func(i, d int) float64) ([]float64, error) {
	x := make([]float64, l.Dim*n)
	for at := range x {
		x[at] = place(at%n, at/n)
	}
	return smoothing.Values(l, x)
}

// raysFrom walks out from a point along some axes, both ways, as far as reach or to the edge of within.
// Each ray holds f at the point and after each stride.
func raysFrom(l *landscape.Landscape, from []float64, reach float64, within landscape.Box) ([][]float64, error) {
	const mostAxes, length = 4, rayStrides + 1
	values, err := valuesAt(l, 2*min(l.Dim, mostAxes)*length, func(i, d int) float64 {
		ray, along := i/length, reach*float64(i%length)/rayStrides
		if d != ray/2 {
			return from[d]
		}
		x := from[d] + float64(along*float64(1-ray%2*2))
		if within != nil {
			return within[d].Clamp(x)
		}
		return x
	})
	return slices.Collect(slices.Chunk(values, length)), err
}

// rounding is a change in a value of f that means nothing.
func rounding(f float64) float64 { return float64(1e-13 * math.Abs(f)) }

// fallsOutward reports whether a point is outside the box with lower ground a little further out,
// as on exp(−x), which has no minimum.
func fallsOutward(l *landscape.Landscape, box landscape.Box, c Candidate) (bool, error) {
	const further = 0.01
	f, err := valuesAt(l, 1, func(_, d int) float64 { return c.X[d] + float64(further*(c.X[d]-box[d].Clamp(c.X[d]))) })
	return err == nil && f[0] < c.F-rounding(c.F), err
}

// isPole reports whether a point lies down a well with no bottom, as on log|x| or 1/x: along some
// axis f makes much of its rise at once, on both sides. Beside a jump it does so on one.
func isPole(l *landscape.Landscape, c Candidate) (bool, error) {
	const atOnce, much = 1e-9, 0.25
	far, err := raysFrom(l, c.X, l.Radius, nil)
	if err != nil {
		return false, err
	}
	near, err := raysFrom(l, c.X, atOnce*l.Radius, nil)
	if err != nil {
		return false, err
	}
	abrupt := func(ray int) bool {
		rise := near[ray][rayStrides] - c.F
		return math.IsNaN(rise) || rise > float64(much*max(far[ray][rayStrides]-c.F, 0))+rounding(c.F)
	}
	for ray := 0; ray < len(far); ray += 2 {
		if abrupt(ray) && abrupt(ray+1) {
			return true, nil
		}
	}
	return false, nil
}

// basin is what counts as being at a minimum.
type basin struct {
	radius float64
	// slack is for a point, and wideSlack for a ring or a valley, along which f does not rise at all.
	slack, wideSlack float64
}

// measureBasin halves the radius, unless it is the user's, until it stops short of every ridge, beyond which
// lies another minimum. The slacks are small parts of the least and the greatest rise of f at that radius.
func (s search) measureBasin(best Candidate, within landscape.Box) (basin, error) {
	const ofLeast, ofGreatest = 1e-5, 1e-2
	l, widest := s.landscape, cmp.Or(s.radius, s.landscape.Radius)
	rays, err := raysFrom(l, best.X, widest, within)
	if err != nil {
		return basin{}, err
	}
	strides, noise := rayStrides, rounding(best.F)+math.SmallestNonzeroFloat64
	for _, ray := range rays {
		for j := 2; j <= strides && s.radius == 0; j++ {
			if ray[j] < ray[j-1]-noise {
				strides = max(strides/2, 1)
				j = 1
			}
		}
	}
	radius := widest * float64(strides) / rayStrides
	if l.Data != nil && s.radius == 0 {
		return basin{radius: radius, slack: slackOfFit(l.Data, best.F)}, nil
	}
	var rises []float64
	for _, ray := range rays {
		rise := ray[strides] - ray[0]
		if rise > noise && rise < optim.Overflow {
			rises = append(rises, rise)
		}
	}
	if rises == nil {
		return basin{radius: radius, slack: noise}, nil
	}
	return basin{radius, float64(ofLeast*slices.Min(rises)) + noise, float64(ofGreatest * slices.Max(rises))}, nil
}

// slackOfFit is a millionth of the loss, or for an exact fit a millionth of the spread of the target, squared.
// The rise of f says nothing here: parameters may differ in scale by any factor.
func slackOfFit(d *landscape.Data, loss float64) float64 {
	lo, hi := math.Inf(1), math.Inf(-1)
	for row := range slices.Chunk(d.Rows, d.Width) {
		lo, hi = min(lo, row[d.Width-1]), max(hi, row[d.Width-1])
	}
	return float64(1e-6*loss) + float64(1e-14*(hi-lo)*(hi-lo))
}

// Heights is the range of f beyond which a particle outside the box has run off: a million times further up and
// down than f varies in the box and at the start, if there is one.
func Heights(l *landscape.Landscape, box landscape.Box, start []float64) (landscape.Range, error) {
	const samples, times = 64, 1e6
	values, err := valuesAt(l, samples, func(i, d int) float64 {
		if i == 0 && start != nil {
			return start[d]
		}
		return box[d].Lo + float64(box[d].Width()*smoothing.Fraction(smoothing.ParticleKey(0, i), d))
	})
	values = slices.DeleteFunc(values, func(f float64) bool { return !(math.Abs(f) < optim.Overflow) })
	if err != nil || len(values) == 0 || slices.Min(values) == slices.Max(values) {
		return landscape.Range{Lo: -optim.Overflow, Hi: optim.Overflow}, err
	}
	margin := float64(times * (slices.Max(values) - slices.Min(values)))
	return landscape.Range{Lo: slices.Min(values) - margin, Hi: slices.Max(values) + margin}, nil
}
