package scene

import (
	"fmt"
	"slices"

	"mlsgd/core/landscape"
)

// networkSettings make the fit a neural network.
var networkSettings = []Setting{
	{
		Key: "hidden", Label: "Hidden units",
		Help: fmt.Sprintf("Fits a neural network with layers of these widths, and at most %s weights and biases.",
			Count(landscape.MaxWeights)),
		Otherwise: "0, or a network that suits a built-in table", show: basic, applies: withData, posesProblem: true,
		kind: list(fmt.Sprintf("up to %d widths, such as 8,8, or 0 for no network", landscape.MaxHiddenLayers), areWidths),
	},
	{
		Key: "activation", Label: "Activation", Help: "What a hidden unit does to its weighted sum.",
		Default: landscape.Activations[0].Name, show: basic, applies: withNetwork, posesProblem: true,
		fit:  keptIf(func(d draft, _ value) bool { return isNetwork(d.landscape()) }),
		kind: choice(activationChoices()...),
	},
}

var (
	withNetwork    = condition{"a network", func(p *Plan, _ int) bool { return isNetwork(p.Landscape()) }}
	withoutNetwork = condition{"anything but a network", func(p *Plan, _ int) bool { return !isNetwork(p.Landscape()) }}

	withScaledFeatures = condition{"a linear fit or a network", func(p *Plan, run int) bool {
		return withLinearFit.met(p, run) || isNetwork(p.Landscape())
	}}
)

func isNetwork(l *landscape.Landscape) bool { return l.Data != nil && l.Data.Network != nil }

// usualAccuracy is what a network must reach, since its weights have no one right value to be near.
const usualAccuracy = "0.95"

// completeAccuracy fills in and checks the accuracy that counts as arrived.
func (v values) completeAccuracy(l *landscape.Landscape) error {
	switch {
	case v.given("accuracy") && l.Data == nil:
		return refuse("accuracy", "accuracy needs data to fit")
	case v.given("radius") && isNetwork(l):
		return refuse("radius", "radius needs a minimiser, and a network has no single one: give accuracy or below")
	case isNetwork(l) && !v.given("below"):
		return v.fill("accuracy", usualAccuracy, true)
	case isSeparable(l) && !v.given("below"):
		return v.fill("accuracy", "1", true)
	}
	return nil
}

func areWidths(widths []float64) bool {
	return slices.Equal(widths, []float64{0}) ||
		len(widths) <= landscape.MaxHiddenLayers && every(widths, wholeBetween(1, landscape.MaxWeights))
}

// hiddenOf gives the widths as landscape.DataOptions takes them: nil if unset, and empty for 0.
func hiddenOf(v value) []int {
	if v.numbers == nil {
		return nil
	}
	widths := []int{}
	for _, width := range v.numbers {
		if width > 0 {
			widths = append(widths, int(width))
		}
	}
	return widths
}

func formatHidden(n *landscape.Network) string {
	var widths []float64
	for _, width := range n.Hidden() {
		widths = append(widths, float64(width))
	}
	return Format(widths...)
}

func activationChoices() (choices []Choice) {
	for _, a := range landscape.Activations {
		choices = append(choices, Choice{a.Name, a.Title})
	}
	return choices
}
