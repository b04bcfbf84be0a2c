package smoothing

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"mlsgd/core/landscape"
)

func typed(t *testing.T, text string) *landscape.Landscape {
	t.Helper()
	l, err := landscape.FromFormula(text, landscape.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// checkUnbiased estimates the gradient at x for many particles, and compares their mean.
func checkUnbiased(
	t *testing.T, l *landscape.Landscape, k *Kernel, e *Estimator, sigma float64, batch int, x, want []float64,
) {
	t.Helper()
	const n = 4000
	source, err := e.New(l, k, sigma)
	if err != nil {
		t.Fatal(err)
	}
	q := Query{N: n, Sigma: sigma, Samples: 10, Batch: batch, StepKey: StepKey(1, 0)}
	for _, coordinate := range x {
		q.X = append(q.X, slices.Repeat([]float64{coordinate}, n)...)
	}
	for i := range n {
		q.Keys = append(q.Keys, ParticleKey(1, i))
	}
	w := NewWorkspace()
	defer w.Close()
	g := make([]float64, len(q.X))
	if err := source(w, q, make([]float64, e.Slots(l.Dim)*n), g); err != nil {
		t.Fatal(err)
	}
	for d := range x {
		mean, spread := stat.MeanStdDev(g[d*n:][:n], nil)
		if !(math.Abs(mean-want[d]) <= 4.5*spread/math.Sqrt(n)+1e-6) {
			t.Errorf("%s, %s, batch %d: slope %d averages %.5f, want %.5f", e.Name, k.Name, batch, d, mean, want[d])
		}
	}
}

// Each kernel multiplies a wave by its characteristic function.
var damping = map[string]func(w float64) float64{
	"gaussian": func(w float64) float64 { return math.Exp(-w * w / 2) },
	"box":      func(w float64) float64 { return math.Sin(root3*w) / (root3 * w) },
	"ball":     func(w float64) float64 { return math.J1(2*w) / w },
	"laplace":  func(w float64) float64 { return 1 / (1 + w*w/2) },
}

func TestEveryEstimatorFindsTheClosedForm(t *testing.T) {
	const sigma = 0.5
	l, x := typed(t, "sin(3x) + y^3 + x*y"), []float64{0.2, -0.7}
	for _, k := range Kernels {
		wave := damping[k.Name](3 * sigma)
		want := []float64{3*wave*math.Cos(3*x[0]) + x[1], 3*x[1]*x[1] + 3*sigma*sigma + x[0]}
		for _, e := range Estimators {
			for batch := range 3 {
				checkUnbiased(t, l, k, e, sigma, batch, x, want)
			}
		}
		exact, err := NewExact(l, k, sigma)
		if err != nil {
			t.Fatal(err)
		}
		h, err := exact.Hessians(x)
		if want := []float64{-9 * wave * math.Sin(3*x[0]), 1, 1, 6 * x[1]}; err != nil || !floats.EqualApprox(h, want, 1e-5) {
			t.Errorf("%s: Hessian %v, want %v (%v)", k.Name, h, want, err)
		}
	}
}

func TestSmoothingAJumpGivesItsShareOfTheGradient(t *testing.T) {
	const sigma, x = 0.5, 0.3
	for _, k := range Kernels {
		// sign is a step of 2, so its smoothed slope is twice the kernel's density.
		want := 2 * k.Density(x/sigma) / sigma
		l := typed(t, "sign(x)")
		checkUnbiased(t, l, k, EstimatorFor(l), sigma, 0, []float64{x}, []float64{want})
		if _, g, err := At(l, k, sigma, []float64{x}); err != nil || math.Abs(g[0]-want) > 1e-4 {
			t.Errorf("%s: slope %v, want %g (%v)", k.Name, g, want, err)
		}
	}
	f, g, err := At(typed(t, "sign(x) + |y|"), Kernels[0], sigma, []float64{x, x})
	normal := distuv.UnitNormal
	rise := 2*normal.CDF(x/sigma) - 1
	want := []float64{rise + x*rise + 2*sigma*normal.Prob(x/sigma), 2 * normal.Prob(x/sigma) / sigma, rise}
	if got := append([]float64{f}, g...); err != nil || !floats.EqualApprox(got, want, 1e-4) {
		t.Errorf("value and gradient %v, want %v (%v)", got, want, err)
	}
}

func TestAKinkHasCurvatureOnceSmoothed(t *testing.T) {
	exact, err := NewExact(typed(t, "|x|"), Kernels[0], 1)
	if err != nil {
		t.Fatal(err)
	}
	h, err := exact.Hessians([]float64{0})
	if want := 2 * distuv.UnitNormal.Prob(0); err != nil || math.Abs(h[0]-want) > 0.02 {
		t.Errorf("curvature %v, want %g (%v)", h, want, err)
	}
}
