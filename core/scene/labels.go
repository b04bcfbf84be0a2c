package scene

import (
	"fmt"
	"slices"
	"strings"

	"mlsgd/core/optim/linesearch"
)

// labels names each run by its method and widths, then by whatever else sets it
// apart from the runs of the same method.
func (p *Plan) labels() []string {
	names, details := make([]string, len(p.Runs)), make([][]string, len(p.Runs))
	for run := range p.Runs {
		names[run] = p.methodName(run)
		if smoothed(p.Runs[run]) {
			details[run] = []string{p.widthsLabel(run)}
		}
	}
	label := func(run int) string {
		if len(details[run]) == 0 {
			return names[run]
		}
		return names[run] + " (" + strings.Join(details[run], "; ") + ")"
	}
	plain := make([]string, len(p.Runs))
	for run := range plain {
		plain[run] = label(run)
	}
	for _, setting := range slices.Concat(descentSettings, smoothingSettings) {
		if slices.Contains([]string{"sigma", "nu", "method", "rule"}, setting.Key) {
			continue
		}
		for run := range p.Runs {
			if p.standsOut(run, setting, plain) {
				details[run] = append(details[run], detail(setting, p.perRun[run][setting.Key].text))
			}
		}
	}
	labels := make([]string, len(p.Runs))
	for run, v := range p.perRun {
		if labels[run] = v["label"].text; labels[run] == "" {
			labels[run] = label(run)
		}
	}
	return numberTwins(labels)
}

// standsOut reports whether a setting belongs in a run's label. plain are the
// labels of method and widths alone.
func (p *Plan) standsOut(run int, setting Setting, plain []string) bool {
	v, name := p.perRun[run], setting.Key
	if !p.mattersTo(run, setting) || name == "batch" && p.Runs[run].Batch == 0 ||
		name == "search" && (!searchOf(v).Searches() || v[name].guessed) {
		return false
	}
	if name == "constants" {
		return v.given(name) && p.differIn(name)
	}
	if (name == "schedule" || name == "momentum") && v.given("tuned") && !v.is(name, setting.Default) {
		return true // tuning may have made it another method
	}
	if name == "norm" || name == "search" && (len(p.Runs) == 1 || p.differIn("search")) {
		return true
	}
	for other, w := range p.perRun {
		if w[name].text == v[name].text || !p.mattersTo(other, setting) {
			continue
		}
		alike := func(name string) bool { return w[name].text == v[name].text }
		switch name {
		case "steps", "tolerance":
			// These follow from other differences so often that they only tell twins apart.
			if plain[other] == plain[run] && alike("search") && alike("batch") && (name != "steps" || !p.Fair) {
				return true
			}
		case "schedule":
			if v.given(name) || w.given(name) {
				return true
			}
		case "rate":
			if alike("method") && (v.given(name) || w.given(name)) {
				return true
			}
		default:
			return true
		}
	}
	return false
}

func (p *Plan) mattersTo(run int, setting Setting) bool {
	return setting.applies.met(p, run) && p.perRun[run][setting.Key].text != "" &&
		(setting.Key != "kernel" || smoothed(p.Runs[run]))
}

func detail(setting Setting, text string) string {
	text = strings.ReplaceAll(text, ",", ", ")
	switch setting.Key {
	case "search":
		return linesearch.Search{Name: text}.Phrase()
	case "norm":
		return strings.ToLower(choiceLabel(setting.kind.choices, text))
	case "kernel", "estimator", "schedule":
		return text + " " + setting.Key
	case "constants":
		return strings.ReplaceAll(strings.ReplaceAll(text, " = ", "="), "=", " = ")
	case "steps":
		return text + " steps"
	case "samples":
		return "N = " + text
	case "alpha", "beta", "mu":
		return map[string]string{"alpha": "α", "beta": "β", "mu": "μ"}[setting.Key] + " = " + text
	case "metric":
		return "P = " + text
	}
	return setting.Key + " " + text
}

func choiceLabel(choices []Choice, value string) string {
	return choices[slices.IndexFunc(choices, func(c Choice) bool { return c.Value == value })].Label
}

func (p *Plan) methodName(run int) string {
	r := p.Runs[run]
	name := r.Title
	switch {
	case smoothed(r) && r.Name != "":
		return "ML-" + name
	case r.Batch == 0 && r.FullBatchTitle != "":
		return r.FullBatchTitle
	}
	return name
}

func (p *Plan) widthsLabel(run int) string {
	v, symbol, name := p.perRun[run], "σ", "sigma"
	if v.given("nu") {
		symbol, name = "ν", "nu"
	}
	var texts []string
	for _, x := range v[name].numbers {
		texts = append(texts, Format(rounded(x)))
	}
	if n := len(texts); n > 4 {
		return fmt.Sprintf("%s = %s to %s in %d layers", symbol, texts[0], texts[n-1], n)
	}
	return symbol + " = " + strings.Join(texts, ", ")
}

// numberTwins adds the run's number to labels that are still the same.
func numberTwins(labels []string) []string {
	distinct := slices.Clone(labels)
	for run, label := range labels {
		if slices.Contains(labels[:run], label) || slices.Contains(labels[run+1:], label) {
			distinct[run] = fmt.Sprintf("%s, run %d", label, run+1)
		}
	}
	return distinct
}
