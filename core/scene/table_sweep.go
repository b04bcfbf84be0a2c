package scene

import (
	"fmt"
	"slices"
)

// noKey is the value of ykey for a sweep of one setting.
const noKey = "none"

var sweepSettings = []Setting{
	{Key: "measure", Label: "Show", Help: "What a sweep measures.", Default: "arrived", show: basic,
		applies: inView("sweep"),
		kind: choice(Choice{"arrived", "Share arrived"}, Choice{"error", "Final error"},
			Choice{"steps", "Steps needed"})},
	{Key: "within", Label: "To within", Help: "A sweep counts the steps until f − f* is at most this, and stays so.",
		Default: "0.001", show: basic,
		applies: condition{"measure=steps", func(p *Plan, _ int) bool {
			return p.View.Kind == "sweep" && p.View.Sweep.Measure == "steps"
		}},
		kind: number("a number above 0", positive)},
	{Key: "xkey", Label: "Across", Help: "The setting that a sweep varies from left to right.",
		Otherwise: "rate, or else the budget or the steps", show: basic, applies: inView("sweep"),
		kind: sweptKey()},
	{Key: "xvalues", Label: "Values", Help: "The values of xkey.", Otherwise: "a range around the scene's own",
		show: basic, applies: inView("sweep"), resetBy: otherTuning, kind: sweptValues()},
	{Key: "ykey", Label: "Up", Help: "A second setting, which makes the sweep a heat map.", Default: noKey,
		show: basic, applies: inView("sweep"), kind: sweptKey()},
	{Key: "yvalues", Label: "Values", Help: "The values of ykey.", Otherwise: "a range around the scene's own",
		show: basic, resetBy: otherTuning, kind: sweptValues(),
		applies: condition{"ykey", func(p *Plan, _ int) bool {
			return p.View.Kind == "sweep" && len(p.View.Sweep.Axes) > 1
		}}},
}

func sweptKey() kind {
	k := anyText("choice", "a key such as rate or run2.samples", maxLabel)
	k.literal = false
	return k
}

func sweptValues() kind {
	return anyText("text", "a list such as 1,2,5, a series such as 0.001..0.1:12, or lists between semicolons", maxList)
}

// valuesOfKey names the setting that holds the values of each swept key.
var valuesOfKey = map[string]string{"xkey": "xvalues", "ykey": "yvalues"}

// handyToSweep are the settings that a menu offers, where they have an effect.
var handyToSweep = []string{
	"rate", "momentum", "sigma", "samples", "steps", "budget", "batch", "mu", "alpha", "beta",
	"method", "schedule", "kernel", "dim", "seed",
}

// sweptChoices is the menu of xkey or ykey.
func (p *Plan) sweptChoices(key string) []Choice {
	var choices []Choice
	if key == "ykey" {
		choices = append(choices, Choice{noKey, "Nothing"})
	}
	taken := p.Value(map[string]string{"xkey": "ykey", "ykey": "xkey"}[key])
	for _, name := range handyToSweep {
		run, choice := p.firstAffectedBy(name), Choice{name, table[positions[name]].Label}
		if run >= 0 && len(p.Runs) > 1 && (name == "sigma" || name == "method") {
			// These tell runs apart, so that the same value in all would compare nothing.
			choice = Choice{p.keyFor(run, name), fmt.Sprintf("%s of run %d", choice.Label, run+1)}
		}
		if run >= 0 && choice.Value != taken {
			choices = append(choices, choice)
		}
	}
	if now := p.Value(key); !slices.Contains(choiceValues(choices), now) {
		choices = append(choices, Choice{now, now})
	}
	return choices
}

// firstAffectedBy is the focused run if a setting has an effect on it, or else the first on which it has, or −1.
func (p *Plan) firstAffectedBy(name string) int {
	for i := range p.Runs {
		run := (p.View.Run + i) % len(p.Runs)
		if table[positions[name]].applies.met(p, run) && (name != "steps" || !p.Fair) {
			return run
		}
	}
	return -1
}
