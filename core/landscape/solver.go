package landscape

import (
	"math"
	"math/rand/v2"

	"mlsgd/core/optim/marquardt"
)

// SampleRows is how many rows of a long table stand for all of it while a fit is searched for.
const SampleRows = 1000

// Solver is the fit, compiled for the Levenberg–Marquardt method.
func (d *Data) Solver() *marquardt.Solver { return d.solver() }

func (d *Data) newSolver(dim int) *marquardt.Solver {
	loss := d.LossFunction
	return marquardt.New(marquardt.Model{
		Dim: dim, Width: d.Width, Prediction: d.Prediction,
		Loss: loss.Of, Weight: loss.weight, Project: !loss.Classifies, Ridge: d.Ridge, Shrunk: d.Weights,
	})
}

// Sample is the same fit to at most SampleRows rows, one from each equal stretch of the table.
// Evenly spaced ones would alias a wave.
func (d *Data) Sample() *Data {
	if d.Count <= SampleRows {
		return d
	}
	random := rand.New(rand.NewPCG(9, 1))
	rows := make([]int, SampleRows)
	for i := range rows {
		first, next := i*d.Count/SampleRows, (i+1)*d.Count/SampleRows
		rows[i] = first + random.IntN(next-first)
	}
	return d.WithRows(rows)
}

// Rounding is about what the squared error of an exact fit comes to.
func (d *Data) Rounding() (loss float64) {
	for at := d.Width - 1; at < len(d.Rows); at += d.Width {
		residual := 1e-13 * d.Rows[at]
		loss += float64(residual * residual)
	}
	return loss / float64(d.Count)
}

// Separates reports whether a classifier's mean loss is so low that it must have every row right.
// One wrong row alone adds ln 2 over their number.
func (d *Data) Separates(loss float64) bool { return loss < math.Ln2/float64(d.Count) }

// frameLogistic puts the box about the solution of a standardised logistic regression, if it has one.
func (l *Landscape) frameLogistic() error {
	const trials, deviation, widest = 30, 2, 10 // the last two in log-odds
	d := l.Data
	sample := d.Sample()
	found, err := d.Solver().Solve(sample.Rows, make([]float64, l.Dim), trials)
	if err == nil && sample != d && sample.Separates(found.Value()) {
		found, err = d.Solver().Solve(d.Rows, make([]float64, l.Dim), trials)
	}
	d.Separable = d.Ridge == 0 && d.Separates(found.Value())
	l.Box = standardBox(found.X, found.X[0], deviation)
	if d.Separable {
		l.Box = padded(around(widest), l.Dim)
	}
	return err
}
