package study

import (
	"math"
	"testing"

	"mlsgd/core/scene"
)

// checkBelow follows a scene's one particle, and holds its error to a bound at every step after the first.
func checkBelow(t *testing.T, plan *scene.Plan, bound func(k, start float64) float64) {
	t.Helper()
	readings := finish(t, plan, &History{Only: Picked(plan)}).Readings
	for _, r := range readings[1:] {
		if limit := bound(float64(r.Step), readings[0].Median); !(r.Median <= limit+1e-14) {
			t.Fatalf("%s: the error at step %d is %g, above %g", plan.Scene.Query(), r.Step, r.Median, limit)
		}
	}
}

func sceneOf(t *testing.T, formula string, keys ...string) *scene.Plan {
	t.Helper()
	common := []string{"formula", formula, "box", "-2,2", "start", "1,1", "particles", "1", "sigma", "0", "steps", "200"}
	return compile(t, append(common, keys...)...)
}

func TestAcceleratedRateHoldsAndGradientDescentMissesIt(t *testing.T) {
	const valley = "(x^2 + 100y^2)/2"
	c := do[*Convexity](t, sceneOf(t, valley), Curvature{Start: []float64{1, 1}})
	factor, momentum := c.Accelerated()
	near(t, "c", factor, 0.9, 1e-9)
	near(t, "momentum", momentum, 9.0/11, 1e-9)
	bound := func(k, start float64) float64 { return 2 * start * math.Pow(factor, k) }
	checkBelow(t, sceneOf(t, valley, "method", "nesterov", "rate", "0.01", "momentum", scene.Format(momentum)), bound)
	if plain := finish(t, sceneOf(t, valley, "rate", "0.01"), &History{}).Readings; plain[200].Median < bound(200, 50.5) {
		t.Error("gradient descent is as fast")
	}
}

func TestSublinearBoundsHoldOnAQuartic(t *testing.T) {
	// Where x⁴ + y⁴ ≤ 2, the curvature 12x² runs from 0 to 12√2.
	const quartic = "x^4 + y^4"
	c := do[*Convexity](t, sceneOf(t, quartic), Curvature{Start: []float64{1, 1}})
	if !c.Convex() {
		t.Fatalf("not convex: %+v", c)
	}
	near(t, "M", c.Greatest, 12*math.Sqrt2, 1e-2)
	near(t, "R", c.Distance, math.Sqrt2, 1e-2)
	for rate, want := range map[string]float64{"0.05": 2 / 0.1, "0.1": 4 / (0.1 * (2 - 1.2*math.Sqrt2))} {
		plan := sceneOf(t, quartic, "rate", rate)
		constant, _, _ := c.Sublinear(plan.Runs[0])
		near(t, "C at "+rate, constant, want, 0.05)
		checkBelow(t, plan, func(k, _ float64) float64 { return constant / k })
	}
	const nesterov = "y = x + (k - 1)/(k + 2)*v; v = y - rate*grad(y) - x; x = x + v" // as in docs/theory.md
	checkBelow(t, sceneOf(t, quartic, "rule", nesterov, "rate", scene.Format(1/c.Greatest)),
		func(k, _ float64) float64 { return c.AcceleratedSublinear() / square(k+1) })
	if wavy := do[*Convexity](t, sceneOf(t, "x^2 + y^2 - cos(4x)"), Curvature{Start: []float64{1, 1}}); wavy.Convex() {
		t.Error("a ripple passes for convex")
	}
}
