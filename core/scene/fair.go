package scene

import (
	"slices"
	"strconv"

	"mlsgd/core/swarm"
)

// equaliseBudgets gives every run the same evaluations: the largest budget
// that the scene states, or else what the dearest run spends.
func (p *Plan) equaliseBudgets() error {
	stated, dearest := 0, 0
	for i, run := range p.Runs {
		if v := p.perRun[i]; v.given("budget") {
			stated = max(stated, v.whole("budget"))
		}
		if run.Auto {
			dearest = max(dearest, run.Budget)
		} else {
			dearest = max(dearest, run.Cost(run.Steps()))
		}
	}
	budget := dearest
	if stated > 0 {
		budget = stated
	}
	if budget > MaxSteps {
		return refuse("fair", "fair takes a budget of at most %s evaluations, and the dearest run spends %s", Count(MaxSteps), Count(budget))
	}
	for i, run := range p.Runs {
		config := run.Config
		if config.Auto {
			config.Budget = budget
		} else if config.Layers = scaledLayers(run, budget); config.Layers == nil {
			return refuse("budget", "budget takes at least one step in each layer, and %s is too little for run %d", Count(budget), i+1)
		}
		var err error
		if p.Runs[i], err = swarm.New(config); err != nil {
			return p.runError(i, err)
		}
		p.perRun[i]["budget"] = value{text: strconv.Itoa(budget), numbers: []float64{float64(budget)}, key: p.perRun[i]["budget"].key}
	}
	return nil
}

// scaledLayers stretches a run's layers to spend as nearly as they can a budget,
// and never more. It returns nil if that leaves a layer without a step.
func scaledLayers(run *swarm.Run, budget int) []swarm.Layer {
	layers := slices.Clone(run.Layers)
	total := run.Cost(run.Steps())
	left, first, price := budget, 0, 1
	for i, layer := range run.Layers {
		price = max(run.Cost(first+1)-run.Cost(first), 1)
		first += layer.Steps
		layers[i].Steps = max(layer.Steps*budget/max(total, 1), 1)
		left -= price * layers[i].Steps
	}
	if left < 0 {
		return nil
	}
	layers[len(layers)-1].Steps += left / price
	return layers
}
