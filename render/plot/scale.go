// Package plot holds the parts that every chart is made of: scales, ticks,
// axes, number formats, marks, labels and grids of panels.
package plot

import (
	"math"

	"mlsgd/core/numeric"
)

// farthest bounds a pixel coordinate, so that a mark far outside its panel
// still has a position that a canvas can clip.
const farthest = 1e6

// Scale maps the values Lo..Hi onto the pixels From..To. A vertical scale has
// From > To, since pixels count downwards.
type Scale struct {
	Lo, Hi   float64
	From, To float64
	Log      bool
}

// Share is how far v lies from Lo (0) to Hi (1). On a log scale, zero and
// negative values lie infinitely far below.
func (s Scale) Share(v float64) float64 {
	switch {
	case s.Lo == s.Hi:
		return 0.5
	case s.Log:
		return (math.Log(max(v, 0)) - math.Log(s.Lo)) / (math.Log(s.Hi) - math.Log(s.Lo))
	}
	return (v - s.Lo) / (s.Hi - s.Lo)
}

// At is the pixel of v. It is finite unless v is NaN.
func (s Scale) At(v float64) float64 {
	share := max(-farthest, min(s.Share(v), farthest))
	return max(-farthest, min(s.From+share*(s.To-s.From), farthest))
}

// Invert is the value at a pixel.
func (s Scale) Invert(pixel float64) float64 {
	if s.From == s.To {
		return s.Lo
	}
	share := (pixel - s.From) / (s.To - s.From)
	if s.Log {
		return math.Exp(math.Log(s.Lo) + share*(math.Log(s.Hi)-math.Log(s.Lo)))
	}
	return s.Lo + share*(s.Hi-s.Lo)
}

// Contains reports whether v lies within Lo..Hi.
func (s Scale) Contains(v float64) bool { return s.Lo <= v && v <= s.Hi }

// Length is the scale's extent in pixels.
func (s Scale) Length() float64 { return math.Abs(s.To - s.From) }

// Pixels is the length on a linear scale of a distance between values.
func (s Scale) Pixels(distance float64) float64 {
	if s.Lo == s.Hi {
		return 0
	}
	return min(distance/(s.Hi-s.Lo)*s.Length(), farthest)
}

// Extent is the least and greatest of the finite values in the series, or of
// the positive ones for a log scale. It always returns lo < hi.
func Extent(log bool, series ...[]float64) (lo, hi float64) {
	lo, hi = math.Inf(1), math.Inf(-1)
	for _, values := range series {
		for _, v := range values {
			if numeric.Finite(v) && (!log || v > 0) {
				lo, hi = min(lo, v), max(hi, v)
			}
		}
	}
	switch {
	case lo > hi && log:
		return 0.1, 10
	case lo > hi:
		return 0, 1
	case lo == hi && log:
		return lo / 2, hi * 2
	case lo == hi:
		half := max(math.Abs(lo)/2, 0.5)
		return lo - half, hi + half
	}
	return lo, hi
}

// Pad widens lo..hi at each end by a share of its length.
func Pad(lo, hi, share float64) (float64, float64) {
	margin := hi*share - lo*share
	return lo - margin, hi + margin
}

// PerPixel is the distance that one pixel of a linear scale stands for.
func (s Scale) PerPixel() float64 { return (s.Hi - s.Lo) / s.Length() }
