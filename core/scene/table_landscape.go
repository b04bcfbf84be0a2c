package scene

import (
	"slices"

	"mlsgd/core/dataset"
	"mlsgd/core/formula"
)

var landscapeSettings = slices.Concat(sourceSettings, networkSettings, lossSettings, shapeSettings)

var sourceSettings = []Setting{
	{Key: "landscape", Label: "Landscape", Help: "A built-in function or data set.", show: basic,
		kind: choice(landscapeChoices()...)},
	{Key: "formula", Label: "Formula",
		Help: "Your own function of x and y, or of x1 to xn. Other letters become sliders.",
		show: basic, applies: withoutData, kind: anyText("formula", "a formula, such as x^2 + 10x sin(x)", maxList)},
	{Key: "syntax", Label: "Syntax", Default: "2", show: hidden, kind: integer(1, 2),
		Help: "1 reads the formula or model as format 1 did: h(x) and 3x2 are products, and E is Euler's number."},
	{Key: "data", Label: "Data", Help: "A table to fit.", show: hidden,
		kind: anyText("text", "a CSV file at the command line; elsewhere the CSV text itself", dataset.MaxBytes)},
	{Key: "dataname", Label: "Name of the data", Help: "What the picture calls the data.", show: hidden,
		applies: withData,
		kind:    anyText("text", "text", 2*maxLabel)},
	{Key: "model", Label: "Model",
		Help:      "The curve to fit: a formula in the data's columns, whose other letters are fitted.",
		Otherwise: "linear in every column", show: basic, applies: withData,
		posesProblem: true,
		kind:         anyText("formula", "a formula, such as a*sin(b*x + c)", maxList)},
	{Key: "target", Label: "Target", Help: "The column to predict.", Otherwise: "the last", show: basic,
		applies:      withData,
		posesProblem: true,
		kind:         anyText("choice", "a column's name", 2*maxLabel)},
	{Key: "features", Label: "Features", Help: "The columns that a fit may use.",
		Otherwise: "every other column of numbers", show: basic, applies: withOwnData, kind: columnList()},
	{Key: "standardize", Label: "Standardise",
		Help:    "Centre and scale the features of a linear fit or a network. Results are in the data's units.",
		Default: "true", applies: withScaledFeatures, kind: onOff()},
}

var shapeSettings = []Setting{
	{Key: "params", Label: "Letters", Help: "The values of the landscape's sliders.", show: basic,
		fit:  paramsFit,
		kind: letters()},
	{Key: "dim", Label: "Dimensions", Help: "How many coordinates the landscape has.", Otherwise: "the landscape's own",
		applies: withAnyDim, handy: [2]float64{1, 100},
		resetBy: otherProblem,
		kind:    integer(1, formula.MaxDim)},
	{Key: "box", Label: "Box", Help: "Where particles start, and what is drawn. With bounded, also where they stay.",
		Otherwise: "the landscape's own",
		resetBy:   otherProblem,
		kind:      ranges("lo,hi with lo below hi, for all coordinates or a pair for each")},
	{Key: "shift", Label: "Shift", Help: "Moves a built-in function by a random offset with this seed; 0 leaves it.",
		Default: "0", applies: withBuiltinFunction, kind: seed},
	{Key: "rotate", Label: "Rotate", Help: "Turns a built-in function by a random rotation with this seed; 0 leaves it.",
		Default: "0", applies: withBuiltinFunction, kind: seed},
}
