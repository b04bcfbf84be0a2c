package optim

import (
	"cmp"
	"math"
	"slices"

	"mlsgd/core/smoothing"
)

// The settings of every method that descends given layers, and of those among them that take a rate.
var (
	layerKeys = []string{"method", "sigma", "nu", "steps", "samples", "kernel", "estimator", "batch", "tolerance"}
	rateKeys  = []string{"rate", "retune", "schedule", "mu"}
)

// layered is a descent through the given layers, widest first: the paper's Algorithm 3.
type layered struct {
	Setup
	// gradients is how many estimates a step takes. If they are a line search's trials, that is only typical.
	gradients int
	searches  bool
	// operations are those of a step for each coordinate, where they are too many to leave out of its work.
	operations int
}

// plan checks the setup and makes a phase of each layer. slots are the method's own, which come first in the state.
func (y *layered) plan(slots int, stepper func(Layer) (Stepper, error)) (*Plan, error) {
	if y.Estimator == nil {
		y.Estimator = smoothing.EstimatorFor(y.Landscape)
	}
	if err := y.check(); err != nil {
		return nil, err
	}
	plan := &Plan{Slots: slots + y.Estimator.Slots(y.Landscape.Dim), Estimator: y.Estimator, Samples: y.Samples}
	layers, err := y.withinBudget()
	for _, layer := range layers {
		cost := y.gradients * y.estimateCost(layer)
		if y.searches && y.Budget > 0 {
			cost = 1
		}
		plan.Phases = append(plan.Phases, Phase{
			Layer: layer, Batch: y.Batch, Cost: cost,
			Work:    func() float64 { return y.work(layer) },
			Stepper: func() (Stepper, error) { return stepper(layer) },
		})
	}
	return plan, err
}

func (y *layered) check() error {
	if len(y.Layers) == 0 {
		return Refuse("sigma", "needs at least one width; 0 is no smoothing")
	}
	for _, layer := range y.Layers {
		if !(layer.Sigma >= 0) || math.IsInf(layer.Sigma, 0) {
			return Refuse("sigma", "takes widths of 0 or more")
		}
		if layer.Steps < 0 {
			return Refuse("steps", "takes a whole number of 0 or more")
		}
	}
	noiseless := func(layer Layer) bool { return y.noiseless(layer.Sigma) }
	switch dim := y.Landscape.Dim; {
	case y.Estimator == smoothing.ByQuadrature && y.smooths() && dim > smoothing.MaxExactDim:
		return Refuse("estimator", "exact works in one and two dimensions, not %d", dim)
	case y.Tolerance > 0 && !slices.ContainsFunc(y.Layers, noiseless):
		return Refuse("tolerance", "a noisy gradient can be small by chance, "+
			"so stopping needs all terms, and a layer with sigma 0 or estimator exact")
	}
	return nil
}

// withinBudget stretches the layers to spend as nearly as they can the budget, if there is one, and never more.
// What a line search spends is not known beforehand, so its layers get a step for each evaluation, and end early.
func (y *layered) withinBudget() ([]Layer, error) {
	if y.Budget == 0 {
		return y.Layers, nil
	}
	cost := func(layer Layer) int {
		if y.searches {
			return 1
		}
		return y.gradients * y.estimateCost(layer)
	}
	layers, total, left := slices.Clone(y.Layers), 0, y.Budget
	last := &layers[len(layers)-1]
	for _, layer := range layers {
		total += layer.Steps * cost(layer)
	}
	if total <= y.Budget && y.Budget-total < cost(*last) {
		return layers, nil
	}
	for i, layer := range layers {
		layers[i].Steps = max(layer.Steps*y.Budget/max(total, 1), 1)
		left -= layers[i].Steps * cost(layer)
	}
	if left < 0 {
		return nil, Refuse("budget", "takes enough for one step in each layer")
	}
	last.Steps += left / cost(*last)
	return layers, nil
}

func (y *layered) smooths() bool {
	return slices.ContainsFunc(y.Layers, func(layer Layer) bool { return layer.Sigma > 0 })
}

func (y *layered) noiseless(sigma float64) bool {
	return y.Batch == 0 && (sigma == 0 || y.Estimator == smoothing.ByQuadrature)
}

// estimateCost is the evaluations of one gradient on a layer.
func (y *layered) estimateCost(layer Layer) int {
	if layer.Sigma == 0 {
		return 1
	}
	return y.Estimator.Cost(cmp.Or(layer.Samples, y.Samples))
}

func (y *layered) work(layer Layer) float64 {
	const nodesPerAxis = 30
	dim, points := float64(y.Landscape.Dim), float64(y.gradients*y.estimateCost(layer))
	if layer.Sigma > 0 && y.Estimator == smoothing.ByQuadrature {
		points *= math.Pow(nodesPerAxis, dim)
	}
	return points*PointWork(y.Landscape, y.Batch) + (perCoordinate+perNode*float64(y.operations))*dim
}

// estimator gives the gradients of one layer at the points x, with the samples and the batch of the particles' step.
// It charges for them. state is the estimator's own.
type estimator func(p *Particles, x, state, gradient []float64) error

func (y *layered) estimator(layer Layer) (_ estimator, err error) {
	sigma := layer.Sigma
	source, draws := smoothing.Sampling(y.Landscape, smoothing.RawGradient), 0
	if sigma > 0 {
		source, err = y.Estimator.New(y.Landscape, y.Kernel, sigma)
		draws = y.Estimator.Draws(cmp.Or(layer.Samples, y.Samples))
	}
	return func(p *Particles, x, state, gradient []float64) error {
		p.Spent += p.N * y.estimateCost(layer)
		q := smoothing.Query{
			N: p.N, X: x, Keys: p.Keys, StepKey: p.StepKey, Sigma: sigma, Samples: draws, Batch: y.Batch,
		}
		return source(p.Workspace, q, state, gradient)
	}, err
}

// screen takes in a step's gradients: it stops the particles that have diverged or converged.
func (y *layered) screen(p *Particles, sigma float64, g []float64) {
	if p.Detail != nil {
		p.Detail.Gradient = slices.Clone(g)
	}
	if y.Bounded {
		ProjectGradient(y.Box, p.X, g)
	}
	if y.noiseless(sigma) {
		p.screen(g, y.Tolerance)
	} else {
		p.screen(g, 0)
	}
}

// move takes the step x ← x − rate·d.
func move(p *Particles, d []float64, rate float64) {
	x := p.X
	d = d[:len(x)]
	for i := range x {
		x[i] -= float64(rate * d[i])
	}
	if p.Detail != nil {
		p.Detail.noteMove(d, rate)
	}
}
