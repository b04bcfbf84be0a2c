package formula_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/num/dual"

	"mlsgd/core/formula"
	"mlsgd/core/simd"
)

// twin is one function written twice: as an expression, and on gonum's dual numbers.
type twin struct {
	expr formula.Expr
	dual func(x []dual.Number) dual.Number
}

func real64(v float64) dual.Number { return dual.Number{Real: v} }

func dualDiv(a, b dual.Number) dual.Number { return dual.Mul(a, dual.Inv(b)) }

// positive and inside keep an argument within a function's domain.
func positive(a twin) twin {
	return twin{formula.Add(formula.Mul(a.expr, a.expr), formula.Const(0.5)), func(x []dual.Number) dual.Number {
		v := a.dual(x)
		return dual.Add(dual.Mul(v, v), real64(0.5))
	}}
}

func inside(a twin) twin {
	return twin{formula.Mul(formula.Const(0.9), formula.Sin(a.expr)), func(x []dual.Number) dual.Number {
		return dual.Scale(0.9, dual.Sin(a.dual(x)))
	}}
}

func anywhere(a twin) twin { return a }

var unaryTwins = []struct {
	expr   func(formula.Expr) formula.Expr
	dual   func(dual.Number) dual.Number
	domain func(twin) twin
}{
	{formula.Sin, dual.Sin, anywhere}, {formula.Cos, dual.Cos, anywhere}, {formula.Tan, dual.Tan, inside},
	{formula.Asin, dual.Asin, inside}, {formula.Acos, dual.Acos, inside}, {formula.Atan, dual.Atan, anywhere},
	{formula.Sinh, dual.Sinh, inside}, {formula.Cosh, dual.Cosh, inside}, {formula.Tanh, dual.Tanh, anywhere},
	{formula.Exp, dual.Exp, inside}, {formula.Log, dual.Log, positive}, {formula.Sqrt, dual.Sqrt, positive},
	{formula.Abs, dual.Abs, anywhere},
	{formula.Neg, func(a dual.Number) dual.Number { return dual.Scale(-1, a) }, anywhere},
	{formula.Cbrt, func(a dual.Number) dual.Number { return dual.PowReal(a, 1.0/3) }, positive},
	{func(a formula.Expr) formula.Expr { return formula.Pow(a, formula.Const(-3)) },
		func(a dual.Number) dual.Number { return dual.PowReal(a, -3) }, positive},
	{func(a formula.Expr) formula.Expr { return formula.Cos(formula.Mul(formula.Const(2*math.Pi), a)) },
		func(a dual.Number) dual.Number { return dual.Cos(dual.Scale(2*math.Pi, a)) }, anywhere},
	{func(a formula.Expr) formula.Expr { return formula.Sin(formula.Mul(formula.Const(math.Pi/3), a)) },
		func(a dual.Number) dual.Number { return dual.Sin(dual.Scale(math.Pi/3, a)) }, anywhere},
}

func larger(a, b dual.Number) dual.Number {
	if a.Real >= b.Real {
		return a
	}
	return b
}

var binaryTwins = []struct {
	expr        func(a, b formula.Expr) formula.Expr
	dual        func(a, b dual.Number) dual.Number
	left, right func(twin) twin
}{
	{formula.Add, dual.Add, anywhere, anywhere}, {formula.Sub, dual.Sub, anywhere, anywhere},
	{formula.Mul, dual.Mul, anywhere, anywhere}, {formula.Div, dualDiv, anywhere, positive},
	{formula.Pow, dual.Pow, positive, inside}, {formula.Max, larger, anywhere, anywhere},
	{formula.Min, func(a, b dual.Number) dual.Number { return dual.Sub(dual.Add(a, b), larger(a, b)) },
		anywhere, anywhere},
	{formula.Atan2, func(y, x dual.Number) dual.Number { return dual.Atan(dualDiv(y, x)) }, anywhere, positive},
}

