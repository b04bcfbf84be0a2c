package study

import (
	"mlsgd/core/formula"
	"mlsgd/core/landscape"
	"mlsgd/core/smoothing"
	"mlsgd/core/swarm"
)

// Work is estimated from the formula, in rough nanoseconds, and never timed: the same scene must
// give the same picture on every machine.
const (
	pieceWork = 3e7
	callWork  = 500 // of one call to the engine, however few its points
	lanes     = 4   // points that the engine evaluates together
)

// pointWork is the work of f's value and gradient at one point, on a batch or (0) the whole.
func pointWork(l *landscape.Landscape, batch int) float64 {
	const perNode, perCoordinate = 0.25, 2
	f, parts := l.F, 1.0
	switch {
	case batch > 0 && l.Data != nil:
		f, parts = l.Data.Loss, float64(batch)
	case batch > 0:
		parts = float64(batch) / float64(smoothing.Parts(l))
	case formula.Reads(f, formula.OpColumn):
		parts = float64(l.Data.Count)
	}
	return perNode*float64(len(formula.Order(f)))*parts + perCoordinate*float64(l.Dim)
}

// hessianWork is the work of one Hessian and of decomposing it.
func hessianWork(l *landscape.Landscape) float64 {
	dim := float64(l.Dim)
	return dim*pointWork(l, 0) + 2*dim*dim*dim
}

// stepWork is the mean work of one particle's step.
func stepWork(r *swarm.Run) (float64, error) {
	const (
		trials      = 12  // of a line search
		bookkeeping = 2.5 // of an automatic run, against its evaluations
	)
	l := r.Landscape
	work := pointWork(l, r.Batch) * float64(r.Cost(r.Steps())) / float64(max(r.Steps(), 1))
	if r.Auto {
		return bookkeeping * work, nil
	}
	if r.Method.Searching() {
		work *= trials
	}
	if r.Rule.NeedsHessian {
		work += hessianWork(l)
	}
	if r.Estimator == smoothing.ByQuadrature && len(r.Layers) > 0 {
		exact, err := smoothing.NewExact(l, r.Kernel, Widest(r))
		if err != nil {
			return 0, err
		}
		work *= float64(exact.Nodes())
	}
	return work + 2*float64(l.Dim), nil
}

// Widest is a run's greatest σ.
func Widest(r *swarm.Run) (sigma float64) {
	for _, layer := range r.Layers {
		sigma = max(sigma, layer.Sigma)
	}
	return sigma
}

// afford is how many things of some work fit a budget, within limits.
func afford(budget, work float64, least, most int) int {
	return min(max(int(min(budget/work, 1e15)), least), most)
}
