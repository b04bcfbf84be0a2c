// Package study measures a scene: its progress, its minimisers as σ changes, its basins, and the
// constants and errors that the theorems speak of. Each measurement is a job, bounded in time and
// memory whatever the scene: it takes fewer particles or steps if it must, and records how many.
package study

import (
	"mlsgd/core/goal"
	"mlsgd/core/jobs"
	"mlsgd/core/swarm"
)

func init() {
	for _, state := range []jobs.Piecewise{
		&History{}, &Branches{}, &Noise{}, &Convergence{}, &Lipschitz{}, &Trajectory{},
	} {
		jobs.Register(state, state)
	}
	jobs.Register(Inspect{}, &Inspection{})
	jobs.Register(Curvature{}, &Convexity{})
	jobs.Register(WatershedJob{}, &Watershed{})
	jobs.Register(Tile{}, &Ends{})
	jobs.Register(FieldJob{}, &Field{})
	jobs.Register(SlopeJob{}, &Slopes{})
	jobs.Register(FramingJob{}, &Framing{})
	jobs.Register(PathJob{}, &Paths{})
	jobs.Register(GoalJob{}, swarm.Goal{})
	jobs.Register(CauseJob{}, goal.NoCause)
	jobs.Register(ScatterJob{}, &Scatter{})
	jobs.Register(DataPlotJob{}, &DataPlot{})
	jobs.Register(PredictJob{}, &Predictions{})
	jobs.Register(VoteJob{}, &Vote{})
	jobs.Register(KindsJob{}, &Kinds{})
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
