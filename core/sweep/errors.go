package sweep

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"mlsgd/core/scene"
	"mlsgd/core/swarm"
)

// Spread is the 10%, 50% and 90% quantiles of f − f* among the particles that have not diverged.
// They are NaN if all have.
type Spread struct{ Low, Median, High float64 }

// finalValues holds f where each run's particles ended.
type finalValues [][]float64

// add keeps the first particles, which are a random sample of them all.
func (v finalValues) add(run int, b *swarm.Block) error {
	const mostParticles = 1_000_000
	for i, f := range b.F {
		if b.First+i < mostParticles && b.Status[i] != swarm.Diverged && math.Abs(f) <= math.MaxFloat64 {
			v[run] = append(v[run], f)
		}
	}
	return nil
}

// spreads measures from the global minimum, or from the lowest f of any run if that is lower or none is known.
func (v finalValues) spreads(plan *scene.Plan) ([]Spread, error) {
	goal, err := plan.Runs[0].Goal()
	if err != nil {
		return nil, err
	}
	floor := math.Inf(1)
	if len(goal.Points) > 0 {
		floor = goal.Value
	}
	for _, values := range v {
		slices.Sort(values)
		if len(values) > 0 {
			floor = min(floor, values[0])
		}
	}
	spreads := make([]Spread, len(v))
	for run, values := range v {
		quantile := func(p float64) float64 {
			if len(values) == 0 {
				return math.NaN()
			}
			return stat.Quantile(p, stat.Empirical, values, nil) - floor
		}
		spreads[run] = Spread{quantile(0.1), quantile(0.5), quantile(0.9)}
	}
	return spreads, nil
}
