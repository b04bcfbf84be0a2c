// Package marquardt fits a model to rows of data by the Levenberg–Marquardt method.
//
// Parameters that the model is linear in are solved for at every trial, which is Golub and Pereyra's variable
// projection in Kaufman's form. It removes the narrow, curved valley that a model such as a·exp(bx) has when x is
// far from 0. A loss other than squares is met by reweighting the rows at each step.
//
// The searches lie on particles' paths, so the arithmetic is the same on every platform.
package marquardt

import (
	"slices"

	"mlsgd/core/formula"
	"mlsgd/core/simd"
)

// Model is what to fit. In its expressions Var(i) is parameter i, and Column(k) a cell of the row.
type Model struct {
	Dim, Width int // how many parameters, and cells in a row. The last cell is the target
	Prediction formula.Expr
	// Loss is the cost of one row, and Weight the curvature of the parabola that stands in for it during a step.
	Loss, Weight func(prediction, target formula.Expr) formula.Expr
	// Project says that this parabola is centred on the target and lies above the loss, so that solving for the
	// linear parameters cannot make the loss worse.
	Project bool
	Ridge   float64 // adds (λ/2)·θᵢ² for each i in Shrunk
	Shrunk  []int
}

// Solver is a compiled Model. It is immutable and may be shared.
type Solver struct {
	model  Model
	order  []int // the parameter in each column of the Jacobian: the linear ones first
	linear int   // how many those are

	// Each point of these programs is one row for one search. Their variables are the row's cells, the
	// parameters to try, and the parameters that the search has now.
	basis    *simd.Program // the weighted terms of the linear parameters, and what they must add up to
	jacobian *simd.Program // the weighted slopes, the weighted residual, and the loss
}

// New compiles a model.
func New(m Model) *Solver {
	s := &Solver{model: m}
	if m.Project {
		s.order = linearParameters(m.Prediction, m.Dim)
	}
	s.linear = len(s.order)
	for i := range m.Dim {
		if !slices.Contains(s.order, i) {
			s.order = append(s.order, i)
		}
	}
	slopes := formula.Gradient(m.Prediction, m.Dim)
	s.jacobian = s.compileJacobian(slopes)
	if s.linear > 0 {
		s.basis = s.compileBasis(slopes)
	}
	return s
}

// Nonlinear lists the parameters that are searched for. Where a search starts matters only in those.
func (s *Solver) Nonlinear() []int { return s.order[s.linear:] }

// linearParameters finds parameters that the prediction is linear in, all at once. Of a·b it takes only a.
func linearParameters(prediction formula.Expr, dim int) (linear []int) {
	nodes := formula.Order(prediction)
	for i := range dim {
		if degree(nodes, append(slices.Clone(linear), i)) == 1 {
			linear = append(linear, i)
		}
	}
	return linear
}

// degree is that of the last node as a polynomial in the parameters, or 2 for anything more than linear.
func degree(nodes []formula.Expr, parameters []int) int {
	of := make(map[formula.Expr]int, len(nodes))
	for _, e := range nodes {
		a, b, c := of[e.Arg(0)], of[e.Arg(1)], of[e.Arg(2)]
		switch e.Op() {
		case formula.OpVar:
			if slices.Contains(parameters, e.Index()) {
				of[e] = 1
			}
		case formula.OpAdd, formula.OpSub:
			of[e] = max(a, b)
		case formula.OpMul:
			of[e] = a + b
		case formula.OpDiv:
			of[e] = a + 2*b
		case formula.OpIf:
			of[e] = max(2*a, b, c)
		default:
			of[e] = 2 * max(a, b)
		}
		of[e] = min(of[e], 2)
	}
	return of[nodes[len(nodes)-1]]
}

// variables maps the row's cells to a program's first variables, and the parameters to those from first on.
func (s *Solver) variables(first int) map[formula.Expr]formula.Expr {
	with := map[formula.Expr]formula.Expr{}
	for k := range s.model.Width {
		with[formula.Column(k)] = formula.Var(k)
	}
	for i := range s.model.Dim {
		with[formula.Var(i)] = formula.Var(first + i)
	}
	return with
}

func (s *Solver) compileJacobian(slopes []formula.Expr) *simd.Program {
	m := s.model
	target := formula.Column(m.Width - 1)
	root := formula.Sqrt(m.Weight(m.Prediction, target))
	var outputs []formula.Expr
	for _, i := range s.order {
		outputs = append(outputs, formula.Mul(root, slopes[i]))
	}
	lossSlope := formula.Gradient(m.Loss(formula.Var(0), target), 1)
	lossSlope = formula.Substitute(lossSlope, map[formula.Expr]formula.Expr{formula.Var(0): m.Prediction})
	outputs = append(outputs, formula.Neg(formula.Div(lossSlope[0], root)), m.Loss(m.Prediction, target))
	return simd.Compile(formula.Substitute(outputs, s.variables(m.Width)), simd.AllRows)
}

func (s *Solver) compileBasis(slopes []formula.Expr) *simd.Program {
	m := s.model
	target := formula.Column(m.Width - 1)
	atTrial := s.variables(m.Width)
	var outputs []formula.Expr
	for _, i := range s.order[:s.linear] {
		outputs = append(outputs, slopes[i])
		atTrial[formula.Var(i)] = formula.Const(0)
	}
	outputs = formula.Substitute(append(outputs, formula.Sub(target, m.Prediction)), atTrial)

	weight := formula.Substitute([]formula.Expr{m.Weight(m.Prediction, target)}, s.variables(m.Width+m.Dim))[0]
	// A new search is nowhere yet, and weighs all rows alike.
	root := formula.Sqrt(formula.If(formula.Equal(weight, weight), weight, formula.Const(1)))
	for j, output := range outputs {
		outputs[j] = formula.Mul(root, output)
	}
	return simd.Compile(outputs, simd.AllRows)
}
