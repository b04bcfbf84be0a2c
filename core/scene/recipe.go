package scene

import (
	"slices"
	"strings"
)

// suggestedRecipe are the suggestions that are withdrawn once a run says for itself how it works.
var suggestedRecipe = []string{"sigma", "method", "search", "tolerance", "steps", "estimator", "batch"}

// readyFor prepares a change to how a run works, or all do. What the landscape suggested is written
// down, or the change would withdraw it; and what was chosen for the old method is let go.
func (p *Plan) readyFor(run int, name, value string) Scene {
	s, isPace := p.Scene, slices.Contains(paceKeys, name)
	for i, v := range p.perRun {
		if run != shared && run != i {
			continue
		}
		own := p.owner(i)
		if v.is("sigma", "auto") {
			if name != "sigma" && name != "nu" {
				s = s.without(own, "sigma")
			}
			continue
		}
		smooths := p.draft(v).smoothed()
		for _, kept := range suggestedRecipe {
			replaced := kept == name || rivals(kept, name) || isPace && kept == "search"
			// Plain descent has no widths to keep, and its length is for the new method to suggest.
			plain := !smooths && (kept == "sigma" || kept == "steps" && !isPace)
			if !replaced && !plain {
				s = s.withSuggested(own, kept, v)
			}
		}
		method := strings.ToLower(value)
		if name != "method" || v.is("method", method) {
			continue
		}
		outdated := keysResetBy(otherMethod)
		if rateUnit(v["method"].text) != rateUnit(method) {
			outdated = append(outdated, "rate", "retune")
		}
		for _, key := range outdated {
			s = s.without(own, key)
		}
	}
	return s
}

// withSuggested writes down a run's value, if it is a suggestion other than the default.
func (s Scene) withSuggested(run int, name string, v values) Scene {
	if !v[name].guessed || v[name].text == table[positions[name]].Default {
		return s
	}
	return s.set(KeyOf(run, name), v[name].text)
}

// paceKeys give a run a rate of its own, in place of a suggested line search.
var paceKeys = []string{"rate", "retune", "schedule"}

// rateUnit groups the methods whose rate multiplies the plain gradient.
func rateUnit(method string) string {
	if slices.Contains([]string{"momentum", "nesterov", "steepest"}, method) {
		return "sgd"
	}
	return method
}
