package study

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func TestSpectrumAgreesWithGonum(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for trial := range 300 {
		dim, density := 1+trial%14, []float64{1, 0.3, 0.05}[trial%3]
		h := make([]float64, dim*dim)
		for i := range dim {
			for j := range i + 1 {
				if random.Float64() < density {
					v := float64(random.IntN(9) - 4)
					h[i*dim+j], h[j*dim+i] = v, v
				}
			}
		}
		var eigen mat.EigenSym
		if !eigen.Factorize(mat.NewSymDense(dim, slices.Clone(h)), false) {
			t.Fatal("gonum failed")
		}
		want := eigen.Values(nil)
		least, greatest := spectrum(h, dim)
		near(t, "least", least-want[0], 0, 1e-11)
		near(t, "greatest", greatest-want[dim-1], 0, 1e-11)
	}
}
