package study

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"mlsgd/core/formula"
	"mlsgd/core/optim"
	"mlsgd/core/smoothing"
	"mlsgd/core/swarm"
)

// smoothedGradient gives ∇f_σ(x) and the variance of that figure: by quadrature where that is
// possible within the budget, otherwise from as many samples of the whole of f as it allows.
func smoothedGradient(
	r *swarm.Run, sigma float64, x []float64, budget float64,
) (gradient []float64, variance float64, err error) {
	const nodes, groups = 20_000, 32
	l := r.Landscape
	work := optim.PointWork(l, 0)
	if l.Dim <= smoothing.MaxExactDim && work*nodes < 4*budget {
		if pole, err := poleIn(l, about(x, sigma*Reach(r.Kernel, l.Dim))); pole != nil || err != nil {
			return Scaled(x, math.NaN()), 0, err
		}
		if budget > pieceWork {
			_, gradient, err = smoothing.At(l, r.Kernel, sigma, x)
			return gradient, 0, err
		}
		exact, err := smoothing.NewExact(l, r.Kernel, sigma)
		if err == nil {
			_, gradient, err = exact.Gradients(x)
		}
		return gradient, 0, err
	}
	estimator := smoothing.FromGradients
	if formula.HasJumps(l.F) {
		estimator = smoothing.FromValues
	}
	whole := *r
	whole.Batch, whole.Seed = 0, ^r.Seed
	gradient, variance, err = scatter(&whole, estimator, sigma, x, afford(budget, groups*work, 2, 1<<16), groups)
	return gradient, variance / groups, err
}

// scatter repeats an estimate at x, through the code that the swarm runs, and gives the mean and
// the variance. An estimator that learns as it goes is first given some steps to do so.
func scatter(
	r *swarm.Run, e *smoothing.Estimator, sigma float64, x []float64, samples, repeats int,
) (mean []float64, variance float64, err error) {
	const practice, practiceSamples = 24, 8
	source, err := e.New(r.Landscape, r.Kernel, sigma)
	if err != nil {
		return nil, 0, err
	}
	q := smoothing.Query{
		N: repeats, X: swarm.Columns(slices.Repeat([][]float64{x}, repeats)...), Keys: make([]uint32, repeats),
		Sigma: sigma, Samples: e.Draws(min(samples, practiceSamples)), Batch: r.Batch,
	}
	for i := range q.Keys {
		q.Keys[i] = smoothing.ParticleKey(r.Seed, i)
	}
	w := smoothing.NewWorkspace()
	defer w.Close()
	state, estimates := make([]float64, e.Slots(len(q.X)/repeats)*repeats), make([]float64, len(q.X))
	for round := practice * min(len(state), 1); round >= 0; round-- {
		if round == 0 {
			q.Samples = e.Draws(samples)
		}
		q.StepKey = smoothing.StepKey(r.Seed, samples*(practice+1)+round)
		if err := source(w, q, state, estimates); err != nil {
			return nil, 0, err
		}
	}
	for column := range slices.Chunk(estimates, repeats) {
		columnMean, columnVariance := stat.MeanVariance(column, nil)
		mean, variance = append(mean, columnMean), variance+columnVariance
	}
	return mean, variance, nil
}
