package marquardt

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"mlsgd/core/formula"
	"mlsgd/core/simd"
)

// squares is a model of x, the first cell of a row, fitted to the second by least squares.
func squares(t *testing.T, text string) Model {
	m := Model{Width: 2, Project: true}
	parsed, err := formula.Parse(text, formula.Options{
		Inputs: map[string]formula.Expr{"x": formula.Column(0)},
		Letter: func(string) formula.Expr {
			m.Dim++
			return formula.Var(m.Dim - 1)
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	m.Prediction = parsed.F
	m.Weight = func(_, _ formula.Expr) formula.Expr { return formula.Const(1) }
	m.Loss = func(prediction, target formula.Expr) formula.Expr {
		return formula.Mul(formula.Const(0.5), formula.Pow(formula.Sub(prediction, target), formula.Const(2)))
	}
	return m
}

func TestLinearParametersAreFound(t *testing.T) {
	for text, want := range map[string][]int{
		"a*exp(b*x) + c": {1}, "a*b*x + c": {1}, "(a + b*x)/(1 + c*x)": {2}, "a^2*x": {0},
		"a*x + floor(b*x)": {1}, "a*x^2 + b*x + c": {},
	} {
		if got := New(squares(t, text)).Nonlinear(); !slices.Equal(got, want) {
			t.Errorf("%s is searched in %v, want %v", text, got, want)
		}
	}
}

func TestTriangleSolvesAsGonumDoesAtAnyScale(t *testing.T) {
	const rows, n = 11, 3
	random := rand.New(rand.NewPCG(1, 1))
	columns := make([]float64, rows*(n+1))
	for i := range columns {
		columns[i] = random.NormFloat64()
	}
	var want mat.VecDense
	err := want.SolveVec(mat.NewDense(n, rows, columns[:n*rows]).T(), mat.NewVecDense(rows, columns[n*rows:]))
	if err != nil {
		t.Fatal(err)
	}
	for _, scale := range []float64{1, 1e250, 1e-250} {
		scaled := slices.Clone(columns)
		for i := range rows {
			scaled[i] *= scale
		}
		r, got := triangle{n, make([]float64, triangleSize(n))}, make([]float64, n)
		r.absorb(scaled, rows, 4)
		r.absorb(scaled[4:], rows, rows-4)
		r.solve(got)
		got[0] *= scale
		if !mat.EqualApprox(mat.NewVecDense(n, got), &want, 1e-12) {
			t.Errorf("at the scale %v: %v, want %v", scale, got, want.RawVector().Data)
		}
	}
}

func TestASearchIsTheSameAloneAndAmongOthers(t *testing.T) {
	var rows []float64
	for i := range 700 {
		x := 1950 + float64(i)/10
		rows = append(rows, x, 2*math.Exp(0.03*(x-1950)))
	}
	s := New(squares(t, "a*exp(b*x)"))
	w := &Workspace{Engine: simd.Borrow()}
	defer w.Engine.Release()
	searches := make([]Search, 20)
	for i := range searches {
		searches[i] = s.Attach(make([]float64, Slots(2)))
		searches[i].Resume([]float64{1, float64(i) / 200})
	}
	const trials = 30
	for range trials {
		if err := s.Advance(w, rows, searches); err != nil {
			t.Fatal(err)
		}
	}
	for i, q := range searches {
		alone, err := s.Solve(rows, []float64{1, float64(i) / 200}, trials)
		if err != nil || !slices.Equal(alone.X, q.X) || math.Abs(q.X[1]-0.03) > 1e-12 {
			t.Errorf("search %d ends at %v, and alone at %v (%v)", i, q.X, alone.X, err)
		}
	}
}
