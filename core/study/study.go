// Package study measures a scene: its progress, its minimisers as σ changes, its basins, and the
// constants and errors that the theorems speak of. Each measurement is a job, bounded in time and
// memory whatever the scene: it takes fewer particles or steps if it must, and records how many.
package study

import (
	"strconv"

	"mlsgd/core/jobs"
)

// Piecewise is a measurement too long for one job. Do carries it one piece further and returns
// the new state, of the same type, which is both a partial result and the next job.
type Piecewise interface {
	jobs.Job
	// Progress runs from 0 to 1, which means finished.
	Progress() float64
}

// Follow returns a measurement as far as it has got, and asks for its next piece. Until the first
// piece arrives it returns the slot's previous first piece, or else start.
func Follow[T Piecewise](source jobs.Source, slot string, start T) (T, error) {
	state := start
	for piece := 0; state.Progress() < 1; piece++ {
		answer := source.Get(slot+"/"+strconv.Itoa(piece), state)
		next, answered := answer.Result.(T)
		if answered && (answer.Fresh || piece == 0) {
			state = next
		}
		if !answer.Fresh || !answered {
			return state, answer.Err
		}
	}
	return state, nil
}

func init() {
	for _, state := range []Piecewise{&Course{}, &Branches{}, &Noise{}, &Convergence{}, &Lipschitz{}} {
		jobs.Register(state, state)
	}
	jobs.Register(Inspect{}, &Inspection{})
	jobs.Register(Curvature{}, &Convexity{})
	jobs.Register(Survey{}, &Watershed{})
	jobs.Register(Tile{}, &Ends{})
}

// Obstacle is why a bound does not hold, or cannot be computed.
type Obstacle int

// The obstacles.
const (
	None        Obstacle = iota
	Undefined            // f is undefined or overflows somewhere that counts
	Pole                 // f grows without bound towards a point, so f_σ does not exist
	Jump                 // f jumps, or its gradient is unbounded
	Kink                 // ∇f jumps, or its Lipschitz constant is unbounded
	NoMinimum            // the lowest point lies on the region's edge
	Stationary           // the gradient vanishes above the minimum, so the PŁ inequality fails
	NotConvex            // the least eigenvalue of the Hessian is not positive
	Unverified           // too many dimensions to compute f_σ or to search for μ
	TooCostly            // evaluating f takes too long
	RateTooHigh          // α ≥ 1/(2μ)
	Escaped              // iterates diverged, or reached ground where the assumptions fail
)
