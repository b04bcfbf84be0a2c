package landscape

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"mlsgd/core/formula"
)

// A standardised column is collinear if what lies outside the span of the earlier ones is less than this many
// times the rounding error in them.
const collinear = 1000

// fitLinear makes the landscape over an intercept and a slope for each feature.
func (l *Landscape) fitLinear(ctx context.Context, o DataOptions) (*Landscape, error) {
	d := l.Data
	if d.Count <= len(d.Features) && d.Ridge == 0 {
		return nil, refuse("data", "%d coefficients need at least as many rows, and there are %d",
			len(d.Features)+1, d.Count)
	}
	span, err := l.standardise(ctx, o.Raw)
	if err != nil {
		return nil, err
	}
	if len(d.Features) == 0 {
		return nil, refuse("data", "no column varies but the target, so there is nothing to fit it to")
	}
	l.Dim = len(d.Features) + 1
	target := d.Table.Columns[d.Target]
	entries, _ := span.project(slices.Concat(target, make([]float64, len(span.q[0])-d.Count)))
	z, residual := entries[:l.Dim], entries[l.Dim]
	mean, deviation := moments(target)
	l.Box = standardBox(span.r.solve(z), mean, deviation)
	l.describeLinear()
	if d.LossFunction.Classifies {
		if err := l.frameLogistic(); err != nil {
			return nil, err
		}
	}
	if o.Raw {
		l.unstandardise(span.r)
		l.describeLinear()
	}
	for i, r := range l.Box {
		l.Box[i] = r.tidy()
	}
	if err := l.useBox(o.Box); err != nil {
		return nil, err
	}
	l.Radius = l.Box.radius()
	if d.LossFunction != Squares {
		return l, nil
	}
	// The mean of the rows' losses is ½‖Rθ − z‖² + ½ρ², whose cost does not grow with their number.
	l.F, l.Minimum = quadratic(span.r, z, residual), 0.5*residual*residual
	l.Minima = [][]float64{span.r.solve(z)}
	return l, nil
}

// standardise centres and scales the features, leaves out those that add nothing, and factorises the rest.
// A ridge is one more row for each feature, which asks for a slope of 0.
func (l *Landscape) standardise(ctx context.Context, raw bool) (basis, error) {
	d := l.Data
	var ridgeRows []float64
	if d.Ridge > 0 {
		ridgeRows = make([]float64, len(d.Features))
	}
	span := basis{rows: float64(d.Count)}
	span.add(slices.Concat(slices.Repeat([]float64{1}, d.Count), ridgeRows), 0)
	var kept []int
	var rounding float64
	for k, j := range d.Features {
		if err := ctx.Err(); err != nil {
			return span, err
		}
		mean, deviation := moments(d.Table.Columns[j])
		column := slices.Concat(d.Table.Columns[j], ridgeRows)
		for i := range d.Count {
			column[i] = (column[i] - mean) / deviation
		}
		if d.Ridge > 0 {
			column[d.Count+k] = math.Sqrt(d.Ridge * span.rows)
			if raw {
				column[d.Count+k] /= deviation
			}
		}
		worst := max(rounding, 0x1p-52*extent(d.Table.Columns[j]).reach()/deviation)
		switch {
		case deviation == 0:
			l.leaveOut(j, "it is constant, and the fit has its own intercept")
		case !span.add(column, min(collinear*worst, 1e-7)):
			l.leaveOut(j, "it is collinear with those before it, so its coefficient could be anything")
		default:
			kept, rounding = append(kept, j), worst
			d.centre, d.unit = append(d.centre, mean), append(d.unit, deviation)
		}
	}
	d.Features = kept
	return span, nil
}

func (l *Landscape) leaveOut(column int, why string) {
	l.Notes = append(l.Notes, fmt.Sprintf("Left out the column %q: %s.", l.Data.Table.Names[column], why))
}

// standardBox is a cube around "no column matters" that holds the solution well inside.
func standardBox(solution []float64, mean, deviation float64) Box {
	half := 2 * cmp.Or(deviation, math.Abs(mean), 1)
	for _, slope := range solution[1:] {
		half = max(half, 1.5*math.Abs(slope))
	}
	box := padded(around(rounded(half)), len(solution))
	box[0] = Range{mean + box[0].Lo, mean + box[0].Hi}
	return box
}

// unstandardise returns the features, their triangle and the box to the data's own units.
func (l *Landscape) unstandardise(r triangle) {
	d := l.Data
	for k := range d.Features {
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

func (l *Landscape) describeLinear() {
	d := l.Data
	prediction := formula.Var(0)
	var slopes []int
	d.names, l.Axes = []string{"intercept"}, []string{"θ0 (intercept)"}
	for k, j := range d.Features {
		prediction = formula.Add(prediction, formula.Mul(formula.Var(k+1), formula.Column(k)))
		slopes = append(slopes, k+1)
		name := d.Table.Names[j]
		l.Axes = append(l.Axes, fmt.Sprintf("θ%d (%s)", k+1, name))
		for slices.Contains(d.names, name) {
			name += " (column)"
		}
		d.names = append(d.names, name)
	}
	l.predict(prediction, slopes)
	l.Title = d.LossFunction.Fit + " for " + d.Table.Names[d.Target]
	if d.LossFunction.Classifies {
		l.Title += " = " + d.Classes[1]
	}
}
