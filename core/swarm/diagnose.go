package swarm

import (
	"context"

	"mlsgd/core/goal"
	"mlsgd/core/optim/linalg"
	"mlsgd/core/smoothing"
)

// Diagnose replays a few particles, and gives the commonest reason for which they do not arrive.
func (r *Run) Diagnose(ctx context.Context) (goal.Cause, error) {
	const sample = 16
	g, err := r.Goal()
	if err != nil {
		return goal.NoCause, err
	}
	endings, err := r.endings(ctx, r.Begin(0, sample))
	if err != nil {
		return goal.NoCause, err
	}
	causes := make([]goal.Cause, sample)
	for i, ending := range endings {
		if causes[i], err = g.Explain(r.Landscape, r.Box, ending); err != nil {
			return goal.NoCause, err
		}
	}
	cause := goal.Commonest(causes)
	if cause == goal.NoiseFloor && endings[0].Smoothed {
		var unsettled [][]float64
		for i, ending := range endings {
			if causes[i] == goal.NoiseFloor {
				unsettled = append(unsettled, ending.X)
			}
		}
		// Less noise would only gather them more tightly in the wrong place.
		if g.IsBeside(unsettled) {
			return goal.Smoothed, nil
		}
	}
	return cause, nil
}

func (r *Run) endings(ctx context.Context, b *Block) ([]goal.Ending, error) {
	last := r.plan.Phases[len(r.plan.Phases)-1]
	if err := r.Advance(b, 0); err != nil {
		return nil, err
	}
	start := b.F
	var stages [3]*Block
	for k := range stages {
		// The stages are an even number of steps apart, so that a zigzag is seen on one side.
		apart := max(last.Steps/8, 1) * 2
		if err := r.advanceInSlices(ctx, b, r.Steps()-(2-k)*apart-1, nil); err != nil {
			return nil, err
		}
		stages[k] = b.Clone()
	}
	if err := r.Advance(b, r.Steps()); err != nil {
		return nil, err
	}
	endings := make([]goal.Ending, b.N)
	for i := range endings {
		lastStep := b.Position(i)
		linalg.AddScaled(lastStep, -1, stages[2].Position(i))
		stride := 1e-9 * r.Box.Narrowest()
		endings[i] = goal.Ending{
			X: b.Position(i), F: [3]float64{stages[0].F[i], stages[1].F[i], stages[2].F[i]}, Start: start[i],
			Moving: linalg.Dot(lastStep, lastStep) > stride*stride, Diverged: b.Status[i] == Diverged,
			Noisy:    last.Batch > 0 || last.Sigma > 0 && r.Estimator != smoothing.ByQuadrature,
			Smoothed: last.Sigma > 0, Brief: last.Steps < 8,
		}
	}
	return endings, nil
}
