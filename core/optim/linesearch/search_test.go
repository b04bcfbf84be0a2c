package linesearch_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"mlsgd/core/landscape"
	"mlsgd/core/optim/linesearch"
)

func searchLine(
	t *testing.T, search string, f func(x float64) (value, slope float64), x float64,
) (float64, linesearch.Outcome) {
	t.Helper()
	m, _, _ := linesearch.Search{Name: search, Curvature: 0.9}.Complete()
	value, slope := f(x)
	lines := linesearch.Lines{N: 1, X: []float64{x}, F: []float64{value}, G: []float64{slope}, D: []float64{slope},
		Fall: []float64{0}, Box: landscape.Box{{Lo: -5, Hi: 5}},
		Evaluate: func(x, out []float64) error {
			out[0], out[1] = f(x[0])
			return nil
		}}
	rays, err := m.Run(&linesearch.Workspace{}, &lines)
	if err != nil {
		t.Fatal(err)
	}
	return lines.X[0], rays[0].Outcome
}

func TestExactSearchStopsAtTheFirstMinimiser(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		w, x := 0.1+20*random.Float64(), 10*random.Float64()
		wave := func(x float64) (float64, float64) { return -math.Cos(w * x), w * math.Sin(w*x) }
		got, _ := searchLine(t, "exact", wave, x)
		if want := math.Round(w*x/(2*math.Pi)) * 2 * math.Pi / w; math.Abs(got-want) > 1e-12 {
			t.Fatalf("-cos(%g x) from %g ends at %.15g, want %.15g", w, x, got, want)
		}
	}
}

func TestSearchesSurviveHardLines(t *testing.T) {
	barrier := func(x float64) (float64, float64) { return 50*x - math.Log(x), 50 - 1/x }
	for _, kind := range linesearch.Kinds[1:] {
		search := kind.Name
		if x, outcome := searchLine(t, search, barrier, 3); outcome != linesearch.Lower || !(x > 0 && x < 3) {
			t.Errorf("%s ends at %g beside a log barrier", search, x)
		}
		wrongSlope := func(x float64) (float64, float64) { return x * x, -1 }
		if x, outcome := searchLine(t, search, wrongSlope, 1); outcome != linesearch.NoLower || x != 1 {
			t.Errorf("%s moved uphill to %g", search, x)
		}
	}
	kink := func(x float64) (float64, float64) { return math.Abs(x - 1), math.Copysign(1, x-1) }
	if x, _ := searchLine(t, "exact", kink, 4); math.Abs(x-1) > 1e-14 {
		t.Errorf("a kink at 1 is found at %.17g", x)
	}
	ramp := func(x float64) (float64, float64) { return x, 1 }
	if _, outcome := searchLine(t, "exact", ramp, 0); outcome != linesearch.Unbounded {
		t.Error("an endless slope is not reported")
	}
}
