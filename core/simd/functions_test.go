package simd_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"mlsgd/core/formula"
	"mlsgd/core/simd"
)

var awkward = []float64{0, 1, -1, 0.5, -0.5, 2, -2, 3, -3, 1e-300, 5e-324, 1e-9, 700, -700, 709.7, 710, -745, -800,
	0x1p28, 0x1p28 - 1, 1e15, -1e22, 1e100, 1e300, math.MaxFloat64, math.Inf(1), math.Inf(-1), math.NaN()}

func arguments(seed uint64) []float64 {
	random := rand.New(rand.NewPCG(seed, 1))
	xs := append([]float64{}, awkward...)
	for range 2000 {
		xs = append(xs, 4*random.NormFloat64(), random.NormFloat64()*math.Pow(10, 12*random.Float64()),
			random.NormFloat64()*math.Pow(10, 600*random.Float64()-300))
	}
	return xs
}

func agrees(got, want, relative, absolute float64) bool {
	if math.IsNaN(want) || math.IsInf(want, 0) {
		return got == want || math.IsNaN(got) && math.IsNaN(want)
	}
	return math.Abs(got-want) <= relative*math.Abs(want)+absolute
}

func evaluate(t *testing.T, e formula.Expr, columns ...[]float64) []float64 {
	t.Helper()
	results, err := simd.Evaluate([]formula.Expr{e}, columns)
	if err != nil {
		t.Fatal(err)
	}
	return results[0]
}

// exp avoids math.Exp's assembly version, which overflows a little early.
func exp(x float64) float64 { return math.Exp(x/2) * math.Exp(x/2) }

// log avoids math.Log's assembly version, which misreads subnormal numbers.
func log(x float64) float64 {
	if x < 0x1p-1000 {
		return math.Log(x*0x1p100) - 100*math.Ln2
	}
	return math.Log(x)
}

func TestFunctionsOfOneArgumentMatchMath(t *testing.T) {
	sign := func(x float64) float64 {
		if x == 0 || math.IsNaN(x) {
			return x
		}
		return math.Copysign(1, x)
	}
	inTurns := func(wave func(formula.Expr) formula.Expr) func(formula.Expr) formula.Expr {
		return func(x formula.Expr) formula.Expr { return wave(formula.Mul(formula.Const(2*math.Pi), x)) }
	}
	for _, c := range []struct {
		name               string
		build              func(formula.Expr) formula.Expr
		want               func(float64) float64
		relative, absolute float64
	}{
		{"abs", formula.Abs, math.Abs, 0, 0},
		{"sqrt", formula.Sqrt, math.Sqrt, 0, 0},
		{"floor", formula.Floor, math.Floor, 0, 0},
		{"ceil", formula.Ceil, math.Ceil, 0, 0},
		{"sign", formula.Sign, sign, 0, 0},
		{"cbrt", formula.Cbrt, math.Cbrt, 1e-13, 0},
		{"exp", formula.Exp, exp, 1e-15, 1e-323},
		{"log", formula.Log, log, 1e-15, 0},
		{"sin", formula.Sin, math.Sin, 0, 3e-15},
		{"cos", formula.Cos, math.Cos, 0, 3e-15},
		{"tan", formula.Tan, math.Tan, 1e-11, 3e-15},
		{"sin in turns", inTurns(formula.Sin),
			func(x float64) float64 { return math.Sin(2 * math.Pi * math.Mod(x, 1)) }, 0, 2e-15},
		{"cos in turns", inTurns(formula.Cos),
			func(x float64) float64 { return math.Cos(2 * math.Pi * math.Mod(x, 1)) }, 0, 2e-15},
		{"atan", formula.Atan, math.Atan, 1e-15, 0},
		{"asin", formula.Asin, math.Asin, 1e-13, 0},
		{"acos", formula.Acos, math.Acos, 1e-13, 1e-13},
		{"sinh", formula.Sinh, func(x float64) float64 {
			if math.Abs(x) < 20 {
				return math.Sinh(x)
			}
			return (exp(x) - exp(-x)) / 2
		}, 2e-15, 0},
		{"cosh", formula.Cosh, func(x float64) float64 { return (exp(x) + exp(-x)) / 2 }, 1e-15, 0},
		{"tanh", formula.Tanh, math.Tanh, 2e-15, 0},
	} {
		xs := arguments(1)
		for i, got := range evaluate(t, c.build(formula.Var(0)), xs) {
			if want := c.want(xs[i]); !agrees(got, want, c.relative, c.absolute) {
				t.Errorf("%s(%g) = %.17g, want %.17g", c.name, xs[i], got, want)
				break
			}
		}
	}
}

func TestFunctionsOfTwoArgumentsMatchMath(t *testing.T) {
	xs, ys := arguments(2), arguments(3)
	for _, x := range awkward {
		for _, y := range awkward {
			xs, ys = append(xs, x), append(ys, y)
		}
	}
	for _, c := range []struct {
		name     string
		build    func(a, b formula.Expr) formula.Expr
		want     func(a, b float64) float64
		relative float64
	}{
		{"div", formula.Div, func(a, b float64) float64 { return a / b }, 0},
		{"min", formula.Min, func(a, b float64) float64 { return min(a, b) }, 0},
		{"max", formula.Max, func(a, b float64) float64 { return max(a, b) }, 0},
		{"atan2", formula.Atan2, func(a, b float64) float64 { return math.Copysign(math.Atan2(a, b), a) }, 1e-15},
		{"pow", formula.Pow, func(a, b float64) float64 {
			if a < 0 && math.Mod(b, 1) != 0 {
				return math.NaN() // where C makes exceptions for infinities
			}
			if a > 0 && a < 0x1p-1022 && b != 0 {
				return exp(b * log(a))
			}
			return math.Pow(a, b)
		}, 1e-12},
	} {
		for i, got := range evaluate(t, c.build(formula.Var(0), formula.Var(1)), xs, ys) {
			want := c.want(xs[i], ys[i])
			if !agrees(got, want, c.relative, 1e-320) && (want != math.MaxFloat64 || got < 1e308) {
				t.Errorf("%s(%g, %g) = %.17g, want %.17g", c.name, xs[i], ys[i], got, want)
				break
			}
		}
	}
}

func TestCosineOfZeroIsExactlyOne(t *testing.T) {
	if got := evaluate(t, formula.Cos(formula.Var(0)), []float64{0})[0]; got != 1 {
		t.Errorf("cos(0) = %.17g", got)
	}
}

func TestLongFormulasReduceHugeAnglesToo(t *testing.T) {
	xs, f := arguments(4), formula.Const(0)
	for k := range 40 {
		f = formula.Add(f, formula.Sin(formula.Add(formula.Var(0), formula.Const(float64(k)))))
	}
	for i, got := range evaluate(t, f, xs) {
		want := 0.0
		for k := range 40 {
			want += math.Sin(xs[i] + float64(k))
		}
		if !agrees(got, want, 0, 2e-13) {
			t.Fatalf("at %g the sum is %.17g, want %.17g", xs[i], got, want)
		}
	}
}

func TestAHugeAngleLeavesItsNeighboursAlone(t *testing.T) {
	sine := formula.Sin(formula.Var(0))
	alone, beside := evaluate(t, sine, []float64{123.456}), evaluate(t, sine, []float64{123.456, 1e200})
	if alone[0] != beside[0] {
		t.Errorf("sin(123.456) is %.17g alone and %.17g beside a huge angle", alone[0], beside[0])
	}
}
