package simd

import (
	"math"
	"math/rand/v2"
	"testing"

	"mlsgd/core/formula"
)

// withTape compiles every program to a tape, or none.
func withTape(on bool, outputs []formula.Expr, rows RowMode) *Program {
	defer func(size, repeats int) { minTapeSize, minRepeats = size, repeats }(minTapeSize, minRepeats)
	minTapeSize, minRepeats = math.MaxInt, 0
	if on {
		minTapeSize = 0
	}
	return Compile(outputs, rows)
}

func randomGraph(random *rand.Rand, size int) (outputs []formula.Expr) {
	pool := []formula.Expr{formula.Const(0.7), formula.Const(3e9), formula.Scalar(0), formula.Node(1)}
	for i := range 3 {
		pool = append(pool, formula.Var(i), formula.Column(i), formula.Normal(i), formula.Uniform(i))
	}
	unary := []func(formula.Expr) formula.Expr{formula.Tanh, formula.Sin, formula.Cos, formula.Abs, formula.Neg}
	binary := []func(a, b formula.Expr) formula.Expr{
		formula.Add, formula.Add, formula.Sub, formula.Mul, formula.Mul, formula.Max, formula.Less, formula.Atan2,
	}
	var grow func(depth int) formula.Expr
	grow = func(depth int) formula.Expr {
		switch choice := random.IntN(12); {
		case depth == 0 || choice < 2:
			return pool[random.IntN(len(pool))]
		case choice == 2:
			return formula.If(grow(depth-1), grow(depth-1), grow(depth-1))
		case choice < 5:
			return unary[random.IntN(len(unary))](grow(depth - 1))
		}
		return binary[random.IntN(len(binary))](grow(depth-1), grow(depth-1))
	}
	for range size {
		pool = append(pool, grow(3))
		outputs = append(outputs, pool[random.IntN(len(pool))], pool[len(pool)-1])
	}
	return outputs
}

func runOnRandomPoints(t *testing.T, p *Program, rows RowMode) (results []float64) {
	random := rand.New(rand.NewPCG(1, 2))
	call := Call{
		Points: 21, Samples: 2, Scale: 0.5, StepKey: 9, Scalars: [MaxScalars]float64{1.5},
		Rows: Table{[]float64{1, 2, 3, -0.4, 0.5, 0.6}, 3}, Nodes: Table{[]float64{1, 0.25, 2, -0.75}, 2},
	}
	if rows == PickedRows {
		call.Picks = 3
	}
	e := Borrow()
	defer e.Release()
	f, err := e.Prepare(p, &call)
	if err != nil {
		t.Fatal(err)
	}
	for i := range call.Points {
		f.Keys[i] = random.Uint32()
		for c := range f.Vars() {
			f.Columns[c*f.Stride+i] = random.NormFloat64()
		}
		for pick := range call.Picks {
			f.Picks[pick*f.Stride+i] = random.Uint32N(2)
		}
	}
	if err := e.Run(); err != nil {
		t.Fatal(err)
	}
	for c := range p.Outputs() {
		results = append(results, f.Columns[c*f.Stride:][:call.Points]...)
	}
	return results
}

func TestATapeGivesTheSameBitsAsCodeWrittenOut(t *testing.T) {
	for seed := range uint64(8) {
		outputs, rows := randomGraph(rand.New(rand.NewPCG(seed, 0)), 14), RowMode(seed%2 == 0)
		want := runOnRandomPoints(t, withTape(false, outputs, rows), rows)
		for i, got := range runOnRandomPoints(t, withTape(true, outputs, rows), rows) {
			if got != want[i] && !(math.IsNaN(got) && math.IsNaN(want[i])) {
				t.Fatalf("graph %d, result %d: %g from the tape, %g written out", seed, i, got, want[i])
			}
		}
	}
}

func TestCodeDoesNotGrowWithAProgramThatRepeatsItself(t *testing.T) {
	codeOf := func(dim int) int {
		f := formula.Const(0)
		for d := range dim {
			x := formula.Add(formula.Var(d), formula.Normal(d))
			f = formula.Add(f, formula.Mul(formula.Const(float64(d+2)), formula.Tanh(x)))
		}
		return len(Compile(append(formula.Gradient(f, dim), f), AllRows).module.Value())
	}
	if short, long := codeOf(100), codeOf(1000); long > short*11/10 {
		t.Errorf("%d bytes of code in 100 dimensions and %d in 1,000", short, long)
	}
}
