package optim

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"mlsgd/core/landscape"
	"mlsgd/core/optim/linesearch"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

func find(d direction, g, hessian []float64) []float64 {
	v := particleView{g: slices.Clone(g), hessian: slices.Clone(hessian)}
	d.finder(len(g))(&v)
	return v.g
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
		for _, m := range []direction{newton{}, Norm{"quadratic", p}} {
			if got := find(m, g, p); !floats.EqualApprox(got, want.RawVector().Data, 1e-7) {
				t.Fatalf("%T gives %v, want %v", m, got, want.RawVector().Data)
			}
		}
		var indefinite mat.Dense
		indefinite.Add(a, a.T())
		if d := find(newton{}, g, indefinite.RawMatrix().Data); !(floats.Dot(d, g) > 0) {
			t.Fatalf("Newton's direction %v goes uphill", d)
		}
	}
}

func TestSenselessMethodsNameTheirKey(t *testing.T) {
	for key, c := range map[string]struct {
		name string
		Options
	}{
		"method": {"sdg", Options{}},
		"search": {"adam", Options{Search: linesearch.Search{Name: "exact"}}},
		"norm":   {"newton", Options{Norm: Norm{Name: "l1"}}},
		"beta":   {"sgd", Options{Search: linesearch.Search{Name: "backtracking", Beta: 1}}},
		"metric": {"steepest", Options{Norm: Norm{"quadratic", []float64{1, 2, 2, 1}}}},
	} {
		o, err := New(c.name, c.Options)
		if err == nil {
			_, err = o.Plan(Setup{Landscape: &landscape.Landscape{Dim: 2}})
		}
		if refusal, ok := errors.AsType[*Error](err); !ok || refusal.Key != key {
			t.Errorf("%+v gives %v, want a refusal of %s", c, err, key)
		}
	}
}
