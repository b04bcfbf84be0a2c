package landscape

import (
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/dsp/fourier"
)

func TestALongTransformInHalvesIsGonumsWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	sequence := make([]complex128, 1<<17)
	for i := range sequence {
		sequence[i] = complex(random.NormFloat64(), 0)
	}
	want := fourier.CoefficientsRadix2(slices.Clone(sequence))
	for k, got := range transformed(sequence) {
		if cmplx.Abs(got-want[k]) > 1e-6 {
			t.Fatalf("coefficient %d is %v, not %v", k, got, want[k])
		}
	}
}
