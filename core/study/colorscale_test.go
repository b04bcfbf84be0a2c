package study

import (
	"math"
	"slices"
	"testing"
)

func sampled(f func(x, y float64) float64) (values []float64) {
	for i := range 150 * 150 {
		values = append(values, f(float64(i%150)/149*4-2, float64(i/150)/149*4-2))
	}
	return values
}

func TestColorScaleSpreadsAnyFieldOverTheColours(t *testing.T) {
	for name, f := range map[string]func(x, y float64) float64{
		"bowl":       func(x, y float64) float64 { return x*x + y*y },
		"valley":     func(x, y float64) float64 { return 100*(y-x*x)*(y-x*x) + (1-x)*(1-x) },
		"huge":       func(x, y float64) float64 { return math.Exp(10 * (x*x + y*y)) },
		"pole":       func(x, y float64) float64 { return 1 / (x*x + y*y) },
		"well":       func(x, y float64) float64 { return -1 / (x*x + y*y) },
		"both poles": func(x, y float64) float64 { return 1/x + y },
		"half there": func(x, y float64) float64 { return math.Log(x) + y },
		"offset":     func(x, y float64) float64 { return 1e9 + 1e-2*x*y },
	} {
		values := sampled(f)
		scale := colorScaleOf(values)
		values = slices.DeleteFunc(values, math.IsNaN)
		slices.Sort(values)
		if spread := scale.Level(values[len(values)*9/10]) - scale.Level(values[len(values)/10]); !(spread > 0.3) {
			t.Errorf("%s: most of the picture has %.0f%% of the colours", name, 100*spread)
		}
		for level := 0.05; level < 1; level += 0.1 {
			if got := scale.Level(scale.Value(level)); !(math.Abs(got-level) < 1e-4) {
				t.Errorf("%s: level %g comes back as %g", name, level, got)
			}
		}
	}
}

func TestColorScaleOfNothingMuchIsStillAScale(t *testing.T) {
	spike := make([]float64, 10_000)
	spike[77] = -1
	for _, values := range [][]float64{nil, {math.NaN()}, {7, 7, 7}, {0, 0}, {-1e308, 1e308}, spike} {
		if scale := colorScaleOf(values); !(scale.Lo < scale.Hi) || scale.Level(scale.Lo) != 0 ||
			math.Abs(scale.Level(scale.Hi)-1) > 1e-9 {
			t.Errorf("%.20v: %+v", values, scale)
		}
	}
}
