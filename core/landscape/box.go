package landscape

import (
	"math"
	"strconv"
)

// Range is an interval of one coordinate.
type Range struct{ Lo, Hi float64 }

// Box holds one Range for each coordinate. It is where particles start and what is drawn.
type Box []Range

// Width is the length of the range.
func (r Range) Width() float64 { return r.Hi - r.Lo }

// Clamp is the point of the range that is nearest to x.
func (r Range) Clamp(x float64) float64 {
	switch {
	case x < r.Lo:
		return r.Lo
	case x > r.Hi:
		return r.Hi
	}
	return x
}

// at is the point a share of the way from Lo to Hi.
func (r Range) at(share float64) float64 { return r.Lo + float64(share*r.Width()) }

// reach is the largest magnitude in the range.
func (r Range) reach() float64 { return max(math.Abs(r.Lo), math.Abs(r.Hi)) }

func (r Range) valid() bool { return r.Lo < r.Hi && !math.IsInf(r.Width(), 0) }

// tidy rounds the ends to the fewest digits that move neither by more than a hundredth of the width.
func (r Range) tidy() Range {
	short := func(v float64) float64 {
		for digits := 1; digits < 17; digits++ {
			if near := Significant(v, digits); math.Abs(near-v) <= r.Width()/100 {
				return near
			}
		}
		return v
	}
	return Range{short(r.Lo), short(r.Hi)}
}

// Contains reports whether x is in the box or on its edge. A nil box contains everything.
func (b Box) Contains(x []float64) bool {
	for d, side := range b {
		if x[d] < side.Lo || x[d] > side.Hi {
			return false
		}
	}
	return true
}

// OnEdge reports whether x, which is in the box, touches its edge. A nil box has none.
func (b Box) OnEdge(x []float64) bool {
	for d, side := range b {
		if math.Abs(x[d]-side.Lo) <= 1e-9*side.Width() || math.Abs(x[d]-side.Hi) <= 1e-9*side.Width() {
			return true
		}
	}
	return false
}

// Narrowest is the shortest side.
func (b Box) Narrowest() float64 {
	width := math.Inf(1)
	for _, r := range b {
		width = min(width, r.Width())
	}
	return width
}

// Widest is the longest side.
func (b Box) Widest() (width float64) {
	for _, r := range b {
		width = max(width, r.Width())
	}
	return width
}

// radius is how near counts as arrived where nothing is known of the function.
func (b Box) radius() float64 { return rounded(b.Narrowest() / 50) }

// useBox puts the user's box, if there is one, in place of the landscape's own.
func (l *Landscape) useBox(box Box) error {
	l.UsualBox = l.Box
	if len(box) == 0 {
		return nil
	}
	if len(box) != 1 && len(box) != l.Dim {
		return refuse("box", "takes lo,hi for all coordinates, or a pair for each of the %d", l.Dim)
	}
	for _, r := range box {
		if !r.valid() {
			return refuse("box", "takes finite pairs lo,hi with lo below hi")
		}
	}
	l.Box = padded(box, l.Dim)
	return nil
}

// rounded keeps two significant digits.
func rounded(v float64) float64 { return Significant(v, 2) }

// Significant rounds v to some digits, alike on every platform.
func Significant(v float64, digits int) float64 {
	short, err := strconv.ParseFloat(strconv.FormatFloat(v, 'e', digits-1, 64), 64)
	if err != nil {
		return v // rounding up would overflow
	}
	return short
}
