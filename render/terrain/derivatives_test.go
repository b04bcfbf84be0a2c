package terrain

import (
	"math"
	"math/rand/v2"
	"testing"

	"mlsgd/render"
)

func TestLevelCurvesAreLevel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	matrices := [][3]float64{{2, 0, 2}, {2, 0, -2}, {0, 1, 0}, {2, 0, 0}, {-1, 0, -1e-9}}
	for range 200 {
		matrices = append(matrices, [3]float64{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()})
	}
	for _, h := range matrices {
		e, level := eigenOf(h[0], h[1], h[2]), 0.0
		curves := e.levelCurves(render.Point{}, 60)
		if len(curves[0]) == 0 || len(curves[1]) > 0 && h[0]*h[2] >= h[1]*h[1] {
			t.Fatalf("%v has curves of %d and %d points", h, len(curves[0]), len(curves[1]))
		}
		for axis, line := range curves {
			for _, p := range line {
				if !p.Finite() {
					continue
				}
				q := h[0]*p.X*p.X + 2*h[1]*p.X*p.Y + h[2]*p.Y*p.Y
				if level == 0 {
					level = math.Abs(q)
				}
				if math.Abs(q/math.Copysign(level, e.values[axis])-1) > 1e-9 || math.Hypot(p.X, p.Y) > 90 {
					t.Fatalf("%v: dᵀHd = %g at %v, want %g in size", h, q, p, level)
				}
			}
		}
	}
}

func TestStepDotsGoOnPastShortSteps(t *testing.T) {
	line := []render.Point{{X: 0}, {X: 1}, {X: 2}}
	for x := 10.0; x <= 1000; x += 10 {
		line = append(line, render.Point{X: x})
	}
	if dots := spaced(line, 5, 0); len(dots) != 100 || dots[99].X != 1000 {
		t.Errorf("%d dots", len(dots))
	}
}
