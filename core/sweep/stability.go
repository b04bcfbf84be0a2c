package sweep

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"mlsgd/core/formula"
	"mlsgd/core/landscape"
	"mlsgd/core/optim"
	"mlsgd/core/swarm"
)

// stableBelow is the highest rate at which a run converges, if its landscape is a quadratic and its rule is linear;
// otherwise 0. Along the steepest axis, of curvature L, a step multiplies x and the rule's state by a matrix, and the
// run converges while that has no eigenvalue outside the unit circle. For momentum μ this gives 2(1 + μ)/L.
func stableBelow(run *swarm.Run) float64 {
	const lowest, highest, halvings = 1e-6, 1e3, 40 // of rate × L
	if optim.RuleOf(run.Optimizer) == nil || !run.Schedule.IsConstant() || run.RateChanges != nil || run.Batch > 0 ||
		run.Bounded {
		return 0
	}
	curvature := steepestCurvature(run.Landscape)
	if curvature <= 0 {
		return 0
	}
	x := formula.Var(0)
	parabola := &landscape.Landscape{
		Dim: 1, Box: landscape.Box{{Lo: -1, Hi: 1}}, F: formula.Mul(formula.Const(curvature/2), formula.Mul(x, x)),
	}
	isStable := func(rate float64) bool { return contracts(stepMatrix(run.Optimizer, parabola, rate)) }
	lo, hi := lowest/curvature, highest/curvature
	if !isStable(lo) || isStable(hi) {
		return 0
	}
	for range halvings {
		if middle := math.Sqrt(lo * hi); isStable(middle) {
			lo = middle
		} else {
			hi = middle
		}
	}
	return lo
}

// steepestCurvature is the largest eigenvalue of a convex quadratic's Hessian, or 0 for any other landscape.
func steepestCurvature(l *landscape.Landscape) float64 {
	const mostDimensions, mostNodes = 30, 5000
	if l.Dim > mostDimensions || formula.Size(l.F) > mostNodes {
		return 0
	}
	hessian := mat.NewSymDense(l.Dim, nil)
	for i, slope := range formula.Gradient(l.F, l.Dim) {
		for j, entry := range formula.Gradient(slope, l.Dim) {
			value, isConstant := entry.Constant()
			if !isConstant || !(math.Abs(value) < optim.Overflow) {
				return 0
			}
			hessian.SetSym(i, j, value)
		}
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(hessian, false) || eigen.Values(nil)[0] < 0 {
		return 0
	}
	return slices.Max(eigen.Values(nil))
}

// stepMatrix is what one step on a parabola multiplies x and the state by. It is nil unless steps are linear and alike.
func stepMatrix(optimizer optim.Optimizer, parabola *landscape.Landscape, rate float64) *mat.Dense {
	const steps = 10
	run, err := swarm.New(swarm.Config{
		Landscape: parabola, Particles: 1, Optimizer: optimizer, Layers: []swarm.Layer{{Steps: steps}}, Rate: rate,
	})
	if err != nil {
		return nil
	}
	size := 1 + len(optim.RuleOf(optimizer).State)
	stepFrom := func(k int, point []float64) []float64 {
		b := run.BeginAt(0, []float64{point[0]})
		b.Step = k
		copy(b.State, point[1:])
		if run.Move(b, k+1) != nil {
			return slices.Repeat([]float64{math.NaN()}, size)
		}
		return append(b.X, b.State[:size-1]...)
	}
	m, probe := mat.NewDense(size, size, nil), make([]float64, size)
	for i := range size {
		unit := make([]float64, size)
		unit[i], probe[i] = 1, -3.7-float64(i)
		m.SetCol(i, stepFrom(1, unit))
	}
	var predicted mat.VecDense
	predicted.MulVec(m, mat.NewVecDense(size, probe))
	if !mat.EqualApprox(&predicted, mat.NewVecDense(size, stepFrom(steps-1, probe)), 1e-9) {
		return nil
	}
	return m
}

// contracts reports whether a matrix's powers shrink to 0, as they do if its eigenvalues are inside the unit circle.
func contracts(m *mat.Dense) bool {
	const squarings = 40
	if m == nil {
		return false
	}
	for range squarings {
		m.Mul(m, m)
	}
	return math.Abs(mat.Sum(m)) < 1e-100
}
