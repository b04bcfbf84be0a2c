package study

import (
	"mlsgd/core/swarm"
)

// Work is estimated from the formula, in rough nanoseconds, and never timed: the same scene must
// give the same picture on every machine.
const (
	pieceWork = 3e7
	callWork  = 500 // of one call to the engine, however few its points
	lanes     = 4   // points that the engine evaluates together
)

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
