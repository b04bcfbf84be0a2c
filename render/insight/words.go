package insight

import (
	"math"
	"slices"
	"strings"

	"mlsgd/core/landscape"
	"mlsgd/core/study"
	"mlsgd/render/plot"
)

// num writes a number to three digits.
func num(v float64) string { return plot.Number(v, 3) }

// vector writes a point or a direction: beyond two dimensions, the coordinates of the slice.
func (s drawing) vector(v []float64, digits int) string {
	if norm := study.Norm(v); math.IsNaN(norm) {
		return plot.Number(norm, digits)
	}
	if len(v) == 1 {
		return plot.Number(v[0], digits)
	}
	parts, rounding := []string{}, 1e-14*study.Norm(v)
	if len(v) > 2 {
		v, parts = s.shown(v), []string{"…"}
	}
	for _, x := range slices.Backward(v) {
		if math.Abs(x) < rounding {
			x = 0
		}
		// Between commas, thousands cannot be set apart by commas too.
		parts = slices.Insert(parts, 0, strings.ReplaceAll(plot.Number(x, digits), ",", ""))
	}
	return "(" + strings.Join(parts, ",\u00a0") + ")"
}

// near writes a place to the precision that the box makes sensible.
func (s drawing) near(x []float64) string {
	if x == nil {
		return ""
	}
	unit, rounded := plot.RoundStep(s.Plan.Runs[0].Box.Narrowest()/2000), make([]float64, len(x))
	for d, v := range x {
		if v > unit || v < -unit {
			rounded[d] = v
		}
	}
	return " near " + s.vector(rounded, 3)
}

// region writes a box, in short if all its sides are alike.
func region(box landscape.Box) string {
	side := func(r landscape.Range) string { return "[" + num(r.Lo) + ", " + num(r.Hi) + "]" }
	switch {
	case len(box) == 1:
		return side(box[0])
	case len(box) == 2 && side(box[0]) == side(box[1]):
		return side(box[0]) + "²"
	case len(box) == 2:
		return side(box[0]) + " × " + side(box[1])
	}
	return side(box[0]) + " × …"
}

// axisName is the name of one of the coordinates shown.
func (s drawing) axisName(shown int) string {
	return plot.Variable(s.Plan.Landscape().Axes[s.Plan.View.Slice[shown]])
}

// shown gives the coordinates of a vector that are drawn: the only one, or the slice's two.
func (s drawing) shown(v []float64) []float64 {
	if len(v) == 1 {
		return v
	}
	return []float64{v[s.Plan.View.Slice[0]], v[s.Plan.View.Slice[1]]}
}
