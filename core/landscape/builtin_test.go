package landscape_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize/functions"

	"mlsgd/core/formula"
	"mlsgd/core/landscape"
	"mlsgd/core/simd"
)

func builtin(t *testing.T, name string, o landscape.Options) *landscape.Landscape {
	t.Helper()
	l, err := landscape.Builtin(name, o)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return l
}

func at(t *testing.T, point []float64, outputs ...formula.Expr) []float64 {
	t.Helper()
	columns, err := simd.Evaluate(outputs, slices.Collect(slices.Chunk(point, 1)))
	if err != nil {
		t.Fatal(err)
	}
	return slices.Concat(columns...)
}

func pointIn(box landscape.Box, random *rand.Rand) (point []float64) {
	for _, r := range box {
		point = append(point, r.Lo+(r.Hi-r.Lo)*random.Float64())
	}
	return point
}

func near(got, want, tolerance float64) bool {
	return math.Abs(got-want) <= tolerance*max(1, math.Abs(want))
}

func square(x float64) float64 { return x * x }

func himmelblau(x, y float64) float64 { return square(x*x+y-11) + square(x+y*y-7) }

// Where gonum has no such function, the truth is written out from its definition.
var truths = map[string]func(x []float64) float64{
	"rosenbrock": functions.ExtendedRosenbrock{}.Func,
	"beale":      functions.Beale{}.Func,
	"rastrigin":  functions.Rastrigin{}.Func,
	"ackley":     functions.Ackley{}.Func,
	"griewank":   functions.Griewank{}.Func,
	"levy":       functions.Levy{}.Func,
	"himmelblau": func(x []float64) float64 { return himmelblau(x[0], x[1]) },
	"x-sin-x":    func(x []float64) float64 { return x[0]*x[0] + 10*x[0]*math.Sin(x[0]) },
	"saddle":     func(x []float64) float64 { return x[0]*x[0] - x[1]*x[1] + math.Pow(x[1], 4)/2 },
	"rastrigin-himmelblau": func(x []float64) float64 {
		return functions.Rastrigin{}.Func(x) + himmelblau(x[0]+3, x[1]+2)
	},
	"exponentials": func(x []float64) float64 {
		return math.Exp(x[0]+3*x[1]-0.1) + math.Exp(x[0]-3*x[1]-0.1) + math.Exp(-x[0]-0.1)
	},
	"quadratic": func(x []float64) float64 {
		return floats.Dot(floats.LogSpan(make([]float64, len(x)), 1, 10), floats.MulTo(make([]float64, len(x)), x, x)) / 2
	},
	"needle": func(x []float64) float64 {
		rest := floats.Dot(x[1:], x[1:])
		return (1 + (square(x[0]+1.5)+rest)/10) * -math.Expm1(-8*(square(x[0]-2)+rest))
	},
}

// eachFunction builds every built-in function, in its own dimension and in another if it can.
func eachFunction(t *testing.T, o landscape.Options, check func(l *landscape.Landscape)) {
	for _, name := range landscape.Names() {
		if l := builtin(t, name, o); l.Data == nil {
			if check(l); l.AnyDim {
				other := o
				other.Dim = 7
				check(builtin(t, name, other))
				if other.Dim = 1; name != "quadratic" && name != "rosenbrock" {
					check(builtin(t, name, other))
				}
			}
		}
	}
}

func TestFunctionsMatchTheirDefinitions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	eachFunction(t, landscape.Options{}, func(l *landscape.Landscape) {
		for range 10 {
			x := pointIn(l.Box, random)
			got, want := at(t, x, l.F, formula.Sum(l.Terms...)), truths[l.Name](x)
			if !near(got[0], want, 1e-11) || !near(got[1], want, 1e-11) {
				t.Errorf("%s at %v: f and its terms give %v, want %v", l.Name, x, got, want)
			}
		}
	})
}

