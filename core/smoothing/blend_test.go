package smoothing_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"mlsgd/core/landscape"
	"mlsgd/core/smoothing"
)

// warmEstimates gives many independent estimates of the slope at x, each from one pair, after
// enough earlier steps to have learned a weight.
func warmEstimates(t *testing.T, e *smoothing.Estimator, text, kernel string, sigma, x float64) []float64 {
	t.Helper()
	const n, steps = 20_000, 30
	l, err := landscape.FromFormula(text, landscape.Options{})
	if err != nil {
		t.Fatal(err)
	}
	source, err := e.New(l, smoothing.KernelNamed(kernel), sigma)
	if err != nil {
		t.Fatal(err)
	}
	w := smoothing.NewWorkspace()
	defer w.Close()
	q := smoothing.Query{N: n, X: slices.Repeat([]float64{x}, n), Sigma: sigma, Samples: e.Draws(2)}
	for i := range n {
		q.Keys = append(q.Keys, smoothing.ParticleKey(1, i))
	}
	state, slopes := make([]float64, e.Slots(1)*n), make([]float64, n)
	for step := range steps {
		q.StepKey = smoothing.StepKey(1, step)
		if err := source(w, q, state, slopes); err != nil {
			t.Fatal(err)
		}
	}
	return slopes
}

func TestTheBlendIsUnbiased(t *testing.T) {
	const sigma, x = 0.5, 0.3
	const wave = "x^2 + sin(4x)"
	// A kernel multiplies a wave by its characteristic function.
	slope := func(damping float64) float64 { return 2*x + 4*math.Cos(4*x)*damping }
	flat := math.Sin(4*sigma*math.Sqrt(3)) / (4 * sigma * math.Sqrt(3))
	for _, c := range []struct {
		text, kernel string
		want         float64
	}{
		{wave, "gaussian", slope(math.Exp(-8 * sigma * sigma))},
		{wave, "laplace", slope(1 / (1 + 8*sigma*sigma))},
		{wave, "box", slope(flat)},
		{wave, "ball", slope(flat)},
		{"x^2 + sign(x)", "gaussian", 2*x + 2*math.Exp(-x*x/(2*sigma*sigma))/(sigma*math.Sqrt(2*math.Pi))},
	} {
		slopes := warmEstimates(t, smoothing.Blend, c.text, c.kernel, sigma, x)
		mean, deviation := stat.MeanStdDev(slopes, nil)
		if !(math.Abs(mean-c.want) < 4*deviation/math.Sqrt(float64(len(slopes)))+1e-4) {
			t.Errorf("%s, %s: the mean is %v, not %v", c.text, c.kernel, mean, c.want)
		}
	}
}

func TestTheBlendIsAboutAsQuietAsTheQuieterEstimate(t *testing.T) {
	for _, sigma := range []float64{0.02, 0.3, 2} {
		variance := func(e *smoothing.Estimator) float64 {
			return stat.Variance(warmEstimates(t, e, "x^2 - 10cos(2pi x)", "gaussian", sigma, 0.2), nil)
		}
		blend, quieter := variance(smoothing.Blend), min(variance(smoothing.FromGradients), variance(smoothing.FromValues))
		if !(blend < 1.3*quieter) {
			t.Errorf("σ = %v: the variance is %v against %v", sigma, blend, quieter)
		}
	}
}
