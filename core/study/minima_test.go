package study

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"mlsgd/core/jobs/jobstest"
)

func TestBranchesOfADoubleWell(t *testing.T) {
	// Smoothed, x⁴ − 2x² is x⁴ − (2 − 6σ²)x² plus a constant: its minimisers ±√(1 − 3σ²) merge at σ = 1/√3.
	plan := compile(t, "formula", "x^4-2x^2", "box", "-2,2", "sigma", "0")
	b := finish(t, plan, &Branches{
		Kernel: "gaussian", Window: plan.View.Window, Widest: 1, Layers: []float64{0.5, 0}, Start: []float64{1.9},
	})
	for k, level := range b.Levels {
		height := 1 - 3*level.Sigma*level.Sigma
		if want := map[bool]int{true: 2, false: 1}[height > 0]; level.Count != want || level.Globals != want {
			t.Fatalf("σ = %v: %+v", level.Sigma, level)
		}
		for i, m := range level.Minima {
			near(t, "minimiser", math.Abs(m.X[0])-math.Sqrt(max(height, 0)), 0, 2e-3)
			if k > 0 && level.Parents[i] < 0 {
				t.Errorf("the branch at σ = %v, x = %v is not joined to the fork", level.Sigma, m.X)
			}
		}
	}
	near(t, "x₁", b.Chain[0].To[0], 0.5, 1e-3)
	near(t, "x₂", b.Chain[1].To[0], 1, 1e-6)
}

func TestAChainMissesANeedle(t *testing.T) {
	plan := compile(t, "formula", "0.1(x+1)^2-2exp(-50(x-2)^2)", "box", "-4,4", "sigma", "0")
	b := finish(t, plan, &Branches{
		Kernel: "gaussian", Window: plan.View.Window, Widest: 1, Layers: []float64{1, 0}, Start: []float64{2},
	})
	near(t, "the chain's end", b.Chain[1].To[0], -1, 1e-4)
	near(t, "the global minimiser", b.Levels[len(b.Levels)-1].Minima[0].X[0], 2, 0.01)
	if !b.Chain[0].Global || b.Chain[1].Global {
		t.Error("the chain should be global on the wide layer only")
	}
}

func TestBranchInANarrowValley(t *testing.T) {
	// Smoothing Rosenbrock's function adds 400σ²x² along its valley y = x² + σ².
	plan := compile(t, "landscape", "rosenbrock")
	b := finish(t, plan, &Branches{
		Kernel: "gaussian", Window: plan.View.Window, Slice: [2]int{0, 1}, Widest: 0.1, Start: []float64{0, 0},
	})
	for _, level := range b.Levels {
		if level.Count != 1 {
			t.Fatalf("σ = %v: %d minima", level.Sigma, level.Count)
		}
		x := 1 / (1 + 400*level.Sigma*level.Sigma)
		near(t, "distance", floats.Distance(level.Minima[0].X, []float64{x, x*x + level.Sigma*level.Sigma}, 2), 0, 0.01)
	}
}

func TestSurveyCountsMinima(t *testing.T) {
	for text, want := range map[string][2]int{
		"(x^2+y-11)^2+(x+y^2-7)^2": {4, 4}, "x^2+y^2-10cos(2pi*x)-10cos(2pi*y)": {121, 1},
		"x+y": {0, 0}, "floor(x)+floor(y)": {0, 0}, "-exp(-9x^2-9y^2)": {1, 1}, "x*log(x)+y^2": {1, 1},
	} {
		plan := compile(t, "formula", text, "box", "-4.5,4.5", "sigma", "0")
		if w := do[*Watershed](t, plan, WatershedJobOf(plan)); [2]int{len(w.Minima), w.Globals} != want {
			t.Errorf("%s: %d minima, %d global; want %v", text, len(w.Minima), w.Globals, want)
		}
	}
}

func TestBasinsMeetAtTheRidge(t *testing.T) {
	// ∂f/∂x = (x + 1)(x − 0.25)(x − 1): starts left of 0.25 reach the global minimum, and the rest x = 1.
	plan := compile(t, "formula", "x^4/4-x^3/12-x^2/2+x/4+y^2", "box", "-2,2,-1,3", "sigma", "0", "rate", "0.1",
		"steps", "150")
	m, err := FollowBasins(wire{t, plan}, plan, 0, WholeRun)
	if err != nil || m.Side != 256 || m.Progress != 1 {
		t.Fatalf("side %d, progress %v, error %v", m.Side, m.Progress, err)
	}
	w := do[*Watershed](t, plan, WatershedJobOf(plan))
	for cell, outcome := range m.Grid(len(m.First.Stops) - 1) {
		x := -2 + 4*(float64(cell%256)+0.5)/256
		if (x < 0.25) != (outcome == Arrived) || (x > 0.25 && math.Abs(w.Minima[w.Drains[outcome]].X[0]-1) > 1e-4) {
			t.Fatalf("the start at x = %v has the outcome %d", x, outcome)
		}
	}
}

func TestBasinsOfFigure4BeginCoarse(t *testing.T) {
	plan := compile(t, "preset", "figure-4")
	m, err := FollowBasins(&slow{Source: jobstest.Now(plan), left: 1}, plan, 3, WholeRun)
	if err != nil || m.Side < 8 || m.Side > 16 || m.First.Finest != 256 {
		t.Fatalf("side %d, error %v", m.Side, err)
	}
	last := m.Grid(len(m.First.Stops) - 1)
	if len(slices.DeleteFunc(last, func(f Outcome) bool { return f == Arrived })) > 2 {
		t.Error("nearly every start should arrive")
	}
}
