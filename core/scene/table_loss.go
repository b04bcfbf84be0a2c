package scene

import "mlsgd/core/landscape"

// lossSettings say what a fit to data minimises.
var lossSettings = []Setting{
	{
		Key: "loss", Label: "Loss", Help: "What a wrong prediction costs. The landscape is its mean over the rows.",
		Otherwise: "logistic for a target of labels, otherwise squares", show: basic, applies: withData,
		posesProblem: true,
		kind:         choice(lossChoices()...),
	},
	{
		Key: "positive", Label: "Class to detect", Help: "The class that a classifier tells from the rest.",
		Otherwise: "the last in sort order", show: basic, applies: withClassifier,
		kind: anyText("choice", "one of the target's labels", 2*maxLabel),
	},
	{
		Key: "ridge", Label: "Ridge λ", Help: "Adds (λ/2)·Σw² over the weights, but not intercepts or biases.",
		Default: "0", applies: withData, handy: [2]float64{0, 1}, kind: number("a number of 0 or more", nonNegative),
	},
	{
		Key: "holdout", Label: "Held out", Help: "The share of the rows that is kept for testing, and not trained on.",
		Default: "0", applies: withData, handy: [2]float64{0, 0.5},
		kind: number("a share from 0 to below 1, such as 0.2", func(x float64) bool { return x >= 0 && x < 1 }),
	},
}

var withClassifier = condition{"loss=logistic", func(p *Plan, _ int) bool {
	return p.Landscape().Data != nil && p.Landscape().Data.LossFunction.Classifies
}}

func lossChoices() (choices []Choice) {
	for _, loss := range landscape.Losses {
		choices = append(choices, Choice{loss.Name, loss.Title})
	}
	return choices
}
