package scene

import (
	"maps"
	"slices"
	"strings"

	"mlsgd/core/landscape"
	"mlsgd/core/optim"
	"mlsgd/core/smoothing"
)

// reset names the edits that withdraw a setting, since its value was chosen for what they replace.
// The zero value is none.
type reset int

const (
	// otherLandscape is another landscape, an unrelated formula or unrelated data.
	otherLandscape reset = iota + 1
	// otherProblem is otherLandscape, or an edit of a key whose row has posesProblem.
	otherProblem
	// otherTuning is otherProblem, for a number that tunes a run. Unlike the two above, a preset
	// keeps it when a link or a flag puts the preset on another landscape.
	otherTuning
	// otherMethod is another method for the run.
	otherMethod
)

// keysResetBy returns the keys whose rows have one of the resets.
func keysResetBy(resets ...reset) []string {
	var keys []string
	for _, setting := range table {
		if slices.Contains(resets, setting.resetBy) {
			keys = append(keys, setting.Key)
		}
	}
	return keys
}

// draft is one run of a scene that has been edited, and may not compile yet.
type draft struct {
	values // the shared settings and the run's, as they are in force
	plan   *Plan
}

// draft joins the shared values to a run's, if any are given.
func (p *Plan) draft(run values) draft {
	d := draft{maps.Clone(p.common), p}
	maps.Copy(d.values, run)
	return d
}

func (d draft) landscape() *landscape.Landscape { return d.plan.landscape }

// fit returns what still makes sense of a setting's value after an edit of another: its text,
// a part of that, or "". It keeps all that Compile would take. A row of the Landscape group needs
// one only to keep a part, as the landscape itself names an option that it cannot take.
type fit func(d draft, v value) string

// keptIf is the fit of a value that is kept whole or not at all.
func keptIf(ok func(d draft, v value) bool) fit {
	return func(d draft, v value) string {
		if ok(d, v) {
			return v.text
		}
		return ""
	}
}

// lettersAmong keeps of "a=1,b=2" the letters that are known.
func lettersAmong(text string, known func(name string) bool) string {
	letters, _ := parseLetters(text)
	count := len(letters)
	maps.DeleteFunc(letters, func(name string, _ float64) bool { return !known(name) })
	if len(letters) == count {
		return text
	}
	return formatLetters(letters)
}

func formatLetters(letters map[string]float64) string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(letters)) {
		pairs = append(pairs, name+"="+Format(letters[name]))
	}
	return strings.Join(pairs, ",")
}

func (d draft) dim() int       { return d.landscape().Dim }
func (d draft) auto() bool     { return d.is("sigma", "auto") }
func (d draft) smoothed() bool { return slices.ContainsFunc(d.values["sigma"].numbers, positive) }

func paramsFit(d draft, v value) string {
	params := d.landscape().Params
	return lettersAmong(v.text, func(name string) bool {
		return slices.ContainsFunc(params, func(p landscape.Param) bool { return p.Name == name })
	})
}

// hasLayers is false for a run that spends a budget as it sees fit, and ignores what is set for layers.
func (d draft) hasLayers() bool { return !d.auto() && d.uses("steps") }

// layersFit keeps one number, or one for each layer.
func layersFit(d draft, v value) bool {
	return !d.hasLayers() || len(v.numbers) == 1 || len(v.numbers) == len(d.values["sigma"].numbers)
}

func estimatorFits(d draft, v value) bool {
	switch {
	case v.text == "auto" || !d.smoothed() || !d.hasLayers():
		return true
	case v.text == "exact":
		return d.dim() <= smoothing.MaxExactDim
	}
	return !searches(d.values)
}

func metricFits(d draft, v value) bool {
	sized := len(v.numbers) == d.dim() || len(v.numbers) == d.dim()*d.dim()
	return d.auto() || d.uses("norm") && (sized || !d.is("norm", "quadratic"))
}

// uses reports whether the run's method can read a setting.
func (d draft) uses(key string) bool {
	optimizer, err := methodOf(d.values, optim.Options{})
	return err != nil || optimizer.About().Uses(key)
}

func normFits(d draft, _ value) bool { return d.auto() || d.uses("norm") }

func searchFits(d draft, v value) bool {
	exact := !d.smoothed() || d.dim() <= smoothing.MaxExactDim
	return d.auto() || v.text == "fixed" || d.uses("search") && exact
}

func scheduleFits(d draft, v value) bool {
	return d.auto() || v.text == "constant" || d.is("search", "fixed")
}

func batchFits(d draft, _ value) bool { return d.auto() || !d.batched() || !searches(d.values) }

func (d draft) batched() bool {
	return d.whole("batch") > 0 && d.whole("batch") < smoothing.Parts(d.landscape())
}

// toleranceFits asks for a layer whose gradient has no noise.
func toleranceFits(d draft, v value) bool {
	exact := d.is("estimator", "exact") || searches(d.values) || slices.Contains(d.values["sigma"].numbers, 0)
	return !d.hasLayers() || v.numbers[0] == 0 || exact && !d.batched()
}

func startFits(d draft, v value) bool  { return len(v.numbers) == d.dim() }
func sliceFits(d draft, v value) bool  { return slices.Max(v.numbers) <= float64(d.dim()) }
func windowFits(d draft, v value) bool { return len(v.numbers) <= 2*d.dim() }
func focusFits(d draft, v value) bool  { return v.numbers[0] <= float64(len(d.plan.perRun)) }

// dropFits goes by the semicolons, where there are any, as four numbers may be one point or two.
func dropFits(d draft, v value) bool {
	if points := strings.Count(v.text, ";") + 1; points > 1 {
		return len(v.numbers) == points*d.dim()
	}
	return len(v.numbers)%d.dim() == 0
}

func particleFits(d draft, v value) bool {
	return int(v.numbers[0]) < d.whole("particles")+len(d.values["drop"].numbers)/d.dim()
}
