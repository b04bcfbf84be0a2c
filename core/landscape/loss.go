package landscape

import (
	"slices"

	"mlsgd/core/formula"
)

// LossFunction is what a wrong prediction costs in one row.
type LossFunction struct {
	Name, Title string
	Fit         string // what a fit by it is called
	// Classifies is true if the target is 0 or 1 and the prediction is the log-odds of 1.
	Classifies bool
	Of         func(prediction, target formula.Expr) formula.Expr

	weight func(prediction, target formula.Expr) formula.Expr // of a row, in a step of reweighted least squares
}

var (
	// Squares is ½r², where r is the prediction less the target.
	Squares = &LossFunction{
		Name: "squares", Title: "Squared error", Fit: "Least squares", weight: unweighted,
		Of: func(prediction, target formula.Expr) formula.Expr {
			return halfSquare(formula.Sub(prediction, target))
		},
	}

	// Absolute is |r|.
	Absolute = &LossFunction{
		Name: "absolute", Title: "Absolute error", Fit: "Least absolute error", weight: absoluteWeight,
		Of: func(prediction, target formula.Expr) formula.Expr {
			return formula.Abs(formula.Sub(prediction, target))
		},
	}

	// Huber is ½r² up to |r| = 1, and |r| − ½ beyond.
	Huber = &LossFunction{
		Name: "huber", Title: "Huber", Fit: "Huber regression", weight: huberWeight,
		Of: func(prediction, target formula.Expr) formula.Expr {
			r := formula.Sub(prediction, target)
			clipped := formula.Max(formula.Min(r, formula.Const(1)), formula.Const(-1))
			return formula.Mul(clipped, formula.Sub(r, formula.Mul(formula.Const(0.5), clipped)))
		},
	}

	// Logistic is log(1 + eᶻ) − yz, for the log-odds z.
	Logistic = &LossFunction{
		Name: "logistic", Title: "Logistic", Fit: "Logistic regression", Classifies: true, weight: logisticWeight,
		Of: func(prediction, target formula.Expr) formula.Expr {
			return softplus(formula.Mul(wrongSign(target), prediction))
		},
	}
)

// Losses lists the loss functions by which a scene may name one.
var Losses = []*LossFunction{Squares, Absolute, Huber, Logistic}

// LossNamed gives the loss function of that name, or nil.
func LossNamed(name string) *LossFunction {
	i := slices.IndexFunc(Losses, func(f *LossFunction) bool { return f.Name == name })
	if i < 0 {
		return nil
	}
	return Losses[i]
}

func halfSquare(e formula.Expr) formula.Expr {
	return formula.Mul(formula.Const(0.5), formula.Mul(e, e))
}

// softplus is log(1 + eᵗ) in a form that cannot overflow. At t = 0 both Max and Min take their first
// operand, so that their kinks cancel in every derivative.
func softplus(t formula.Expr) formula.Expr {
	small := formula.Exp(formula.Min(formula.Neg(t), t))
	return formula.Add(formula.Max(t, formula.Const(0)), formula.Log(formula.Add(formula.Const(1), small)))
}

// ridgePenalty is (λ/2)·Σw² over the coordinates that are weights.
func ridgePenalty(ridge float64, weights []int) formula.Expr {
	squares := make([]formula.Expr, len(weights))
	for k, i := range weights {
		squares[k] = formula.Mul(formula.Var(i), formula.Var(i))
	}
	return formula.Mul(formula.Const(ridge/2), formula.Sum(squares...))
}

// wrongSign is that of log-odds which get the class wrong.
func wrongSign(target formula.Expr) formula.Expr {
	return formula.Sub(formula.Const(1), formula.Mul(formula.Const(2), target))
}

func unweighted(_, _ formula.Expr) formula.Expr { return formula.Const(1) }

// absoluteWeight is 1/|r|, short of where rounding would make it infinite.
func absoluteWeight(prediction, target formula.Expr) formula.Expr {
	size := formula.Add(formula.Abs(prediction), formula.Abs(target))
	least := formula.Add(formula.Mul(formula.Const(1e-9), size), formula.Const(1e-100))
	return formula.Div(formula.Const(1), formula.Max(formula.Abs(formula.Sub(prediction, target)), least))
}

func huberWeight(prediction, target formula.Expr) formula.Expr {
	return formula.Div(formula.Const(1), formula.Max(formula.Abs(formula.Sub(prediction, target)), formula.Const(1)))
}

// logisticWeight is the loss's curvature p(1 − p). That vanishes for a row that is badly wrong, whose slope does
// not, so there it has a floor.
func logisticWeight(prediction, target formula.Expr) formula.Expr {
	small := formula.Exp(formula.Neg(formula.Abs(prediction)))
	sum := formula.Add(formula.Const(1), small)
	wrong := formula.Less(formula.Const(0), formula.Mul(wrongSign(target), prediction))
	floor := formula.Add(formula.Mul(formula.Const(1e-5), wrong), formula.Const(1e-200))
	return formula.Max(formula.Div(small, formula.Mul(sum, sum)), floor)
}
