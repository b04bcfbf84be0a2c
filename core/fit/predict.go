// Package fit says what fitted parameters predict, and how well.
package fit

import (
	"mlsgd/core/formula"
	"mlsgd/core/landscape"
	"mlsgd/core/recent"
	"mlsgd/core/simd"
)

// Predict gives, for each theta, its prediction at many points; a classifier's is the log-odds of
// Classes[1]. features has a column for each of Data.Features, in the data's own units.
func Predict(l *landscape.Landscape, thetas, features [][]float64) ([][]float64, error) {
	program := compile(l.Data.Curve, l.Dim, len(features))
	predictions := make([][]float64, len(thetas))
	for i, theta := range thetas {
		outputs, err := program.EvaluateAt(features, theta)
		if err != nil {
			return nil, err
		}
		predictions[i] = outputs[0]
	}
	return predictions, nil
}

// Grid gives the two columns of features at the centres of a grid's cells, row by row from the top.
func Grid(x, y landscape.Range, columns, rows int) [][]float64 {
	var xs, ys []float64
	for row := range rows {
		for column := range columns {
			xs = append(xs, x.Lo+x.Width()*(float64(column)+0.5)/float64(columns))
			ys = append(ys, y.Hi-y.Width()*(float64(row)+0.5)/float64(rows))
		}
	}
	return [][]float64{xs, ys}
}

type programKey struct {
	curve formula.Expr
	dim   int
}

var programs = recent.Cache[programKey, *simd.Program]{Size: 4}

// compile makes the features a program's variables, and theta a node that all points share.
func compile(curve formula.Expr, dim, features int) *simd.Program {
	program, _ := programs.Get(programKey{curve, dim}, func() (*simd.Program, error) {
		with := map[formula.Expr]formula.Expr{}
		for i := range dim {
			with[formula.Var(i)] = formula.Node(i)
		}
		for k := range features {
			with[formula.Var(dim+k)] = formula.Var(k)
		}
		return simd.Compile(formula.Substitute([]formula.Expr{curve}, with), simd.AllRows), nil
	})
	return program
}
