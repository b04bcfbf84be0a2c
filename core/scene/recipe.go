package scene

import (
	"slices"
	"strings"

	"mlsgd/core/optim"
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
		var outdated []string
		if name == "method" && !v.is("method", strings.ToLower(value)) {
			outdated = keysResetBy(otherMethod)
		}
		if changesRateUnit(v, name, value) {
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

// changesRateUnit reports whether a new method or rule means something else by its rate than the run's does.
func changesRateUnit(v values, name, text string) bool {
	next := values{name: {text: text, key: name}}
	if name == "method" {
		next[name] = value{text: strings.ToLower(text)}
	} else if name != "rule" {
		return false
	}
	before, err := methodOf(v, optim.Options{})
	after, refused := methodOf(next, optim.Options{})
	return err == nil && refused == nil && rateUnit(before) != rateUnit(after)
}

// rateUnit groups the methods whose rate multiplies the plain gradient.
func rateUnit(o optim.Optimizer) optim.Scaling {
	scaling := o.About().Scaling
	if scaling == optim.ByMomentum || scaling == optim.BySearch {
		return optim.ByGradient
	}
	return scaling
}
