package landscape

import (
	"math"
	"slices"
	"strings"

	"mlsgd/core/dataset"
	"mlsgd/core/formula"
)

// Data is what a least-squares landscape knows of its table.
type Data struct {
	Loss         formula.Expr // of one row: half the squared residual
	Rows         []float64    // row-major, what Loss's formula.Column reads: the features, then the target
	Width, Count int

	Table    *dataset.Table
	Features []int // the columns of Table that predict; the first is the one to plot
	Target   int   // the column of Table that is predicted
	Linear   bool  // linear least squares, not a typed model

	// Curve is the prediction in the data's units. Var(i) is parameter i for i < Dim,
	// and Var(Dim+k) is the value of the column Features[k].
	Curve formula.Expr

	names        []string
	centre, unit []float64 // Rows holds (value − centre)/unit of each feature; nil for a model
}

// Coefficient is one fitted number in the data's own units.
type Coefficient struct {
	Name  string // "intercept", a column's name, or a model's letter
	Value float64
}

// DataOptions say what to fit to a table.
type DataOptions struct {
	Target string // a column's name; default: the last
	Model  string // a formula in the columns and free parameters; default: linear
	Raw    bool   // leave the features of a linear fit unstandardised
	Box    Box    // as in Options
}

// FromData returns the least-squares landscape of a table: J(θ) = Σ (prediction − target)² / 2m.
func FromData(t *dataset.Table, o DataOptions) (*Landscape, error) {
	if len(t.Columns) < 2 {
		return nil, refuse("data", "a fit needs two columns of numbers, and there is only one. %s", strings.Join(t.Notes, " "))
	}
	d := &Data{Table: t, Count: t.Len(), Target: len(t.Columns) - 1, Linear: o.Model == ""}
	if o.Target != "" {
		if d.Target = columnNamed(t, o.Target); d.Target < 0 {
			return nil, refuse("target", "takes a column of numbers: %s", strings.Join(t.Names, ", "))
		}
	}
	for j := range t.Columns {
		if j != d.Target {
			d.Features = append(d.Features, j)
		}
	}
	l := &Landscape{Data: d, Notes: slices.Clone(t.Notes)}
	if d.Linear {
		return l.fitLinear(o)
	}
	return l.fitModel(o)
}

func columnNamed(t *dataset.Table, name string) int {
	if j := slices.Index(t.Names, name); j >= 0 {
		return j
	}
	return slices.IndexFunc(t.Names, func(have string) bool { return strings.EqualFold(have, name) })
}

// Coefficients converts a point of the landscape to the data's own units.
func (d *Data) Coefficients(theta []float64) []Coefficient {
	coefficients := make([]Coefficient, len(d.names))
	for i, name := range d.names {
		coefficients[i] = Coefficient{name, theta[i]}
	}
	for k, unit := range d.unit {
		coefficients[k+1].Value /= unit
		coefficients[0].Value -= float64(coefficients[k+1].Value * d.centre[k])
	}
	return coefficients
}

// fill sets Rows from the features' columns and Loss from the prediction of one row.
func (d *Data) fill(features [][]float64, prediction formula.Expr) {
	d.Width = len(features) + 1
	d.Rows = make([]float64, d.Count*d.Width)
	for k, column := range append(features[:len(features):len(features)], d.Table.Columns[d.Target]) {
		for i, v := range column {
			d.Rows[i*d.Width+k] = v
		}
	}
	d.Loss = halfSquare(formula.Sub(prediction, formula.Column(len(features))))
}

func halfSquare(e formula.Expr) formula.Expr {
	return formula.Mul(formula.Const(0.5), formula.Mul(e, e))
}

func extent(column []float64) Range { return Range{slices.Min(column), slices.Max(column)} }

// moments gives the mean and the standard deviation.
func moments(column []float64) (mean, deviation float64) {
	count := float64(len(column))
	for _, v := range column {
		mean += v - column[0] // from the first value, so that a large offset costs no digits
	}
	mean = column[0] + mean/count
	for _, v := range column {
		deviation += float64((v - mean) * (v - mean))
	}
	return mean, math.Sqrt(deviation / count)
}

// WithRows is the same fit to only some of the rows.
func (d *Data) WithRows(rows []int) *Data {
	few := *d
	few.Count, few.Rows = len(rows), make([]float64, 0, len(rows)*d.Width)
	for _, row := range rows {
		few.Rows = append(few.Rows, d.Rows[row*d.Width:][:d.Width]...)
	}
	return &few
}
