package study_test

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"mlsgd/core/scene/scenetest"
	"mlsgd/core/study"
)

func TestSlopesOfAStretchedSmoothingInASlice(t *testing.T) {
	plan := scenetest.Plan(t, "formula=x^4%2Bx*z%2By*z^2&box=-2,2&sigma=0&steps=1")
	field := study.FieldJob{
		Kernel: "gaussian", Sigma: 0.5, Stretch: []float64{2, 7, 1}, Window: plan.View.Window,
		Slice: [2]int{2, 0}, Through: []float64{0, 3, 0},
	}
	result, err := study.SlopeJob{Field: field, Points: [][]float64{{2, 1}}, Curvature: true}.Do(plan)
	if err != nil {
		t.Fatal(err)
	}
	// With widths of 1 in x and 0.5 in z, the slice is x⁴ + 6x² + 3 + xz + 3(z² + 0.25), here at z = 2 and x = 1.
	s := result.(*study.Slopes).At[0]
	got, want := slices.Concat([]float64{s.Value}, s.Gradient, s.Hessian), []float64{24.75, 13, 18, 6, 1, 1, 24}
	if !floats.EqualApprox(got, want, 1e-8) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFramingLeavesTheBoxToAPathThatDoesNotMoveAndBoundsOneThatBlowsUp(t *testing.T) {
	framed := func(keys string) *study.Framing {
		plan := scenetest.Plan(t, "formula=x^2%2By^2&box=-2,2&sigma=0&method=sgd&steps=900&particles=1&"+keys)
		result, err := study.FramingJob{Slice: [2]int{0, 1}}.Do(plan)
		if err != nil {
			t.Fatal(err)
		}
		return result.(*study.Framing)
	}
	if w := framed("start=0,0&rate=0.1").Window; w != nil {
		t.Errorf("a point is framed by %v", w)
	}
	if w := framed("start=1,1&rate=1.5").Window; !w.Contains([]float64{-2, -2}) || w.Widest() > 10 {
		t.Errorf("a path that blows up is framed by %v", w)
	}
}
