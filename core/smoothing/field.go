package smoothing

import (
	"errors"
	"math"
	"slices"

	"mlsgd/core/landscape"
)

// FieldSpec asks for the smoothed landscape on a grid.
type FieldSpec struct {
	Landscape *landscape.Landscape
	Kernel    *Kernel // unused when Sigma is 0
	Sigma     float64
	Stretch   []float64     // each coordinate's width as a multiple of Sigma; nil if all are 1
	Window    landscape.Box // one Range in one dimension, otherwise two
	Size      [2]int        // points along each Range, both ends included

	// Beyond two dimensions the field is the plane of the coordinates Slice
	// through the point Through, and is smoothed within that plane alone.
	Slice   [2]int
	Through []float64
	// Directions, if they are set, span the plane in place of the coordinates, and Through is its origin.
	Directions [2][]float64
}

// Grid is a field's values, in rows that rise along the second coordinate.
type Grid struct {
	W, H   int
	Values []float64 // NaN where f is undefined or overflows
	Rows   int       // the rows of data that stood in for all of them; 0 if none were left out
}

// Field returns f_σ on a grid, for pictures. It convolves samples of f that
// reach beyond the window, so its edges are as right as its middle, and its
// cost has a bound that no σ or zoom exceeds. Beside a region where f is
// undefined, the kernel averages over the rest.
func Field(spec FieldSpec) (*Grid, error) {
	if err := spec.check(); err != nil {
		return nil, err
	}
	section, size, rows := spec.Section()
	x, y := spec.axis(0, size), spec.axis(1, size)
	f, err := sampleGrid(section, x.samples(), y.samples())
	if err != nil {
		return nil, err
	}
	if spec.Sigma > 0 {
		if f, err = spec.smooth(section, f, x, y); err != nil {
			return nil, err
		}
	}
	for i, v := range f.Values {
		if v-v != 0 {
			f.Values[i] = math.NaN()
		}
	}
	f.Rows = rows
	return f, nil
}

func (s FieldSpec) check() error {
	if len(s.Window) != min(s.Landscape.Dim, 2) {
		return errors.New("a field's window has one range in one dimension, otherwise two")
	}
	for d, r := range s.Window {
		if !(r.Lo < r.Hi) || math.IsInf(r.Hi-r.Lo, 0) || s.Size[d] < 2 {
			return errors.New("a field needs a finite window with at least two points along each side")
		}
	}
	switch {
	case !(s.Sigma >= 0) || math.IsInf(s.Sigma, 0):
		return errors.New("a field's sigma is a finite number, 0 or more")
	case s.Sigma > 0 && s.Kernel == nil:
		return errors.New("a smoothed field needs a kernel")
	case s.Landscape.Dim > 2 && (len(s.Through) != s.Landscape.Dim || s.Slice[0] == s.Slice[1]):
		return errors.New("a slice needs two different coordinates and a point to pass through")
	}
	return nil
}

// smooth turns the samples f into the smoothed values at the axes' outputs.
func (s FieldSpec) smooth(section *landscape.Landscape, f *Grid, x, y fieldAxis) (*Grid, error) {
	convolve := func(g *Grid) *Grid {
		if s.Kernel.Round && len(s.Window) == 2 {
			g = g.overDisc(x, y)
		} else {
			g = g.mixRows(y.convolution()).mixColumns(x.convolution())
		}
		if !x.isOutputs() {
			g = g.mixColumns(x.interpolation())
		}
		if !y.isOutputs() {
			g = g.mixRows(y.interpolation())
		}
		return g
	}
	if !slices.ContainsFunc(f.Values, func(v float64) bool { return v-v != 0 }) {
		return convolve(f), nil
	}

	defined := newGrid(f.W, f.H)
	for i, v := range f.Values {
		if v-v == 0 {
			defined.Values[i] = 1
		} else {
			f.Values[i] = 0
		}
	}
	sum, weight := convolve(f), convolve(defined)
	raw, err := sampleGrid(section, x.outputs(), y.outputs())
	if err != nil {
		return nil, err
	}
	for i, v := range raw.Values {
		if v-v == 0 && weight.Values[i] > 0 {
			raw.Values[i] = sum.Values[i] / weight.Values[i]
		}
	}
	return raw, nil
}

func newGrid(w, h int) *Grid { return &Grid{W: w, H: h, Values: make([]float64, w*h)} }

func (g *Grid) row(j int) []float64 { return g.Values[j*g.W : (j+1)*g.W] }
