package rule

import (
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"mlsgd/core/formula"
	"mlsgd/core/numeric"
	"mlsgd/core/simd"
)

func typed(tb testing.TB, text string) *Rule {
	tb.Helper()
	r, err := Parse(text, nil, nil)
	if err != nil {
		tb.Fatalf("%s: %v", text, err)
	}
	return r
}

// begin puts n particles at x, on f = ‖x‖²/2.
func begin(tb testing.TB, r *Rule, n int, x []float64) (*Workspace, *Step) {
	w := &Workspace{Engine: simd.Borrow()}
	tb.Cleanup(w.Engine.Release)
	s := &Step{
		N: n, X: x, G: slices.Clone(x), State: make([]float64, len(r.State)*len(x)),
		Rate: 0.5, Sigma: 3, Steps: 10, StepKey: 7,
		Gradient: func(y, into []float64) error {
			copy(into, y)
			return nil
		},
	}
	for range n {
		s.Keys = append(s.Keys, rand.New(rand.NewPCG(uint64(len(s.Keys)), 1)).Uint32())
	}
	return w, s
}

func apply(tb testing.TB, r *Rule, w *Workspace, s *Step) {
	tb.Helper()
	if err := r.Apply(w, s); err != nil {
		tb.Fatal(err)
	}
}

func TestOneStep(t *testing.T) {
	for text, want := range map[string][]float64{
		"x -= rate*g":                           {1.5, -2},
		"x ← x − rate·g  # plain":               {1.5, -2},
		"x = x - rate*g;;\n\n":                  {1.5, -2},
		"g = g + x\nrate = rate/2\nx -= rate g": {1.5, -2},
		"x = x/norm(g)":                         {0.6, -0.8},
		"x = x/‖x‖":                             {0.6, -0.8},
		"x = dot(x, g) + sum(x)*x":              {22, 29},
		"x = x/max(abs(x)) + mean(x)":           {0.25, -1.5},
		"x = max(x, min(x) + 1)":                {3, -3},
		"x = grad(2grad(x + 1))":                {8, -6},
		"x = sigma + K*k":                       {23, 23},
		"x = x*β₁/beta1 + avg":                  {4, -3},
		"e = e + g; x = e":                      {3, -4},
		"x = x + v; v = 5":                      {3, -4},
		"x = 2x; x = x + 1":                     {7, -7},
		"x = clip(x - rate*g,\n -1, 1)":         {1, -1},
	} {
		r := typed(t, text)
		w, s := begin(t, r, 1, []float64{3, -4})
		s.K = 2
		apply(t, r, w, s)
		if !(math.Hypot(s.X[0]-want[0], s.X[1]-want[1]) < 1e-14) {
			t.Errorf("%q gives %v, want %v", text, s.X, want)
		}
	}
}

func TestErrorsPointAtThePlace(t *testing.T) {
	// The fault is where the ^ is.
	for marked, want := range map[string]string{
		"^":                                 "expected a rule",
		"^x - rate*g":                       "expected a name and =",
		"v = g^":                            "never moves",
		"x = x - rate*^":                    "ends",
		"v = g\nx = x - ^sqr(v)":            "not a known function",
		"x = x - rate*(g^; v = 1":           `expected ")"`,
		"v = g; ^k = k + 1; x = v":          "cannot be assigned",
		"v = mu*(v + g^\nx = x - v":         `expected ")"`,
		"v = mu*v +^\nx = x - v":            "ends",
		"x = ^x[1]":                         "no subscripts",
		"v = 1; ^x = x1":                    "every coordinate alike",
		"x = ^grad(x, g)":                   "one point",
		"x = ^prod(x)":                      "has no prod",
		"x = ^[1, 2]":                       "no lists",
		"v = g x ^= v":                      "new line",
		strings.Repeat("x=x;", 32) + "^x=x": "at most 32 statements",
		"x = ^" + strings.Repeat("grad(", 9) + "x" + strings.Repeat(")", 9):  "at most 8 times",
		"x = ^" + strings.Repeat("sum(", 17) + "x" + strings.Repeat(")", 17): "at most 16 sums",
		"^x = a+b+c+d+f+h+i+j+l+m+n+o+p+q+r+s+t":                             "at most 16 constants",
		"x=1" + strings.Repeat(" ", MaxLength-3) + "^1":                      "at most 2000 characters",
	} {
		_, err := Parse(strings.Replace(marked, "^", "", 1), nil, nil)
		var bad *formula.Error
		if !errors.As(err, &bad) || !strings.Contains(bad.Message, want) || bad.Position != strings.Index(marked, "^") {
			t.Errorf("%.60q gives %v, want %q", marked, err, want)
		}
	}
}

func TestOnlyNamesThatCarryOverAreState(t *testing.T) {
	r := typed(t, "m = b1*m + g; mhat = m/2; old = last; last = g; x = x - lr*mhat*old")
	if want := []string{"m", "last"}; !slices.Equal(r.State, want) {
		t.Errorf("the state is %v, want %v", r.State, want)
	}
	if want := []Constant{{"b1", 0.9, 0.9}, {"lr", 1, 1}}; !slices.Equal(r.Constants, want) {
		t.Errorf("the constants are %v, want %v", r.Constants, want)
	}
}

