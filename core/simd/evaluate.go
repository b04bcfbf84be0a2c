package simd

import "mlsgd/core/formula"

// Evaluate gives each output at many points, where formula.Var(i) reads columns[i].
// There must be at least one column, and all of one length.
func Evaluate(outputs []formula.Expr, columns [][]float64) ([][]float64, error) {
	return Compile(outputs, AllRows).Evaluate(columns)
}

// Evaluate is the function of that name for outputs that are already compiled.
func (p *Program) Evaluate(columns [][]float64) ([][]float64, error) { return p.Mean(columns, Table{}) }

// Mean is Evaluate averaged over some nodes, whose cells formula.Node reads.
func (p *Program) Mean(columns [][]float64, nodes Table) ([][]float64, error) {
	const pointsPerCall = 4096
	samples := max(nodes.Len(), 1)
	points := len(columns[0])
	e := Borrow()
	defer e.Release()
	results := make([][]float64, p.outputs)
	for first := 0; first < points; first += pointsPerCall {
		n := min(pointsPerCall, points-first)
		f, err := e.Prepare(p, &Call{Points: n, Samples: samples, Scale: 1 / float64(samples), Nodes: nodes})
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
