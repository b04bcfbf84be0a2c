package landscape

import (
	"context"
	"math"
	"slices"
	"strings"
	"sync"

	"mlsgd/core/cooperate"
	"mlsgd/core/dataset"
	"mlsgd/core/formula"
	"mlsgd/core/optim/marquardt"
)

// Data is what the landscape of a fit knows of its table.
type Data struct {
	Prediction   formula.Expr // of one row
	Loss         formula.Expr // of one row, with the ridge penalty
	Rows         []float64    // row-major, what formula.Column reads: the features, then the target
	Width, Count int

	LossFunction *LossFunction
	Ridge        float64
	Weights      []int     // the coordinates that Ridge shrinks
	Classes      [2]string // what a target of 0 and of 1 stand for, if LossFunction classifies
	AllClasses   []string  // those that could be the positive one

	// Separable says that a plane parts the classes of a logistic regression with no ridge. Its loss then has no
	// minimum, and falls towards 0 as the coefficients grow.
	Separable bool
	// Hints are values worth trying for some of a model's parameters, best first: the frequencies in the data.
	Hints map[int][]float64

	Table    *dataset.Table // the rows to train on
	Features []int          // the columns of Table that predict; the first is the one to plot
	Target   int            // the column of Table that is predicted
	Linear   bool           // linear in every feature, not a typed model or a network
	Network  *Network       // nil unless the fit is one
	Test     *Data          // the same fit to the rows held out; nil if none are

	// Curve is the prediction in the data's units. Var(i) is parameter i for i < Dim,
	// and Var(Dim+k) is the value of the column Features[k].
	Curve formula.Expr

	solver       func() *marquardt.Solver
	held         *dataset.Table
	names        []string
	centre, unit []float64 // Rows holds (value − centre)/unit of each feature; nil: the value itself
}

// Coefficient is one fitted number in the data's own units.
type Coefficient struct {
	Name  string // "intercept", a column's name, or a model's letter
	Value float64
}

// DataOptions say what to fit to a table.
type DataOptions struct {
	Target   string  // a column's name; default: the last
	Model    string  // a formula in the columns and free parameters; default: linear
	Lenient  bool    // reads Model so: see formula.Options
	Raw      bool    // leave the features of a linear fit or a network unstandardised
	Box      Box     // as in Options
	Loss     string  // one of Losses; default: logistic for a target of labels, otherwise squares
	Positive string  // the label to tell from the rest; default: the later of two
	Ridge    float64 // λ
	Holdout  float64 // the share of the rows kept for testing

	Hidden     []int  // the widths of a network's hidden layers; nil: a built-in table's own, and else none
	Activation string // one of Activations; default: the first
}

// FromData returns the landscape of a fit to a table: the mean of the rows' losses.
func FromData(t *dataset.Table, o DataOptions) (*Landscape, error) {
	return FromDataContext(context.Background(), t, o)
}

// FromDataContext is FromData that stops early, with the context's error, once that has ended.
func FromDataContext(ctx context.Context, t *dataset.Table, o DataOptions) (*Landscape, error) {
	if len(t.Columns) < 2 {
		return nil, refuse("data", "a fit needs two columns of numbers, and there is only one. %s",
			strings.Join(t.Notes, " "))
	}
	d := &Data{Table: t, Target: len(t.Columns) - 1, Linear: o.Model == "" && len(o.Hidden) == 0, Ridge: o.Ridge}
	if o.Target != "" {
		d.Target = indexOfName(t.Names, o.Target)
	}
	if d.Target < 0 {
		return nil, refuse("target", "takes one of the columns: %s", strings.Join(t.Names, ", "))
	}
	for j := range t.Columns {
		if j != d.Target {
			d.Features = append(d.Features, j)
		}
	}
	l := &Landscape{Data: d, Notes: slices.Clone(t.Notes)}
	if err := l.chooseLoss(o); err != nil {
		return nil, err
	}
	if err := d.holdOut(o.Holdout); err != nil {
		return nil, err
	}
	if d.Linear {
		return l.fitLinear(ctx, o)
	}
	if len(o.Hidden) > 0 {
		return l.fitNetwork(o)
	}
	return l.fitModel(o)
}

// indexOfName prefers an exact match to one in another case.
func indexOfName(names []string, name string) int {
	if j := slices.Index(names, name); j >= 0 {
		return j
	}
	return slices.IndexFunc(names, func(have string) bool { return strings.EqualFold(have, name) })
}

// Coefficients converts a point of the landscape to the data's own units.
func (d *Data) Coefficients(theta []float64) []Coefficient {
	coefficients := make([]Coefficient, len(d.names))
	for i, name := range d.names {
		coefficients[i] = Coefficient{name, theta[i]}
	}
	if d.Network != nil {
		d.unstandardiseNetwork(coefficients)
	}
	if !d.Linear {
		return coefficients
	}
	for k, unit := range d.unit {
		coefficients[k+1].Value /= unit
		coefficients[0].Value -= float64(coefficients[k+1].Value * d.centre[k])
	}
	return coefficients
}

// UnstandardiseSlopes turns slopes by the coordinates of a linear fit or a model into slopes by its Coefficients.
func (d *Data) UnstandardiseSlopes(slopes []float64) {
	for k, unit := range d.unit {
		slopes[k+1] = slopes[k+1]*unit + slopes[0]*d.centre[k]
	}
}

// predict makes the landscape the mean loss of a prediction, in which Var(i) is coordinate i and Column(k) is
// Features[k], after centre and unit. The ridge shrinks the coordinates in weights. Dim must be set.
func (l *Landscape) predict(prediction formula.Expr, weights []int) {
	d := l.Data
	d.Prediction, d.Weights, d.Width = prediction, weights, len(d.Features)+1
	d.Loss = formula.Add(d.LossFunction.Of(prediction, d.TargetCell()), ridgePenalty(d.Ridge, weights))
	l.F, d.Test = d.Loss, nil
	d.solver = sync.OnceValue(func() *marquardt.Solver { return d.newSolver(l.Dim) })

	inCurve := map[formula.Expr]formula.Expr{}
	for k := range d.Features {
		centre, unit := d.scale(k)
		centred := formula.Sub(formula.Var(l.Dim+k), formula.Const(centre))
		inCurve[formula.Column(k)] = formula.Div(centred, formula.Const(unit))
	}
	d.Curve = formula.Substitute([]formula.Expr{prediction}, inCurve)[0]

	d.Rows = d.rowsOf(d.Table)
	if d.held != nil {
		test := *d
		test.Table, test.Count, test.Rows = d.held, d.held.Len(), d.rowsOf(d.held)
		d.Test = &test
	}
}

// TargetCell reads the target of one row.
func (d *Data) TargetCell() formula.Expr { return formula.Column(d.Width - 1) }

func (d *Data) scale(feature int) (centre, unit float64) {
	if d.unit == nil {
		return 0, 1
	}
	return d.centre[feature], d.unit[feature]
}

func (d *Data) rowsOf(t *dataset.Table) []float64 {
	rows := make([]float64, t.Len()*d.Width)
	for k, j := range d.Features {
		cooperate.Yield()
		centre, unit := d.scale(k)
		for i, v := range t.Columns[j] {
			rows[i*d.Width+k] = (v - centre) / unit
		}
	}
	for i, v := range t.Columns[d.Target] {
		rows[(i+1)*d.Width-1] = v
	}
	return rows
}

func extent(column []float64) Range { return Range{slices.Min(column), slices.Max(column)} }

// moments gives the mean and the standard deviation.
func moments(column []float64) (mean, deviation float64) {
	cooperate.YieldAfter(len(column))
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