func TestThePapersTermsAreRastriginAndHimmelblau(t *testing.T) {
	x := []float64{0.3, -1.1}
	got := at(t, x, builtin(t, "rastrigin-himmelblau", landscape.Options{}).Terms...)
	if want := []float64{functions.Rastrigin{}.Func(x), himmelblau(3.3, 0.9)}; !floats.EqualApprox(got, want, 1e-12) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMinimaAreGlobalWhereverTheyAreMoved(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, o := range []landscape.Options{{}, {Shift: 3, Rotate: 4}} {
		eachFunction(t, o, func(l *landscape.Landscape) {
			for _, x := range l.Minima {
				got := at(t, x, append(formula.Gradient(l.F, l.Dim), l.F)...)
				isCusp := l.Name == "ackley"
				if !near(got[l.Dim], l.Minimum, 1e-9) || !isCusp && floats.Norm(got[:l.Dim], 2) > 1e-7 {
					t.Errorf("%s %+v at %v: gradient and value %v, minimum %v", l.Name, o, x, got, l.Minimum)
				}
			}
			columns := make([][]float64, l.Dim)
			for range 5000 {
				for d, v := range pointIn(l.Box, random) {
					columns[d] = append(columns[d], v)
				}
			}
			if f, err := simd.Evaluate([]formula.Expr{l.F}, columns); err != nil || slices.Min(f[0]) < l.Minimum {
				t.Errorf("%s goes below its minimum: %v", l.Name, err)
			}
		})
	}
}

func TestRotationKeepsLengthsAndMixesAllCoordinates(t *testing.T) {
	const dim = 100
	round := builtin(t, "quadratic",
		landscape.Options{Dim: dim, Rotate: 1, Shift: 2, Params: map[string]float64{"gamma": 1}})
	x := pointIn(round.Box, rand.New(rand.NewPCG(3, 3)))
	if got, want := at(t, x, round.F)[0], math.Pow(floats.Distance(x, round.Minima[0], 2), 2)/2; !near(got, want, 1e-12) {
		t.Errorf("a rotated sphere gives %v, want %v", got, want)
	}
	oval := builtin(t, "quadratic", landscape.Options{Dim: dim, Rotate: 1})
	clear(x)
	x[0] = 1
	if coupling := at(t, x, formula.Gradient(oval.F, dim)...); slices.Contains(coupling, 0) {
		t.Errorf("some coordinates are still independent of the first: %v", coupling)
	}
}

func TestTypedLettersAreSliders(t *testing.T) {
	l, err := landscape.FromFormula("a x^2 + b y", landscape.Options{Params: map[string]float64{"b": 30}})
	if err != nil {
		t.Fatal(err)
	}
	if got := at(t, []float64{2, 1}, l.F)[0]; got != 34 || len(l.Params) != 2 || l.Params[1].Max < 30 {
		t.Errorf("f = %v with sliders %+v", got, l.Params)
	}
}

func wantRefusal(t *testing.T, err error, key, words string) {
	t.Helper()
	if bad := new(landscape.Error); !errors.As(err, &bad) || bad.Key != key || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want %s: %s", err, key, words)
	}
}

func TestBadOptionsNameTheirKey(t *testing.T) {
	for _, c := range []struct {
		name       string
		options    landscape.Options
		key, words string
	}{
		{"rastrigen", landscape.Options{}, "landscape", "rastrigin"},
		{"beale", landscape.Options{Dim: 3}, "dim", "only 2"},
		{"rosenbrock", landscape.Options{Dim: 1}, "dim", "at least 2"},
		{"ackley", landscape.Options{Dim: 1 << 30}, "dim", "1000"},
		{"quadratic", landscape.Options{Params: map[string]float64{"gamma": -1}}, "params", "above 0"},
		{"quadratic", landscape.Options{Params: map[string]float64{"g": 2}}, "params", `no letter "g"`},
		{"levy", landscape.Options{Box: landscape.Box{{Lo: 1, Hi: 1}}}, "box", "lo below hi"},
		{"levy", landscape.Options{Box: make(landscape.Box, 3)}, "box", "each of the 2"},
	} {
		_, err := landscape.Builtin(c.name, c.options)
		wantRefusal(t, err, c.key, c.words)
	}
}

func TestTypedTitlesAreTypeset(t *testing.T) {
	for text, want := range map[string]string{
		"x^2 - y**3": "x² − y³", "x^2.5 + y^12 + x^-1": "x^2.5 + y^12 + x^−1",
		"2^3^x + x^1e-1": "2^3^x + x^1e−1", "(x^2)^4": "(x²)⁴",
	} {
		if l, err := landscape.FromFormula(text, landscape.Options{}); err != nil || l.Title != want {
			t.Errorf("%s: got %+v, %v, want the title %s", text, l, err, want)
		}
	}
}
