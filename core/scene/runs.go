package scene

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"mlsgd/core/formula"
	"mlsgd/core/landscape"
	"mlsgd/core/numeric"
	"mlsgd/core/optim"
	"mlsgd/core/optim/auto"
	"mlsgd/core/optim/linesearch"
	"mlsgd/core/optim/schedule"
	"mlsgd/core/smoothing"
	"mlsgd/core/swarm"
	"mlsgd/core/tune"
)

// completeRun fills in all that a run's keys leave open.
func completeRun(v values, problem tune.Problem) error {
	l, proposed := problem.Landscape, suggestions(v, problem)
	if v.given("metric") {
		proposed["norm"] = "quadratic"
	} else if v.is("norm", "quadratic") && l.Dim == 2 {
		proposed["metric"] = "2,8" // the identity would show nothing new
	}
	if rate, ok := ParseList(proposed["rate"]); ok {
		proposed["rate"] = Format(rounded(rate[0] / stretchOfNorm(v, proposed["metric"], l.Dim)))
	}
	proposed["search"] = aboutOf(v).Search
	for _, setting := range table {
		if setting.PerRun {
			if err := v.fill(setting.Key, proposed[setting.Key], true); err != nil {
				return err
			}
		}
	}
	if nu := v["nu"]; nu.key != "" {
		sigma := value{key: nu.key}
		var shown []float64
		for _, n := range nu.numbers {
			sigma.numbers = append(sigma.numbers, swarm.SigmaOf(n))
			shown = append(shown, rounded(swarm.SigmaOf(n)))
		}
		sigma.text = Format(shown...)
		v["sigma"] = sigma
	}
	tolerance := "0"
	if searchOf(v).Searches() {
		tolerance = "1e-7" // below that, f cannot fall in float64
	} else if aboutOf(v).Exact {
		tolerance = "1e-10"
	}
	return errors.Join(v.fill("sigma", "0", false), v.fill("steps", "1000", false),
		v.fill("tolerance", tolerance, false), v.fillDefaults(true))
}

// stretchOfNorm is about how much longer than the gradient a step in the run's norm can be.
func stretchOfNorm(v values, proposedMetric string, dim int) float64 {
	if v.is("norm", "linf") {
		return max(float64(dim)/2, 1)
	}
	diagonal, ok := ParseList(cmp.Or(v["metric"].text, proposedMetric))
	if ok && len(diagonal) == dim && slices.Min(diagonal) > 0 {
		return 1 / slices.Min(diagonal)
	}
	return 1
}

// completeRuns fills in all that the runs' keys leave open.
func (p *Plan) completeRuns() error {
	for _, v := range p.perRun {
		if err := completeRun(v, p.problem(v, p.landscape)); err != nil {
			return err
		}
	}
	return nil
}

func (p *Plan) compileRuns(l *landscape.Landscape) error {
	if err := p.completeRuns(); err != nil {
		return err
	}
	for i, v := range p.perRun {
		if err := cmp.Or(p.steadyRate(v, l), p.Scene.context().Err()); err != nil {
			return err
		}
		config, err := p.configure(v, l)
		if err != nil {
			return p.runError(i, err)
		}
		config.Price = p.priceOf(v, l)
		p.ask(&config, v)
		p.disguise(&config)
		run, err := swarm.New(config)
		if err != nil {
			return p.runError(i, err)
		}
		p.Runs = append(p.Runs, run)
		p.noteRisingWidths(v)
		v.showRule(run)
	}
	if err := p.checkConstants(); err != nil {
		return err
	}
	p.showBounds()
	if p.Fair {
		return p.equaliseBudgets()
	}
	return nil
}

