package study

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"mlsgd/core/optim"
	"mlsgd/core/scene"
	"mlsgd/core/swarm"
)

// History is how a run goes: its error and the share arrived, step by step. Set Run and Only.
type History struct {
	Run  int
	Only Pick // with a Start, the one particle to follow in place of the swarm
	// Scored asks for the scores of a fit on its training and test rows.
	Scored bool

	Walk
	Goal     swarm.Goal
	Readings []Reading
}

// Reading is the swarm at one step.
type Reading struct {
	Step        int
	Epochs      float64 // the rows in its batches so far, over the rows of the table; 0 without data
	Evaluations float64 // the mean that a particle has spent
	// The 10%, 50% and 90% quantiles and the mean of f − f*, among the particles that have not
	// diverged; of f itself if no minimum was found.
	Low, Median, High, Mean float64
	Share                   float64
	Depth                   int // see swarm.Tally
	Diverged, Moving        int
	Exhausted               int    // have spent their budget
	Train, Test             Scores // only if Scored
}

// Scores are those of the particles that have not diverged, on some rows.
type Scores struct {
	Low, High, Mean float64 // the 10% and 90% quantiles and the mean of the loss
	Accuracy        float64 // the mean
}

// Planned is a run's progress at a step, if no particle stops early.
func Planned(r *swarm.Run, step int) Reading {
	return Reading{Step: step, Epochs: epochs(r, step), Evaluations: float64(r.Cost(step))}
}

func epochs(r *swarm.Run, step int) float64 {
	data := r.Landscape.Data
	if data == nil {
		return 0
	}
	return float64(step) * float64(min(cmp.Or(r.Batch, data.Count), data.Count)) / float64(data.Count)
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
		reading := read(b, next.Goal.Value)
		reading.Epochs = epochs(r, b.Step)
		if c.Scored {
			train, test, err := scoresAt(r.Landscape, b.X)
			if err != nil {
				return err
			}
			reading.Train, reading.Test = summarise(b, train), summarise(b, test)
		}
		next.Readings = append(next.Readings, reading)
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
	if c.Scored {
		c.Walk, err = newWalk(r, 2*budget, stops/4, sortWork+optim.PointWork(r.Landscape, 0))
		return err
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

func summarise(b *swarm.Block, scores []Score) Scores {
	var losses, accuracies []float64
	for i, s := range scores {
		if b.Status[i] != swarm.Diverged && s.Loss < optim.Overflow {
			losses, accuracies = append(losses, s.Loss), append(accuracies, s.Accuracy)
		}
	}
	if losses == nil {
		return Scores{math.NaN(), math.NaN(), math.NaN(), math.NaN()}
	}
	slices.Sort(losses)
	return Scores{
		Low: stat.Quantile(0.1, stat.Empirical, losses, nil), High: stat.Quantile(0.9, stat.Empirical, losses, nil),
		Mean: stat.Mean(losses, nil), Accuracy: stat.Mean(accuracies, nil),
	}
}

func read(b *swarm.Block, floor float64) Reading {
	t, nan := b.Tally, math.NaN()
	r := Reading{
		Step: b.Step, Evaluations: t.EvaluationsEach(), Share: t.Share(), Depth: t.Depth, Diverged: t.Diverged,
		Low: nan, Median: nan, High: nan, Mean: nan,
	}
	var errors []float64
	for i, f := range b.F {
		if b.Status[i] == swarm.Diverged || !(math.Abs(f) < optim.Overflow) {
			continue
		}
		errors = append(errors, f-floor)
		if b.Status[i] == swarm.Running {
			r.Moving++
		}
		if b.Status[i] == swarm.Exhausted {
			r.Exhausted++
		}
	}
	if len(errors) > 0 {
		slices.Sort(errors)
		quantile := func(p float64) float64 { return stat.Quantile(p, stat.Empirical, errors, nil) }
		r.Low, r.Median, r.High, r.Mean = quantile(0.1), quantile(0.5), quantile(0.9), stat.Mean(errors, nil)
	}
	return r
}
