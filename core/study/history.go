package study

import (
	"math"
	"slices"

	"mlsgd/core/scene"
	"mlsgd/core/swarm"
)

// History is how a run goes: its error and the share arrived, step by step. Set Run and Only.
type History struct {
	Run  int
	Only Pick // with a Start, the one particle to follow in place of the swarm

	Walk
	Goal     swarm.Goal
	Readings []Reading
}

// Reading is the swarm at one step.
type Reading struct {
	Step        int
	Evaluations float64 // the mean that a particle has spent
	// The 10%, 50% and 90% quantiles of f − f* among the particles that have not diverged;
	// of f itself if no minimum was found.
	Low, Median, High float64
	Share             float64
	Depth             int // see swarm.Tally
	Diverged, Moving  int
}

// Do implements jobs.Piecewise.
func (c *History) Do(plan *scene.Plan) (_ any, err error) {
	next, r := *c, plan.Runs[c.Run]
	if c.Block == nil {
		if err := next.begin(r); err != nil {
			return nil, err
		}
	}
	next.Readings = slices.Clone(c.Readings)
	next.Walk, err = next.further(r, func(b *swarm.Block) error {
		next.Readings = append(next.Readings, read(b, next.Goal))
		return nil
	})
	return &next, err
}

func (c *History) begin(r *swarm.Run) (err error) {
	const budget, stops, sortWork = 1.5e9, 400, 80
	if c.Goal, err = r.Goal(); err != nil {
		return err
	}
	if len(c.Goal.Points) == 0 {
		c.Goal.Value = 0
	}
	if c.Only.Start == nil {
		c.Walk, err = newWalk(r, budget, stops, sortWork)
		return err
	}
	alone := *r
	alone.Particles = 1
	c.Walk, err = newWalk(&alone, budget, 2*stops, 0)
	c.Block = c.Only.begin(r)
	return err
}

func read(b *swarm.Block, goal swarm.Goal) Reading {
	values := slices.DeleteFunc(slices.Clone(b.F), func(f float64) bool { return !(math.Abs(f) < 1e150) })
	slices.Sort(values)
	t := b.Tally
	return Reading{
		Step: b.Step, Evaluations: t.EvaluationsEach(), Share: t.Share(), Depth: t.Depth,
		Low: quantile(values, 0.1) - goal.Value, Median: quantile(values, 0.5) - goal.Value, High: quantile(values, 0.9) - goal.Value,
		Diverged: t.Diverged, Moving: t.Particles - t.Diverged - t.Converged - t.Stalled,
	}
}

// quantile interpolates between sorted values. It is NaN if there are none.
func quantile(sorted []float64, p float64) float64 {
	if len(sorted) == 0 {
		return math.NaN()
	}
	whole, part := math.Modf(p * float64(len(sorted)-1))
	below, above := sorted[int(whole)], sorted[min(int(whole)+1, len(sorted)-1)]
	return below + part*(above-below)
}
