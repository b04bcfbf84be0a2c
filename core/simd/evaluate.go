package simd

import (
	"slices"

	"mlsgd/core/formula"
)

// Evaluate gives each output at many points, where formula.Var(i) reads columns[i].
// There must be at least one column, and all of one length.
func Evaluate(outputs []formula.Expr, columns [][]float64) ([][]float64, error) {
	return Compile(outputs, AllRows).Evaluate(columns)
}

// Evaluate is the function of that name for outputs that are already compiled.
func (p *Program) Evaluate(columns [][]float64) ([][]float64, error) {
	return p.EvaluateAt(columns, nil)
}

// EvaluateAt is Evaluate with some numbers that all points share, which formula.Node reads.
func (p *Program) EvaluateAt(columns [][]float64, node []float64) ([][]float64, error) {
	const pointsPerCall = 4096
	nodes := Table{Cells: slices.Clone(node), Width: len(node)} // a table must never change
	points := len(columns[0])
	e := Borrow()
	defer e.Release()
	results := make([][]float64, p.outputs)
	for first := 0; first < points; first += pointsPerCall {
		n := min(pointsPerCall, points-first)
		f, err := e.Prepare(p, &Call{Points: n, Samples: 1, Scale: 1, Nodes: nodes})
		if err != nil {
			return nil, err
		}
		for c := range f.Vars() {
			copy(f.Columns[c*f.Stride:], columns[c][first:first+n])
		}
		if err := e.Run(); err != nil {
			return nil, err
		}
		for c := range results {
			results[c] = append(results[c], f.Columns[c*f.Stride:][:n]...)
		}
	}
	return results, nil
}
