package sweep

import (
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"

	"mlsgd/core/optim"
	"mlsgd/core/scene"
	"mlsgd/core/smoothing"
	"mlsgd/core/swarm"
)

// The measures of a sweep, which are the values of the scene's key measure.
const (
	Arrived = "arrived"
	Error   = "error"
	Steps   = "steps"
)

// Row is the result of one run at one point of the grid.
type Row struct {
	At  []int // the place on each axis
	Run int   // from 0
	// The Interval of a run with no chance in it is just its Share.
	scene.RunReport
	// Error is f − f* among the particles that have not diverged. It is NaN if all have.
	Error Spread
	// Steps are those after which f − f* stays within the grid's tolerance: +Inf for a particle that ends outside it.
	Steps Spread
	// StableBelow is the rate above which theory has the run diverge, or 0 if there is no such theory.
	// It is set where the first axis is the rate and is at its first value.
	StableBelow float64
	// Refused is why the scene cannot run at this point. Only the sweep view has such rows.
	Refused string
}

// Spread is the 10%, 50% and 90% quantiles of something.
type Spread struct{ Low, Median, High float64 }

// spreadOf sorts the values, and measures them from a floor.
func spreadOf(values []float64, floor float64) Spread {
	slices.Sort(values)
	quantile := func(p float64) float64 {
		if len(values) == 0 {
			return math.NaN()
		}
		return stat.Quantile(p, stat.Empirical, values, nil) - floor
	}
	return Spread{quantile(0.1), quantile(0.5), quantile(0.9)}
}

// sample is what is kept of a run's first particles, which are a random sample of them all.
type sample struct {
	F     []float64 // where they ended, if they have not diverged
	Steps []float64
}

func (s *sample) add(b *swarm.Block) {
	for i, f := range b.F {
		if b.First+i < scene.MedianSample && b.Status[i] != swarm.Diverged && math.Abs(f) <= math.MaxFloat64 {
			s.F = append(s.F, f)
		}
	}
}

// rows makes a point's rows from a report and each run's sample.
func (g *Grid) rows(at []int, plan *scene.Plan, report *scene.Report, samples []sample) ([]Row, error) {
	floor, err := floorOf(plan.Runs[0])
	if err != nil {
		return nil, err
	}
	for _, s := range samples {
		if len(s.F) > 0 {
			floor = min(floor, slices.Min(s.F))
		}
	}
	var rows []Row
	for run, result := range report.Runs {
		result.Fit, result.Summary = nil, nil
		if isDeterministic(plan.Runs[run]) {
			result.Interval = [2]float64{result.Share, result.Share}
		}
		row := Row{At: at, Run: run, RunReport: result}
		row.Error, row.Steps = spreadOf(samples[run].F, floor), spreadOf(samples[run].Steps, 0)
		if key := g.Axes[0].Key; at[0] == 0 && (key == "rate" || key == scene.KeyOf(run, "rate")) {
			row.StableBelow = stableBelow(plan.Runs[run])
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// floorOf is f*: the global minimum, or 0 for a loss whose minimum is not known, or else +Inf.
func floorOf(run *swarm.Run) (float64, error) {
	goal, err := run.Goal()
	switch {
	case len(goal.Points) > 0:
		return goal.Value, err
	case run.Landscape.Data != nil:
		return 0, err
	}
	return math.Inf(1), err
}

// isDeterministic reports whether all of a run's particles take the same path.
func isDeterministic(run *swarm.Run) bool {
	if run.Start == nil || !run.Uses("steps") || run.Batch > 0 {
		return false
	}
	smooths := slices.ContainsFunc(run.Layers, func(layer swarm.Layer) bool { return layer.Sigma > 0 })
	if smooths && run.Estimator != smoothing.ByQuadrature {
		return false
	}
	if rule := optim.RuleOf(run.Optimizer); rule != nil {
		for _, statement := range rule.Statements {
			if slices.Contains(statement.Reads, "noise") {
				return false
			}
		}
	}
	return true
}

// descent is a block on its way through a run, which can be taken further a little at a time.
type descent struct {
	Block *swarm.Block
	// Steps has for each particle the step since which it has been within the tolerance, or +Inf.
	Steps []float64
}

func begin(run *swarm.Run, n int) descent {
	return descent{run.Begin(0, n), slices.Repeat([]float64{math.Inf(1)}, n)}
}

// advance moves the block until the run ends, and reports whether it has, or until a deadline. It looks at the
// particles after each of the first steps and then after every 3% more, so a count of steps is that exact.
func (d *descent) advance(run *swarm.Run, within float64, deadline time.Time) (finished bool, err error) {
	floor, err := floorOf(run)
	b := d.Block
	longest := int(float64(pieceTime) / (run.StepWork() * float64(b.N))) // stride, so that the deadline is kept
	for err == nil {
		to := b.Step + 1 + min(b.Step/32, longest)
		if b.Tally.Diverged == b.N {
			to = run.Steps()
		}
		err = run.Advance(b, to)
		for i, f := range b.F {
			if f-floor <= within && !math.IsInf(floor, 0) {
				d.Steps[i] = min(d.Steps[i], float64(b.Step))
			} else {
				d.Steps[i] = math.Inf(1)
			}
		}
		if b.Step == run.Steps() || time.Now().After(deadline) {
			break
		}
	}
	return b.Step == run.Steps(), err
}
