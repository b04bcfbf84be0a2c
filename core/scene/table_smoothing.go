package scene

var smoothingSettings = []Setting{
	{Key: "sigma", Label: "Widths σ",
		Help: "The kernel's standard deviation in each layer, widest first. 0 is plain descent; auto picks widths " +
			"and rates as it goes.",
		Otherwise: suggested + ", auto for a formula or model, and 0 once a method or search is given", show: basic,
		applies: withLayers,
		resetBy: otherTuning,
		kind: orWord("auto",
			layerList("widths of 0 or more, such as 0.6,0.2,0, or 8..0.5:5 for a geometric series of five", nonNegative))},
	{Key: "nu", Label: "Widths as ν", Help: "The paper's way to give the widths, in place of sigma: σ = √(2/ν).",
		applies: withLayers,
		resetBy: otherTuning,
		kind:    layerList("numbers above 0, such as 5,50", func(nu float64) bool { return nu > 1/maxMagnitude })},
	{Key: "steps", Label: "Steps", Help: "Steps in each layer.", Otherwise: suggested, show: basic, applies: withLayers,
		resetBy: otherTuning, fit: keptIf(layersFit),
		kind: stepsOfLayers()},
	{Key: "budget", Label: "Budget",
		Help: "Evaluations for each particle, with sigma=auto, a global search, fair or tune. " +
			"A model fitted in small batches suggests more.",
		Default: "10000",
		show:    basic, applies: withBudget, handy: [2]float64{100, 1e6},
		resetBy: otherTuning,
		kind:    integer(1, MaxSteps)},
	{Key: "samples", Label: "Samples N", Help: "Points drawn from the kernel at each step.", Default: "10",
		show: basic, applies: withSampling, handy: [2]float64{1, 1000},
		fit:  keptIf(layersFit),
		kind: numberPerLayer(integer(1, MaxSamples), wholeBetween(1, MaxSamples))},
	{Key: "kernel", Label: "Kernel", Help: "The distribution that the landscape is averaged over.", Default: "gaussian",
		show: basic, applies: usedBy("kernel", "a method that smooths"), kind: choice(kernelChoices()...)},
	{Key: "estimator", Label: "Estimator",
		Help: "How the smoothed gradient is found: from sampled gradients, sampled values, a blend of both, or by " +
			"quadrature.",
		Default: "auto", applies: withSmoothing,
		fit:  keptIf(estimatorFits),
		kind: choice(estimatorChoices()...)},
}
