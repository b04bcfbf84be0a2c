package scene

import (
	"mlsgd/core/dataset"
)

var descentSettings = []Setting{
	{Key: "method", Label: "Method", Help: "The update rule.", Default: "sgd", show: basic, applies: withLayers, kind: choice(methodChoices()...)},
	{Key: "norm", Label: "Norm", Help: "The norm in which steepest descent is steepest.", Default: "l2", show: basic, applies: withValue("method", "steepest"),
		kind: choice(Choice{"l1", "ℓ1"}, Choice{"l2", "ℓ2"}, Choice{"linf", "ℓ∞"}, Choice{"quadratic", "Quadratic"})},
	{Key: "metric", Label: "Matrix P", Help: "The positive definite matrix of the quadratic norm.", Otherwise: "2,8 in two dimensions, otherwise the identity",
		show: basic, applies: withValue("norm", "quadratic"), kind: list("P's diagonal, or all of P row by row", anyNumbers)},
	{Key: "search", Label: "Line search", Help: "How the length of a step is chosen.", Default: "fixed", applies: withValue("method", "sgd", "steepest", "newton"),
		kind: choice(Choice{"fixed", "Fixed rate"}, Choice{"exact", "Exact"}, Choice{"backtracking", "Backtracking"})},
	{Key: "rate", Label: "Rate", Help: "The step size.", Otherwise: suggested, show: basic, applies: withConstantRate,
		handy: [2]float64{1e-6, 10}, kind: number("a number above 0, such as 0.01", positive)},
	{Key: "retune", Label: "Rate changes", Help: "New rates from given steps on.", applies: withConstantRate, kind: rateChanges()},
	{Key: "schedule", Label: "Schedule", Help: "A constant rate, or the decaying one of the paper's Theorem 3.6(a).", Default: "constant",
		applies: withValue("search", "fixed"), kind: choice(Choice{"constant", "Constant"}, Choice{"decay", "Decaying"})},
	{Key: "mu", Label: "Decay μ", Help: "The constant μ in the decaying rate, which starts at 1/(2μ).", Otherwise: suggested, applies: withValue("schedule", "decay"),
		handy: [2]float64{1e-3, 1e3}, kind: number("a number above 0", positive)},
	{Key: "momentum", Label: "Momentum", Help: "The share of its velocity that a particle keeps.", Default: "0.9",
		show: basic, applies: withValue("method", "momentum", "nesterov"), handy: [2]float64{0, 0.99},
		kind: number("a number from 0 to below 1", func(x float64) bool { return x >= 0 && x < 1 })},
	{Key: "alpha", Label: "Armijo α", Help: "The share of the tangent's decrease that backtracking demands.", Default: "0.1",
		show: basic, applies: withValue("search", "backtracking"), handy: [2]float64{0.01, 0.49},
		kind: number("a number above 0 and below 0.5", func(x float64) bool { return x > 0 && x < 0.5 })},
	{Key: "beta", Label: "Shrink β", Help: "The factor by which backtracking shortens a rejected step.", Default: "0.7",
		show: basic, applies: withValue("search", "backtracking"), handy: [2]float64{0.05, 0.95},
		kind: number("a number above 0 and at most 0.999", func(x float64) bool { return x > 0 && x <= 0.999 })},
	{Key: "batch", Label: "Batch", Help: "Terms or rows drawn at each step, scaled so that the gradient is unbiased.", Default: "all",
		applies: withTerms, kind: orWord("all", integer(1, dataset.MaxRows))},
	{Key: "tolerance", Label: "Tolerance", Help: "A particle stops once ‖∇f‖ is no more than this; 0 never stops it.",
		Otherwise: "1e-7 with a line search, 1e-10 with Newton alone, otherwise 0", applies: withLayers, kind: number("a number of 0 or more", nonNegative)},
}
