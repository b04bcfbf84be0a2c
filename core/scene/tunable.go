package scene

import (
	"math"
	"slices"

	"mlsgd/core/landscape"
	"mlsgd/core/optim"
	"mlsgd/core/optim/linalg"
	"mlsgd/core/tune"
)

// tunable is a setting that tuning may choose for a run.
type tunable struct {
	name       string
	dimensions []tune.Dimension
	text       func(x []float64) string // x has a number for each dimension; all 0 is the value in force
	// pace, if not nil, is the logarithm of the factor by which the rate should follow it.
	pace func(x []float64) float64
}

// tunables lists what matters to a run, by what its optimiser declares, but for the settings that are fixed.
func (p *Plan) tunables(run int, isFixed func(name string) bool) []tunable {
	r, v := p.Runs[run], p.perRun[run]
	var list []tunable
	if r.Uses("schedule") && !isFixed("schedule") {
		list = append(list, tunableSchedule(v["schedule"].text, r.Schedule.SetsRate))
	}
	switch {
	case r.Uses("mu") && r.Schedule.SetsRate && isFixed("schedule"):
		list = append(list, tunableNumber("mu", v.number("mu"), 1.0/100, 10))
	case r.Uses("rate"):
		list = append(list, tunableRates(v["rate"].numbers, len(r.Layers)))
	}
	if smoothed(r) {
		list = append(list, tunableWidths(v["sigma"].numbers))
	}
	if smoothed(r) && withSampling.met(p, run) {
		list = append(list, tunableSamples(v.number("samples")))
	}
	if withMomentum.met(p, run) {
		list = append(list, tunableMomentum(v.number("momentum"), r.Scaling == optim.ByMomentum))
	}
	list = append(list, p.tunableConstants(run))
	return slices.DeleteFunc(list, func(t tunable) bool { return isFixed(t.name) || t.dimensions == nil })
}

// factors is the dimension of a factor from lo to hi, on a logarithmic scale.
func factors(lo, hi float64) tune.Dimension {
	return tune.Dimension{Lo: linalg.Log(lo), Hi: linalg.Log(hi)}
}

// scaled multiplies a value by eˣ and keeps two digits, with the same bits everywhere.
func scaled(value, x float64) float64 {
	if x == 0 {
		return rounded(value)
	}
	return landscape.Significant(value*linalg.Exp(x), 2)
}

func tunableNumber(name string, value, lo, hi float64) tunable {
	return tunable{name: name, dimensions: []tune.Dimension{factors(lo, hi)}, text: func(x []float64) string {
		return Format(scaled(value, x[0]))
	}}
}

// tunableSchedule mostly tries falling rates, which suit a far wider range of first rates.
func tunableSchedule(now string, setsRate bool) tunable {
	if setsRate {
		now = "constant"
	}
	choices := []string{now, "linear", "cosine"}
	space := []tune.Dimension{{Lo: 0.5, Hi: float64(len(choices)), Discrete: true}}
	return tunable{name: "schedule", dimensions: space, text: func(x []float64) string { return choices[int(x[0])] }}
}

// tunableRates varies the rate and, where there are layers, how far it falls from the first to the last.
// It looks mostly upward, since a suggested rate is a safe one.
func tunableRates(rates []float64, layers int) tunable {
	if layers == 1 {
		return tunableNumber("rate", rates[0], 1.0/4, 128)
	}
	space := []tune.Dimension{factors(1.0/4, 128), factors(1.0/30, 1)}
	return tunable{name: "rate", dimensions: space, text: func(x []float64) string {
		tried := make([]float64, layers)
		for i := range tried {
			tried[i] = scaled(rates[i%len(rates)], x[0]+min(x[1], 0)*float64(i)/float64(layers-1))
		}
		return formatPerLayer(tried)
	}}
}

// formatPerLayer writes one number where it serves all layers.
func formatPerLayer(numbers []float64) string {
	if slices.Min(numbers) == slices.Max(numbers) {
		return Format(numbers[0])
	}
	return Format(numbers...)
}

