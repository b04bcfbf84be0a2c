package landscape

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"mlsgd/core/formula"
)

// A standardised column with less than this outside the span of the earlier ones is collinear.
const collinear = 1e-7

// fitLinear makes J(θ) = ½‖Rθ − z‖² + ½ρ², where R, z and ρ come from the QR factorisation of the rows.
// That is the mean of the rows' losses, at a cost that does not grow with their number.
func (l *Landscape) fitLinear(o DataOptions) (*Landscape, error) {
	d := l.Data
	if d.Count <= len(d.Features) {
		return nil, refuse("data", "%d coefficients need at least as many rows, and there are %d", len(d.Features)+1, d.Count)
	}
	features, span := l.standardise()
	if len(features) == 0 {
		return nil, refuse("data", "no column varies but the target, so there is nothing to fit it to")
	}
	target := d.Table.Columns[d.Target]
	entries, _ := span.project(target)
	l.Dim = len(features) + 1
	z, residual := entries[:l.Dim], entries[l.Dim]
	l.Box = standardBox(span.r.solve(z), target)
	if o.Raw {
		l.unstandardise(features, span.r)
	}
	for i, r := range l.Box {
		l.Box[i] = r.tidy()
	}
	l.F, l.Minimum = quadratic(span.r, z, residual), 0.5*residual*residual
	l.Minima = [][]float64{span.r.solve(z)}
	l.describeLinear(features)
	if err := l.useBox(o.Box); err != nil {
		return nil, err
	}
	l.Radius, l.Tuned = l.Box.radius(), true
	l.advise = newConditioning(span.r, d, l.Box, o.Raw).suggest
	return l, nil
}

// standardise centres and scales the features, leaves out those that add nothing, and factorises the rest.
func (l *Landscape) standardise() (features [][]float64, span basis) {
	d := l.Data
	span.add(slices.Repeat([]float64{1}, d.Count), 0)
	var kept []int
	for _, j := range d.Features {
		column := slices.Clone(d.Table.Columns[j])
		mean, deviation := moments(column)
		for i := range column {
			column[i] = (column[i] - mean) / deviation
		}
		switch name := d.Table.Names[j]; {
		case deviation == 0:
			l.Notes = append(l.Notes, fmt.Sprintf("Left out the column %q: it is constant, and the fit has its own intercept.", name))
		case !span.add(column, collinear):
			l.Notes = append(l.Notes, fmt.Sprintf(
				"Left out the column %q: it is collinear with those before it, so its coefficient could be anything.", name))
		default:
			kept, features = append(kept, j), append(features, column)
			d.centre, d.unit = append(d.centre, mean), append(d.unit, deviation)
		}
	}
	d.Features = kept
	return features, span
}

// standardBox is a cube around "no column matters" that holds the solution well inside.
func standardBox(solution, target []float64) Box {
	mean, deviation := moments(target)
	half := 2 * cmp.Or(deviation, math.Abs(mean), 1)
	for _, slope := range solution[1:] {
		half = max(half, 1.5*math.Abs(slope))
	}
	box := padded(around(rounded(half)), len(solution))
	box[0] = Range{mean + box[0].Lo, mean + box[0].Hi}
	return box
}

// unstandardise returns the features, their triangle and the box to the data's own units.
func (l *Landscape) unstandardise(features [][]float64, r triangle) {
	d := l.Data
	for k, j := range d.Features {
		features[k] = d.Table.Columns[j]
		for i := range r[k+1] {
			r[k+1][i] *= d.unit[k]
		}
		r[k+1][0] = float64(r[k+1][0]) + d.centre[k]
		half := l.Box[k+1].Hi / d.unit[k]
		swing := float64(half * math.Abs(d.centre[k]))
		l.Box[0], l.Box[k+1] = Range{l.Box[0].Lo - swing, l.Box[0].Hi + swing}, Range{-half, half}
		d.centre[k], d.unit[k] = 0, 1
	}
}

func quadratic(r triangle, z []float64, residual float64) formula.Expr {
	var sum []formula.Expr
	for i := range r {
		row := formula.Const(-z[i])
		for j := i; j < len(r); j++ {
			row = formula.Add(row, formula.Mul(formula.Const(r[j][i]), formula.Var(j)))
		}
		sum = append(sum, halfSquare(row))
	}
	return formula.Add(formula.Sum(sum...), halfSquare(formula.Const(residual)))
}

func (l *Landscape) describeLinear(features [][]float64) {
	d := l.Data
	prediction := formula.Var(0)
	d.Curve, d.names, l.Axes = prediction, []string{"intercept"}, []string{"θ0 (intercept)"}
	for k, j := range d.Features {
		theta, name := formula.Var(k+1), d.Table.Names[j]
		prediction = formula.Add(prediction, formula.Mul(theta, formula.Column(k)))
		scaled := formula.Div(formula.Sub(formula.Var(l.Dim+k), formula.Const(d.centre[k])), formula.Const(d.unit[k]))
		d.Curve = formula.Add(d.Curve, formula.Mul(theta, scaled))
		l.Axes = append(l.Axes, fmt.Sprintf("θ%d (%s)", k+1, name))
		for slices.Contains(d.names, name) {
			name += " (column)"
		}
		d.names = append(d.names, name)
	}
	d.fill(features, prediction)
	l.Title = "Least squares for " + d.Table.Names[d.Target]
}
