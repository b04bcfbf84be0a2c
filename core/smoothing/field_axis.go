package smoothing

import (
	"math"

	"mlsgd/core/landscape"
)

// fieldAxis is one side of a field. f is sampled on a lattice that has pad
// extra points at each end; convolving leaves its inner points, and the outputs
// are interpolated between those. A wide kernel makes the lattice coarser than
// the outputs, which loses little, as the result is then smooth.
type fieldAxis struct {
	window     landscape.Range
	size       int     // outputs
	first, gap float64 // the first inner point, and the lattice's spacing
	inner, pad int
	sigma      float64   // in cells of the lattice
	taps       []float64 // the kernel on the lattice, 2·pad + 1 weights
}

func (s FieldSpec) axis(d int, size [2]int) fieldAxis {
	if d >= len(s.Window) {
		return fieldAxis{size: 1, inner: 1, taps: []float64{1}}
	}
	window, n := s.Window[d], size[d]
	span := window.Hi - window.Lo
	a := fieldAxis{window: window, size: n, first: window.Lo, gap: span / float64(n-1), inner: n}
	if s.Sigma == 0 {
		return a
	}
	profile, most := s.Kernel.profile(len(s.Window)), n+n/4+72
	if len(s.Window) == 1 {
		most *= 6
	}
	sigma := s.Sigma
	if s.Stretch != nil {
		sigma *= s.Stretch[s.coordinate(d)]
	}
	if gap := (span + 2*profile.reach*sigma) / float64(most); gap > a.gap {
		a.first, a.gap, a.inner = window.Lo-gap, gap, int(span/gap)+4
	}
	a.sigma = sigma / a.gap
	a.taps = profile.taps(a.sigma)
	a.pad = len(a.taps) / 2
	return a
}

// coordinate is the landscape's coordinate along side d of the window.
func (s FieldSpec) coordinate(d int) int {
	if s.Slice[0] == s.Slice[1] || s.Landscape.Dim == 1 {
		return d
	}
	return s.Slice[d]
}

func (a fieldAxis) samples() []float64 { return evenly(a.first, a.gap, -a.pad, a.inner+2*a.pad) }

func (a fieldAxis) outputs() []float64 {
	return evenly(a.window.Lo, (a.window.Hi-a.window.Lo)/float64(max(a.size-1, 1)), 0, a.size)
}

func evenly(origin, gap float64, first, n int) []float64 {
	points := make([]float64, n)
	for i := range points {
		points[i] = origin + float64(first+i)*gap
	}
	return points
}

// stencil makes one point from a run of neighbours, the first of which is given.
type stencil struct {
	first   int
	weights []float64
}

// convolution takes the lattice to its inner points.
func (a fieldAxis) convolution() []stencil {
	stencils := make([]stencil, a.inner)
	for i := range stencils {
		stencils[i] = stencil{i, a.taps}
	}
	return stencils
}

// isOutputs reports whether the inner points are the outputs already.
func (a fieldAxis) isOutputs() bool { return a.first == a.window.Lo && a.inner == a.size }

// interpolation takes the inner points to the outputs, by the cubic through the nearest four.
func (a fieldAxis) interpolation() []stencil {
	stencils := make([]stencil, a.size)
	for i, at := range a.outputs() {
		t := (at - a.first) / a.gap
		first := max(min(int(t)-1, a.inner-4), 0)
		t -= float64(first + 1)
		stencils[i] = stencil{first, []float64{
			-t * (t - 1) * (t - 2) / 6, (t + 1) * (t - 1) * (t - 2) / 2,
			-(t + 1) * t * (t - 2) / 2, (t + 1) * t * (t - 1) / 6}}
	}
	return stencils
}

// kernelProfile is one coordinate's share of a kernel of unit variance.
type kernelProfile struct {
	reach float64
	tail  []float64 // the mass beyond evenly spaced distances from 0 to reach
}

func (k *Kernel) profile(dim int) kernelProfile {
	density, reach := k.Density, k.span
	switch {
	case k.Round && dim == 1:
		density, reach = func(float64) float64 { return 1 }, math.Sqrt(3)
	case k.Round:
		density, reach = func(u float64) float64 { return math.Sqrt(max(4-u*u, 0)) }, 2
	}
	// Tails that no picture could show are not worth their samples.
	for density(0.98*reach) < 1e-7*density(0) {
		reach *= 0.98
	}
	const steps = 1024
	p := kernelProfile{reach, make([]float64, steps+1)}
	for i := steps - 1; i >= 0; i-- {
		p.tail[i] = p.tail[i+1] + density((float64(i)+0.5)/steps*reach)
	}
	total := 2 * p.tail[0]
	for i := range p.tail {
		p.tail[i] /= total
	}
	return p
}

func (p kernelProfile) beyond(u float64) float64 {
	at := u / p.reach * float64(len(p.tail)-1)
	if at >= float64(len(p.tail)-1) {
		return 0
	}
	i := int(at)
	return p.tail[i] + (at-float64(i))*(p.tail[i+1]-p.tail[i])
}

// taps is the kernel's mass in each cell of a lattice, for a σ given in cells.
func (p kernelProfile) taps(sigma float64) []float64 {
	scale := matchVariance(sigma, func(scale float64) (variance float64) {
		for i := 0.5; i < p.reach*scale; i++ {
			variance += 4 * i * p.beyond(i/scale)
		}
		return variance
	})
	pad := int(p.reach*scale + 0.5)
	taps := make([]float64, 2*pad+1)
	taps[pad] = 1 - 2*p.beyond(0.5/scale)
	for i := 1; i <= pad; i++ {
		taps[pad+i] = p.beyond((float64(i)-0.5)/scale) - p.beyond((float64(i)+0.5)/scale)
		taps[pad-i] = taps[pad+i]
	}
	return taps
}

// matchVariance finds the scale at which a kernel cut into cells has the
// variance σ². Cutting alone would add about 1/12 to a wide kernel and lose a
// narrow one altogether; matched, the convolution is exact for cubics.
func matchVariance(sigma float64, variance func(scale float64) float64) float64 {
	lo, hi := max(sigma-1, 0), sigma+1
	for range 40 {
		if middle := (lo + hi) / 2; variance(middle) < sigma*sigma {
			lo = middle
		} else {
			hi = middle
		}
	}
	return hi
}
