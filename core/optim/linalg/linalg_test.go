package linalg_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"mlsgd/core/optim/linalg"
)

func TestLogAndExpMatchTheLibrarys(t *testing.T) {
	for x := -700.0; x < 700; x += 0.37 {
		if got := linalg.Exp(x); math.Abs(got/math.Exp(x)-1) > 1e-12 {
			t.Fatalf("Exp(%g) = %g", x, got)
		}
		if got := linalg.Log(math.Exp(x)); math.Abs(got-x) > 1e-12 {
			t.Fatalf("Log(exp %g) = %g", x, got)
		}
	}
}

func TestSolveMatchesGonum(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := 1; n < 9; n++ {
		numbers := make([]float64, n*n+n)
		for i := range numbers {
			numbers[i] = random.NormFloat64()
		}
		a, b := numbers[:n*n], numbers[n*n:]
		var want mat.VecDense
		if err := want.SolveVec(mat.NewDense(n, n, a), mat.NewVecDense(n, slices.Clone(b))); err != nil {
			t.Fatal(err)
		}
		linalg.Solve(a, b)
		if !floats.EqualApprox(b, want.RawVector().Data, 1e-9) {
			t.Errorf("%v, want %v", b, want.RawVector().Data)
		}
	}
}
