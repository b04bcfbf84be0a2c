package descent_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"mlsgd/core/descent"
)

func direction(t *testing.T, m descent.Method, g, hessian []float64) []float64 {
	t.Helper()
	m, err := m.Complete(len(g))
	if err != nil {
		t.Fatal(err)
	}
	p := descent.Points{N: 1, Dim: len(g), G: slices.Clone(g), Hessian: hessian}
	descent.RuleNamed(m.Name).Apply(&m, &p)
	return p.G
}

func TestSolvingRulesMatchGonumAndPointDownhill(t *testing.T) {
	const dim = 5
	random := rand.New(rand.NewPCG(1, 2))
	normals := func(n int) (v []float64) {
		for range n {
			v = append(v, random.NormFloat64())
		}
		return v
	}
	for range 50 {
		a, g := mat.NewDense(dim, dim, normals(dim*dim)), normals(dim)
		var outer mat.SymDense
		outer.SymOuterK(1, a)
		definite := mat.DenseCopyOf(&outer)
		var want mat.VecDense
		if err := want.SolveVec(definite, mat.NewVecDense(dim, g)); err != nil {
			t.Fatal(err)
		}
		p := definite.RawMatrix().Data
		for _, m := range []descent.Method{{Name: "newton"}, {Name: "steepest", Norm: "quadratic", Metric: p}} {
			if got := direction(t, m, g, p); !floats.EqualApprox(got, want.RawVector().Data, 1e-7) {
				t.Fatalf("%s gives %v, want %v", m.Name, got, want.RawVector().Data)
			}
		}
		var indefinite mat.Dense
		indefinite.Add(a, a.T())
		if d := direction(t, descent.Method{Name: "newton"}, g, indefinite.RawMatrix().Data); !(floats.Dot(d, g) > 0) {
			t.Fatalf("Newton's direction %v goes uphill", d)
		}
	}
}

func searchLine(t *testing.T, search string, f func(x float64) (value, slope float64), x float64) (float64, descent.Outcome) {
	t.Helper()
	m, err := descent.Method{Search: search}.Complete(1)
	if err != nil {
		t.Fatal(err)
	}
	value, slope := f(x)
	lines := descent.Lines{N: 1, X: []float64{x}, F: []float64{value}, G: []float64{slope}, D: []float64{slope}, BoxSize: 10,
		Evaluate: func(x []float64) (_, _ []float64, _ error) {
			value, slope := f(x[0])
			return []float64{value}, []float64{slope}, nil
		}}
	rays, err := lines.Search(&m)
	if err != nil {
		t.Fatal(err)
	}
	return lines.X[0], rays[0].Outcome
}

func TestExactSearchStopsAtTheFirstMinimiser(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		w, x := 0.1+20*random.Float64(), 10*random.Float64()
		got, _ := searchLine(t, "exact", func(x float64) (float64, float64) { return -math.Cos(w * x), w * math.Sin(w*x) }, x)
		if want := math.Round(w*x/(2*math.Pi)) * 2 * math.Pi / w; math.Abs(got-want) > 1e-12 {
			t.Fatalf("-cos(%g x) from %g ends at %.15g, want %.15g", w, x, got, want)
		}
	}
}

func TestSearchesSurviveHardLines(t *testing.T) {
	barrier := func(x float64) (float64, float64) { return 50*x - math.Log(x), 50 - 1/x }
	for _, search := range descent.Searches[1:] {
		if x, outcome := searchLine(t, search, barrier, 3); outcome != descent.Lower || !(x > 0 && x < 3) {
			t.Errorf("%s ends at %g beside a log barrier", search, x)
		}
		wrongSlope := func(x float64) (float64, float64) { return x * x, -1 }
		if x, outcome := searchLine(t, search, wrongSlope, 1); outcome != descent.NoLower || x != 1 {
			t.Errorf("%s moved uphill to %g", search, x)
		}
	}
	if x, _ := searchLine(t, "exact", func(x float64) (float64, float64) { return math.Abs(x - 1), math.Copysign(1, x-1) }, 4); math.Abs(x-1) > 1e-14 {
		t.Errorf("a kink at 1 is found at %.17g", x)
	}
	if _, outcome := searchLine(t, "exact", func(x float64) (float64, float64) { return x, 1 }, 0); outcome != descent.Unbounded {
		t.Error("an endless slope is not reported")
	}
}

func TestSenselessMethodsNameTheirKey(t *testing.T) {
	for key, m := range map[string]descent.Method{
		"method": {Name: "sdg"},
		"search": {Name: "adam", Search: "exact"},
		"norm":   {Name: "newton", Norm: "l1"},
		"beta":   {Search: "backtracking", Beta: 1},
		"metric": {Name: "steepest", Norm: "quadratic", Metric: []float64{1, 2, 2, 1}},
	} {
		var refusal *descent.Error
		if _, err := m.Complete(2); !errors.As(err, &refusal) || refusal.Key != key {
			t.Errorf("%+v gives %v, want a refusal of %s", m, err, key)
		}
	}
}
