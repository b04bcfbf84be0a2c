package study

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"mlsgd/core/numeric"
)

// ColorScale maps values of f to levels from 0 to 1. It is a continuous function of
// the field it was made from, so colours hold steady while the field morphs.
type ColorScale struct {
	Lo, Hi float64 // the range of f, less any pole
	// Bend stretches the low values (or, below 0, the high ones) logarithmically.
	Bend float64
	// Focus is the share of the levels given to Middle ± Spread, where poles
	// or steep walls would otherwise squeeze the ripples into one colour.
	Focus, Middle, Spread float64
}

// colorScaleOf suits a scale to a field's values, of which NaN are left out.
func colorScaleOf(values []float64) ColorScale {
	least, most := extent(values)
	sample := make([]float64, 0, 4096)
	for i := range min(len(values), cap(sample)) {
		if len(values) > cap(sample) {
			// The golden ratio picks evenly from rows and columns alike.
			_, at := math.Modf(float64(i) * math.Phi)
			i = int(at * float64(len(values)))
		}
		if numeric.Finite(values[i]) {
			sample = append(sample, values[i])
		}
	}
	size := max(math.Abs(least), math.Abs(most))
	if len(sample) == 0 || most-least < 1e-13*size {
		return ColorScale{Lo: least - max(size, 1)/2, Hi: least + max(size, 1)/2}
	}
	slices.Sort(sample)
	quantile := func(p float64) float64 { return stat.Quantile(p, stat.Empirical, sample, nil) }

	t := ColorScale{Lo: max(least, -1e300), Hi: min(most, 1e300)}
	if low, high := quantile(0.03), quantile(0.97); high-low > 1e-6*(t.Hi-t.Lo) || quantile(0.25) < quantile(0.75) {
		t.Lo, t.Hi = max(t.Lo, low-4*(quantile(0.8)-low)-(high-low)/4), min(t.Hi, high+2*(high-low))
	}
	if !(t.Lo < t.Hi) {
		t.Lo, t.Hi = least, most
	}

	// The bend that puts the median at level ½, of the values above a flat floor.
	floor, _ := slices.BinarySearch(sample, math.Nextafter(t.Lo, t.Hi))
	if above := sample[floor:]; len(above) > 0 {
		m := max((above[len(above)/2]-t.Lo)/(t.Hi-t.Lo), 1e-100)
		t.Bend = max((1-2*m)/(m*m), -0.9)
		// No more than spreads the lowest hundredth over a few colours.
		t.Bend = min(t.Bend, 3*(t.Hi-t.Lo)/(above[len(above)/100]-t.Lo))
	}
	// Local minima lie low in the picture, so its low part gets more of the
	// colours, unless that is the side of a well or a pole.
	well := max(0, min(4*(quantile(0.1)-t.Lo)/(t.Hi-t.Lo)-0.6, 1))
	if lower, upper := quantile(0.05+0.2*well), quantile(0.6+0.15*well); upper-lower > 1e-3*(t.Hi-t.Lo) {
		t.Focus = max(0, min(1.6-3*(t.Level(upper)-t.Level(lower)), 0.65))
		t.Middle, t.Spread = quantile(0.1+0.4*well), 0.7*(upper-lower)
	}
	return t
}

// Heights is the scale for heights: true to scale, unless steep walls would flatten all the rest.
func (t ColorScale) Heights() ColorScale {
	return ColorScale{Lo: t.Lo, Hi: t.Hi, Bend: max(t.Bend-10, 0) / 2}
}

// Level is where v lies, from 0 to 1. NaN stays NaN.
func (t ColorScale) Level(v float64) float64 {
	v = max(t.Lo, min(v, t.Hi))
	level := (v - t.Lo) / (t.Hi - t.Lo)
	if math.Abs(t.Bend) > 1e-6 {
		level = math.Log(1+t.Bend*level) / math.Log(1+t.Bend)
	}
	if t.Focus > 0 {
		squash := func(v float64) float64 { return (v - t.Middle) / (t.Spread + math.Abs(v-t.Middle)) }
		level += t.Focus * ((squash(v)-squash(t.Lo))/(squash(t.Hi)-squash(t.Lo)) - level)
	}
	return level
}

// Value is the inverse of Level.
func (t ColorScale) Value(level float64) float64 {
	plain := func(level float64) float64 {
		if math.Abs(t.Bend) > 1e-6 {
			level = math.Expm1(level*math.Log1p(t.Bend)) / t.Bend
		}
		return t.Lo + level*(t.Hi-t.Lo)
	}
	if t.Focus == 0 {
		return plain(level)
	}
	lo, hi := 0.0, 1.0
	for range 30 {
		if middle := (lo + hi) / 2; t.Level(plain(middle)) < level {
			lo = middle
		} else {
			hi = middle
		}
	}
	return plain(hi)
}