func TestAParticleMovesAloneAsInAnyBlock(t *testing.T) {
	const n, dim = 301, 37 // several calls, and none of whole groups
	r := typed(t, "v = mu*v + grad(x + noise)/norm(g); x = x - rate*v + noise/max(x)")
	random, x := rand.New(rand.NewPCG(1, 2)), make([]float64, n*dim)
	for i := range x {
		x[i] = random.NormFloat64()
	}
	pick := func(column []float64, i int) (point []float64) {
		for d := range dim {
			point = append(point, column[d*n+i])
		}
		return point
	}
	w, block := begin(t, r, n, slices.Clone(x))
	apply(t, r, w, block)
	apply(t, r, w, block)
	for i := 0; i < n; i += 60 {
		w, alone := begin(t, r, 1, pick(x, i))
		alone.Keys[0] = block.Keys[i]
		apply(t, r, w, alone)
		e, err := r.Explain(w, alone)
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(alone.X, pick(block.X, i)) || !slices.Equal(e.Values[0], pick(block.State, i)) {
			t.Errorf("particle %d differs alone", i)
		}
	}
}

func TestExplainGivesOneNumberWhereAllCoordinatesAgree(t *testing.T) {
	r := typed(t, "a = b; b = g; d = d + norm(g); x = x - rate*(a + b)/d")
	e, err := r.Explain(begin(t, r, 1, []float64{3, 4}))
	want := [][]float64{{0, 0}, {3, 4}, {5}, {2.7, 3.6}}
	if err != nil || !reflect.DeepEqual(e.Values, want) || len(e.Before["d"]) != 1 || len(e.Before["b"]) != 2 {
		t.Errorf("the values are %v and before %v (%v), want %v", e.Values, e.Before, err, want)
	}
}

func TestNoiseIsStandardNormalAndIndependent(t *testing.T) {
	const n = 20000
	r := typed(t, "x = noise")
	w, s := begin(t, r, n, make([]float64, 2*n))
	apply(t, r, w, s)
	before := slices.Clone(s.X)
	s.StepKey++
	apply(t, r, w, s)
	mean, variance := stat.MeanVariance(s.X, nil)
	across, along := stat.Correlation(s.X[:n], s.X[n:], nil), stat.Correlation(before, s.X, nil)
	if max(math.Abs(mean), math.Abs(variance-1), math.Abs(across), math.Abs(along)) > 0.025 {
		t.Errorf("mean %v, variance %v, correlations %v and %v", mean, variance, across, along)
	}
}

func TestAHugeGradientDivergesEvenIfTheStepIsSmall(t *testing.T) {
	r := typed(t, "x = x - rate*sign(g)")
	w, s := begin(t, r, 3, make([]float64, 6))
	s.G = []float64{8e149, 7e149, math.Inf(1), 8e149, 7e149, 1}
	apply(t, r, w, s)
	if !slices.Equal(s.Diverged, []int{0, 2}) || !slices.Equal(s.X, []float64{0, -0.5, 0, 0, -0.5, 0}) {
		t.Errorf("%v diverged, and x is %v", s.Diverged, s.X)
	}
}

func TestAnUndefinedOrOverflowingStepDivergesInPlace(t *testing.T) {
	for _, text := range []string{"x = sqrt(x)", "x = sqrt(abs(x)) + where(x < 0, 1e300, 0)^2", "s += ln(x); x = 2"} {
		r := typed(t, text)
		w, s := begin(t, r, 2, []float64{4, 9, 4, -1})
		apply(t, r, w, s)
		if !slices.Equal(s.Diverged, []int{1}) || !slices.Equal(s.X, []float64{2, 9, 2, -1}) {
			t.Errorf("%s: %v diverged, and x is %v", text, s.Diverged, s.X)
		}
	}
}

// Fuzz checks that any text is refused at a place within it, or runs and leaves every position finite.
func Fuzz(f *testing.F) {
	f.Add("s = b2*s + (1 - b2)*g^2\nx = x - rate*g/(sqrt(s/(1 - b2^(k + 1))) + eps)")
	f.Add("y = x + rho*g/norm(g); x = where(dot(g, y) > 0, x - rate*grad(y), max(x))")
	f.Add("x -= ‖g‖₁ noise/mean(x) if k < 2 else grad(β₁ x) # why\n\\frac{x}{2}")
	f.Fuzz(func(t *testing.T, text string) {
		r, err := Parse(text, nil, nil)
		if err != nil {
			var bad *formula.Error
			if !errors.As(err, &bad) || bad.Position < 0 || bad.Position > len([]rune(text)) {
				t.Fatalf("%q: %v", text, err)
			}
			return
		}
		w, s := begin(t, r, 1, []float64{1, -2, 0})
		_, err = r.Explain(w, s)
		if err != nil || slices.ContainsFunc(s.X, func(x float64) bool { return !numeric.Finite(x) }) {
			t.Fatalf("%q: x is %v (%v)", text, s.X, err)
		}
	})
}
