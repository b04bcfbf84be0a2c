package scene

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"mlsgd/core/landscape"
	"mlsgd/core/smoothing"
)

// MaxSweptValues bounds each axis of the sweep view.
const MaxSweptValues = 50

// Sweep holds the settings of the sweep view.
type Sweep struct {
	Axes    []Axis // across, and perhaps up; none in another view
	Measure string // arrived, error or steps
	Within  float64
}

func (p *Plan) compileSweep() error {
	v, sweep := p.common, &p.View.Sweep
	sweep.Measure, sweep.Within = v["measure"].text, v.number("within")
	if p.View.Kind != "sweep" {
		return nil
	}
	for _, name := range []string{"rate", "budget", "steps", "seed"} {
		if p.firstAffectedBy(name) >= 0 && !v.is("ykey", name) {
			v.show("xkey", name)
		}
	}
	if v["xkey"].text == v["ykey"].text {
		return refuse("ykey", "ykey takes another setting than xkey, which is %s too", quote(v["xkey"].text))
	}
	for _, key := range []string{"xkey", "ykey"} {
		if key == "ykey" && v.is(key, noKey) {
			break
		}
		axis, err := p.compileAxis(key, valuesOfKey[key])
		if err != nil {
			return err
		}
		sweep.Axes = append(sweep.Axes, axis)
	}
	return nil
}

func (p *Plan) compileAxis(key, valuesKey string) (Axis, error) {
	swept := p.common[key].text
	setting, err := sweptSetting(swept, key)
	if err != nil {
		return Axis{}, err
	}
	p.common.show(valuesKey, p.usualValues(swept, setting))
	axis, err := NewAxis(swept, p.common[valuesKey].text, MaxSweptValues, valuesKey)
	if err != nil {
		return axis, err
	}
	for _, text := range axis.Values {
		if _, err := setting.read(swept, text); err != nil {
			return axis, refuse(valuesKey, "%s: %v", valuesKey, err)
		}
	}
	return axis, nil
}

// usualValues are worth sweeping a setting over, given the value that it has.
func (p *Plan) usualValues(key string, setting Setting) string {
	run, name := splitKey(key)
	if run == shared || run >= len(p.Runs) {
		run = max(p.firstAffectedBy(name), 0)
	}
	now := p.draft(p.perRun[run]).values[name]
	series := func(lo, hi float64, count int) string {
		return fmt.Sprintf("%s..%s:%d", Format(landscape.Significant(lo, 1)), Format(landscape.Significant(hi, 1)), count)
	}
	switch name {
	case "momentum":
		return "0..0.95:20"
	case "alpha":
		return "0.01..0.49:10"
	case "beta":
		return "0.1..0.95:10"
	case "samples":
		return "1..64:7"
	case "dim":
		return "2..32:5"
	case "seed":
		return "1,2,3,4,5,6,7,8"
	case "method":
		return "sgd,momentum,nesterov,adagrad,rmsprop,adam"
	case "schedule":
		return "constant,linear,cosine,sqrt"
	case "batch":
		return fmt.Sprintf("1..%d:8", min(smoothing.Parts(p.landscape), 256))
	case "sigma":
		return p.usualSweptWidths(now.numbers)
	}
	switch {
	case setting.kind.choices != nil:
		return strings.Join(choiceValues(setting.kind.choices), ",")
	case name == "rate" && len(now.numbers) == 0: // as in an automatic run
		return "0.0001..1:17"
	case len(now.numbers) == 0 || now.numbers[0] <= 0:
		return now.text + ";"
	case name == "steps" || name == "budget":
		return series(max(now.numbers[0]/30, 1), min(3*now.numbers[0], MaxSteps), 9)
	case name == "rate":
		return series(now.numbers[0]/10, min(100*now.numbers[0], maxMagnitude), 19)
	}
	return series(now.numbers[0]/10, min(10*now.numbers[0], maxMagnitude), 11)
}

// usualSweptWidths scales all of a run's layers together, from no smoothing on.
func (p *Plan) usualSweptWidths(widths []float64) string {
	if !slices.ContainsFunc(widths, positive) {
		widths = slices.Repeat(usualWidths(p.landscape)[:1], max(len(widths), 1))
	}
	var lists []string
	for _, factor := range []float64{0, 0.125, 0.25, 0.35, 0.5, 0.7, 1, 1.4, 2, 4} {
		scaled := make([]float64, len(widths))
		for i, sigma := range widths {
			scaled[i] = landscape.Significant(math.Min(factor*sigma, maxMagnitude), 2)
		}
		lists = append(lists, Format(scaled...))
	}
	if len(widths) == 1 {
		return strings.Join(lists, ",")
	}
	return strings.Join(lists, ";")
}

// withSweptKey changes xkey or ykey, and lets go of the values that were meant for the key before.
func (s Scene) withSweptKey(key, value string) Scene {
	if flat, err := s.flattened(); err == nil && flat.keys[key] == value {
		return s
	}
	return s.without(shared, valuesOfKey[key]).set(key, value)
}

// SweptScene is the scene that the sweep view lays each point's keys over. A suggested way of working is written
// down, or a swept rate would withdraw it; but not if the landscape or the way of working is itself swept.
func (p *Plan) SweptScene(axes []Axis) Scene {
	s := p.Scene.set("view", "map").set("particle", "").set("moment", "")
	for _, a := range axes {
		_, name := splitKey(a.Key)
		if table[positions[name]].Group == GroupLandscape || slices.Contains(methodKeys, name) {
			return s
		}
	}
	return p.withRecipes(s)
}

// withRecipes writes each run's suggested way of working into a scene.
func (p *Plan) withRecipes(s Scene) Scene {
	for run, v := range p.perRun {
		for _, name := range suggestedRecipe {
			s = s.withSuggested(run, name, v)
		}
	}
	return s
}
