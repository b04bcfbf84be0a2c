package study

import (
	"slices"

	"mlsgd/core/scene"
	"mlsgd/core/swarm"
)

// PathStart is how many steps at the start of a path are all kept.
// After them the stride grows, so that a path of any length stays small.
const PathStart = 512

// PathJob replays some particles of a run, to step To.
type PathJob struct {
	Run, First, Count int
	Starts            [][]float64 // of dropped particles; nil for the run's own
	To                int
	Slice             [2]int
}

// Paths are the positions of a PathJob's particles, in the two coordinates in view.
type Paths struct {
	Job    PathJob
	RunKey string
	Steps  []int
	X, Y   []swarm.Floats // for each particle, at each of Steps
}

// Do replays the particles.
func (j PathJob) Do(plan *scene.Plan) (any, error) {
	run := plan.Runs[j.Run]
	var b *swarm.Block
	if j.Starts == nil {
		b = run.Begin(j.First, j.Count)
	} else {
		b = run.BeginAt(j.First, swarm.Columns(j.Starts...))
	}
	p := &Paths{Job: j, RunKey: plan.RunKey, X: make([]swarm.Floats, b.N), Y: make([]swarm.Floats, b.N)}
	for step := 0; step <= j.To; step += 1 + step/PathStart {
		if err := run.Advance(b, step); err != nil {
			return nil, err
		}
		p.Steps = append(p.Steps, step)
		xs, ys := Coordinates(b, j.Slice)
		for i := range b.N {
			p.X[i], p.Y[i] = append(p.X[i], xs[i]), append(p.Y[i], ys[i])
		}
		if layer, _ := run.LayerAt(step); layer >= len(run.Layers)-1 && !slices.Contains(b.Status, swarm.Running) {
			break
		}
	}
	return p, nil
}

// Coordinates are a block's columns along the two coordinates in view.
func Coordinates(b *swarm.Block, slice [2]int) (xs, ys []float64) {
	if b.Dim == 1 {
		slice = [2]int{}
	}
	return b.X[slice[0]*b.N:][:b.N], b.X[slice[1]*b.N:][:b.N]
}