func randomTwin(random *rand.Rand, depth, dim int) twin {
	switch choice := random.IntN(10); {
	case depth == 0 && choice < 2:
		c := random.NormFloat64()
		return twin{formula.Const(c), func([]dual.Number) dual.Number { return real64(c) }}
	case depth == 0:
		i := random.IntN(dim)
		return twin{formula.Var(i), func(x []dual.Number) dual.Number { return x[i] }}
	case choice < 4:
		f := unaryTwins[random.IntN(len(unaryTwins))]
		a := f.domain(randomTwin(random, depth-1, dim))
		return twin{f.expr(a.expr), func(x []dual.Number) dual.Number { return f.dual(a.dual(x)) }}
	}
	f := binaryTwins[random.IntN(len(binaryTwins))]
	a, b := f.left(randomTwin(random, depth-1, dim)), f.right(randomTwin(random, depth-1, dim))
	return twin{f.expr(a.expr, b.expr), func(x []dual.Number) dual.Number { return f.dual(a.dual(x), b.dual(x)) }}
}

func valueAndGradient(t *testing.T, f formula.Expr, at ...float64) []float64 {
	t.Helper()
	columns := make([][]float64, len(at))
	for d := range at {
		columns[d] = at[d : d+1]
	}
	results, err := simd.Evaluate(append([]formula.Expr{f}, formula.Gradient(f, len(at))...), columns)
	if err != nil {
		t.Fatal(err)
	}
	flat := make([]float64, len(results))
	for i := range results {
		flat[i] = results[i][0]
	}
	return flat
}

func TestGradientsOfRandomFormulasMatchDualNumbers(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for trial := range 150 {
		f := randomTwin(random, 1+trial%4, 3)
		at := []float64{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}
		got := valueAndGradient(t, f.expr, at...)
		for d := range at {
			x := []dual.Number{real64(at[0]), real64(at[1]), real64(at[2])}
			x[d].Emag = 1
			want := f.dual(x)
			if !(math.Abs(got[0]-want.Real) < 1e-11*(1+math.Abs(want.Real)) &&
				math.Abs(got[1+d]-want.Emag) < 1e-10*(1+math.Abs(want.Emag))) {
				t.Fatalf("formula %d: value %g and slope %d %g, want %v", trial, got[0], d, got[1+d], want)
			}
		}
	}
}

func TestSlopesAtTheEdgeOfADomain(t *testing.T) {
	x, zero := formula.Var(0), formula.Const(0)
	for name, c := range map[string]struct {
		f         formula.Expr
		at, slope float64
	}{
		"the tip of a cone":          {formula.Sqrt(formula.Mul(x, x)), 0, 0},
		"an undefined branch unused": {formula.If(formula.Less(zero, x), formula.Sqrt(x), formula.Neg(x)), -4, -1},
		"an undefined branch used":   {formula.If(formula.Less(x, zero), formula.Sqrt(x), x), -4, math.NaN()},
		"log of a negative number":   {formula.Log(x), -2, math.NaN()},
	} {
		got := valueAndGradient(t, c.f, c.at)[1]
		if got != c.slope && (!math.IsNaN(got) || !math.IsNaN(c.slope)) {
			t.Errorf("%s: slope %g, want %g", name, got, c.slope)
		}
	}
}

func TestOnlyDiscontinuitiesInTheCoordinatesAreJumps(t *testing.T) {
	x, y := formula.Var(0), formula.Var(1)
	for i, f := range []formula.Expr{
		formula.Floor(x), formula.Sign(y), formula.Mod(x, formula.Const(2)), formula.Atan2(y, x), formula.Less(x, y),
	} {
		if !formula.HasJumps(f) {
			t.Errorf("the jump of formula %d is missed", i)
		}
	}
	for i, f := range []formula.Expr{
		formula.Abs(x), formula.Max(x, y), formula.Atan(x), formula.Acos(x),
		formula.Mul(x, formula.Floor(formula.Column(0))),
	} {
		if formula.HasJumps(f) {
			t.Errorf("continuous formula %d is said to jump", i)
		}
	}
}
