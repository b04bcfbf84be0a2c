package simd

import (
	"slices"
	"testing"

	"mlsgd/core/formula"
)

func TestElementwiseOutputsReplaceTheInputs(t *testing.T) {
	a, b := formula.Var(0), formula.Var(1)
	outputs := []formula.Expr{
		b, formula.Mul(a, formula.Scalar(0)), formula.Const(7), formula.Sqrt(formula.Scalar(0)), a,
	}
	want := [][]float64{{6, 7, 8, 9, 10}, {4, 8, 12, 16, 20}, {7, 7, 7, 7, 7}, {2, 2, 2, 2, 2}, {1, 2, 3, 4, 5}}
	e := Borrow()
	defer e.Release()
	f, err := e.Prepare(CompileElementwise(outputs, b), &Call{Points: 5, Scalars: [MaxScalars]float64{4}})
	if err != nil {
		t.Fatal(err)
	}
	copy(f.Columns, want[4])
	copy(f.Columns[f.Stride:], want[0])
	if err := e.Run(); err != nil {
		t.Fatal(err)
	}
	for c := range want {
		if got := f.Columns[c*f.Stride:][:5]; !slices.Equal(got, want[c]) {
			t.Errorf("output %d is %v, want %v", c, got, want[c])
		}
	}
	if f.Total() != 40 {
		t.Errorf("the total is %v, want 40", f.Total())
	}
}