func (p *Plan) configure(v values, l *landscape.Landscape) (swarm.Config, error) {
	c := swarm.Config{
		Landscape: l, Box: l.Box,
		Particles: p.common.whole("particles"), Seed: uint32(p.common.number("seed")), Start: p.common["start"].numbers,
		Kernel: smoothing.KernelNamed(v["kernel"].text), Samples: v.whole("samples"), Batch: v.whole("batch"),
	}
	var err error
	if c.Optimizer, err = optimizerOf(v); err != nil {
		return c, err
	}
	about := c.Optimizer.About()
	if about.Uses("budget") && (!about.Uses("steps") || !v.given("steps")) {
		c.Budget = v.whole("budget")
	}
	if !about.Uses("steps") {
		return c, nil
	}
	if !v.is("estimator", "auto") {
		c.Estimator = smoothing.EstimatorNamed(v["estimator"].text)
	}
	c.Rate, c.Tolerance = v.number("rate"), v.number("tolerance")
	if c.Schedule, err = schedule.Parse(v["schedule"].text, v.number("mu")); err != nil {
		return c, &swarm.ConfigError{Key: "schedule", Reason: err.Error(), Cause: err}
	}
	for pair := range slices.Chunk(v["retune"].numbers, 2) {
		c.RateChanges = append(c.RateChanges, swarm.RateChange{Step: int(pair[0]), Rate: pair[1]})
	}
	c.Layers, err = layersOf(v)
	return c, err
}

func optimizerOf(v values) (optim.Optimizer, error) {
	if v.is("sigma", "auto") {
		return auto.Optimizer{}, nil
	}
	norm := optim.Norm{Name: v["norm"].text, Metric: v["metric"].numbers}
	return methodOf(v, optim.Options{Search: searchOf(v), Constants: constantsOf(v), Norm: norm})
}

// aboutOf describes the optimiser of a run, whose values need not be complete. It is empty if Compile will refuse it.
func aboutOf(v values) optim.About {
	optimizer, err := optimizerOf(v)
	if err != nil {
		return optim.About{}
	}
	return optimizer.About()
}

func searchOf(v values) linesearch.Search {
	return linesearch.Search{Name: v["search"].text, Alpha: v.number("alpha"), Beta: v.number("beta")}
}

func layersOf(v values) ([]swarm.Layer, error) {
	widths, key := v["sigma"].numbers, v.blame("steps")
	for _, name := range []string{"steps", "rate", "samples"} {
		if count := len(v[name].numbers); count > 1 && count != len(widths) {
			return nil, refuse(v.blame(name), "%s takes one number, or one for each layer: there are %d for %s",
				v.blame(name), count, numeric.Plural(len(widths), "layer"))
		}
	}
	// own is 0 where one number serves all layers.
	own := func(name string, layer int) float64 {
		if numbers := v[name].numbers; len(numbers) > 1 {
			return numbers[layer]
		}
		return 0
	}
	layers, total := make([]swarm.Layer, len(widths)), 0
	for i, sigma := range widths {
		steps := cmp.Or(own("steps", i), v.number("steps"))
		layers[i] = swarm.Layer{Sigma: sigma, Steps: int(steps), Rate: own("rate", i), Samples: int(own("samples", i))}
		total += layers[i].Steps
	}
	if total > MaxSteps {
		return nil, refuse(key, "%s takes at most %s over all layers, not %s", key, Count(MaxSteps), Count(total))
	}
	return layers, nil
}

// noteRisingWidths catches "0,5" meant as a half, and the order that the
// paper's Algorithm 3 misprints.
func (p *Plan) noteRisingWidths(v values) {
	widths := v["sigma"].numbers
	for i := 1; i < len(widths); i++ {
		note := fmt.Sprintf("%s has %d layers whose σ rises; the widest usually comes first, "+
			"and decimals take a point.", v.blame("sigma"), len(widths))
		if widths[i] > widths[i-1] && !slices.Contains(p.Notes, note) {
			p.Notes = append(p.Notes, note)
		}
	}
}

func (p *Plan) runError(run int, err error) error {
	if ours, ok := errors.AsType[*Error](err); ok {
		return ours
	}
	var bad *swarm.ConfigError
	if !errors.As(err, &bad) {
		return refuse("", "run %d: %v", run+1, err)
	}
	key := p.perRun[run].blame(bad.Key)
	refusal := refuse(key, "%s: %s", key, bad.Reason)
	if syntax, ok := errors.AsType[*formula.Error](err); ok {
		refusal.Position = syntax.Position
	}
	return refusal
}
