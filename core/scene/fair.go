package scene

import (
	"cmp"
	"slices"
	"strconv"

	"mlsgd/core/landscape"
	"mlsgd/core/smoothing"
	"mlsgd/core/swarm"
)

// priceOf is what one of a run's evaluations counts as. Where the runs differ in their batches, evaluations are
// counted in terms or rows, so that all of them do not pass for one.
func (p *Plan) priceOf(v values, l *landscape.Landscape) int {
	size := func(v values) int { return min(cmp.Or(v.whole("batch"), smoothing.Parts(l)), smoothing.Parts(l)) }
	if slices.ContainsFunc(p.perRun, func(other values) bool { return size(other) != size(v) }) {
		return size(v)
	}
	return 1
}

// CountsParts reports whether evaluations are those of single terms or rows, and not of each run's batches.
func (p *Plan) CountsParts() bool {
	return slices.ContainsFunc(p.Runs, func(r *swarm.Run) bool { return r.Price > 1 })
}

// equaliseBudgets gives every run the same evaluations: the largest budget that the scene states, or else what the
// dearest run spends.
func (p *Plan) equaliseBudgets() error {
	stated, dearest := 0, 0
	for i, run := range p.Runs {
		if v := p.perRun[i]; v.given("budget") {
			stated = max(stated, v.whole("budget"))
		}
		dearest = max(dearest, run.Budget*run.Price, run.Cost(run.Steps()))
	}
	budget := cmp.Or(stated, dearest)
	if budget > MaxSteps {
		return refuse("fair", "fair takes a budget of at most %s evaluations, and the dearest run spends %s",
			Count(MaxSteps), Count(budget))
	}
	for i, run := range p.Runs {
		config := run.Config
		config.Budget = budget / run.Price
		if config.Budget == 0 {
			return refuse("budget", "budget takes at least the %s terms or rows of one step of run %d", Count(run.Price), i+1)
		}
		var err error
		if p.Runs[i], err = swarm.New(config); err != nil {
			return p.runError(i, err)
		}
		v := p.perRun[i]
		v["budget"] = value{text: strconv.Itoa(budget), numbers: []float64{float64(budget)}, key: v["budget"].key}
	}
	return nil
}