// tunableWidths varies the first and the last width, and those between in step. The layers stay as many, and an
// unsmoothed one stays so.
func tunableWidths(widths []float64) tunable {
	last := 0
	for i, sigma := range widths {
		if sigma > 0 {
			last = i
		}
	}
	if last == 0 {
		space := []tune.Dimension{factors(1.0/6, 4)}
		space[0].Trusted = true
		return tunable{name: "sigma", dimensions: space, text: func(x []float64) string {
			return Format(append([]float64{scaled(widths[0], x[0])}, widths[1:]...)...)
		}}
	}
	space := []tune.Dimension{factors(1.0/3, 4), factors(1.0/8, 2)}
	space[0].Trusted, space[1].Trusted = true, true
	return tunable{name: "sigma", dimensions: space, text: func(x []float64) string {
		tried, widest := make([]float64, len(widths)), math.Inf(1)
		for i, sigma := range widths {
			tried[i] = min(scaled(sigma, x[0]+(x[1]-x[0])*float64(i)/float64(last)), widest)
			if sigma > 0 {
				widest = tried[i]
			}
		}
		return Format(tried...)
	}}
}

func tunableSamples(samples float64) tunable {
	return tunable{name: "samples", dimensions: []tune.Dimension{factors(1.0/6, 4)}, text: func(x []float64) string {
		return Format(min(max(math.Round(scaled(samples, x[0])), 1), MaxSamples))
	}}
}

// shares is the dimension of the share of a running mean that a step keeps: the logarithm of how much longer its
// memory is. It reaches from no memory to ten times the usual one.
func shares(value, usual float64, optional bool) tune.Dimension {
	d := factors(1-value, 10*(1-value)/(1-usual))
	d.Optional = optional
	return d
}

// shareAt is the share at a point of that dimension.
func shareAt(value, x float64) float64 {
	if x == 0 {
		return value
	}
	const leastLoss = 1e-5
	return landscape.Significant(1-min(max(scaled(1-value, -x), leastLoss), 1), 6)
}

// tunableMomentum varies mu. Where gradients add up, the rate follows so that the speed down a slope stays the same.
func tunableMomentum(mu float64, addsUp bool) tunable {
	const usual = 0.9
	d := shares(mu, usual, true)
	t := tunable{name: "momentum", dimensions: []tune.Dimension{d}}
	t.text = func(x []float64) string { return Format(shareAt(mu, x[0])) }
	if addsUp {
		t.pace = func(x []float64) float64 { return -max(x[0], d.Lo) }
	}
	return t
}

// tunableConstants varies the constants that are sizes, such as a temperature, or shares, such as Adam's betas.
func (p *Plan) tunableConstants(run int) tunable {
	given, _ := parseLetters(p.perRun[run]["constants"].text)
	t := tunable{name: "constants"}
	var open []optim.Constant
	for _, c := range p.Runs[run].Constants {
		d := factors(1.0/1000, 30)
		switch {
		case c.Name == "mu" && withMomentum.met(p, run):
			continue
		case c.IsShare() && c.Value < 1:
			d = shares(c.Value, c.Default, c.Optional)
		case c.IsScale():
			d.Optional = c.Optional
		default:
			continue
		}
		open, t.dimensions = append(open, c), append(t.dimensions, d)
	}
	t.text = func(x []float64) string {
		tried := map[string]float64{}
		for _, c := range p.Runs[run].Constants {
			if _, isGiven := given[c.Name]; isGiven {
				tried[c.Name] = c.Value
			}
		}
		for i, c := range open {
			switch d := t.dimensions[i]; {
			case d.Optional && x[i] <= d.Lo:
				tried[c.Name] = 0
			case c.IsShare():
				tried[c.Name] = shareAt(c.Value, x[i])
			default:
				tried[c.Name] = scaled(c.Value, x[i])
			}
		}
		return formatLetters(tried)
	}
	return t
}

// keysAt gives the values of the tunables at a point of their dimensions.
func keysAt(tunables []tunable, x []float64) map[string]string {
	parts, pace := make([][]float64, len(tunables)), 0.0
	for i, one := range tunables {
		parts[i], x = slices.Clone(x[:len(one.dimensions)]), x[len(one.dimensions):]
		if one.pace != nil {
			pace += one.pace(parts[i])
		}
	}
	keys := map[string]string{}
	for i, one := range tunables {
		if one.name == "rate" {
			parts[i][0] += pace
		}
		keys[one.name] = one.text(parts[i])
	}
	return keys
}
