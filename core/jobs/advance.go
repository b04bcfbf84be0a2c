package jobs

import (
	"context"
	"time"

	"mlsgd/core/scene"
	"mlsgd/core/swarm"
)

const (
	// TrailCount is how many particles have a trail.
	TrailCount = 200
	// TrailLength is how many points a trail has. They span a trailShare-th of the run.
	TrailLength = 12
	trailShare  = 20

	// BlockNumbers bounds the coordinates and values in a block, and so the time
	// that one message holds the main thread.
	BlockNumbers = 1 << 18
)

// Advance is the job of moving a block toward a step. It stops short when its
// time is up, so that no scene can make it long. Its result is the moved block.
type Advance struct {
	Run   int
	To    int
	Slice time.Duration
	Block *swarm.Block // if nil, one is begun from the fields below
	// Values asks for f at every particle, as a report needs.
	Values bool

	First, N int
	Starts   swarm.Floats // of dropped particles
	Trails   bool
	Axes     [2]int
}

func init() { Register(Advance{}, &swarm.Block{}) }

// Do implements Job.
func (a Advance) Do(plan *scene.Plan) (any, error) {
	run := plan.Runs[a.Run]
	b := a.block(run)
	guess := int(a.Slice / 8 / (stepTime(run) * time.Duration(b.N)))
	deadline := time.Now().Add(a.Slice)
	for stride := guess; ; {
		// A stride ends with its layer, since the next one's steps may cost far more.
		layer, first := run.LayerAt(b.Step)
		began, from, end := time.Now(), b.Step, first+run.Layers[layer].Steps
		if err := run.Advance(b, from+min(max(stride, 1), a.To-from, end-from)); err != nil {
			return nil, err
		}
		left := time.Until(deadline)
		if b.Step >= a.To || left < a.Slice/4 {
			if b.Tally.Diverged == 0 && !a.Values {
				b.F = nil // a picture needs values only to tell who diverged, and they are a third of the traffic
			}
			return b, nil
		}
		stride = int(min(float64(b.Step-from)*min(float64(left)/float64(time.Since(began)+1), 8), scene.MaxSteps))
		if b.Step == end {
			stride = guess
		}
	}
}

func (a Advance) block(run *swarm.Run) *swarm.Block {
	if a.Block != nil {
		return a.Block.Clone() // pictures and checkpoints share it
	}
	var b *swarm.Block
	traced := min(a.N, TrailCount-a.First)
	if a.Starts != nil {
		b, traced = run.BeginAt(a.First, a.Starts), a.N
	} else {
		b = run.Begin(a.First, a.N)
	}
	if a.Trails && traced > 0 {
		b.Record(traced, max(1, run.Steps()/(trailShare*TrailLength)), TrailLength, a.Axes)
	}
	return b
}

// Advance repeats a job until its block has reached job.To. It tells each step reached, if reached is not nil.
func (p *Pool) Advance(
	ctx context.Context, plan *scene.Plan, job Advance, reached func(step int),
) (*swarm.Block, error) {
	for job.Block == nil || job.Block.Step < job.To {
		result, err := p.Do(ctx, Request{Lane: Steps, Plan: plan, Job: job})
		if err != nil {
			return nil, err
		}
		job.Block, job.Starts = result.(*swarm.Block), nil
		if reached != nil {
			reached(job.Block.Step)
		}
	}
	return job.Block, nil
}

// stepTime guesses how long one step of one particle takes, on average.
func stepTime(run *swarm.Run) time.Duration {
	return time.Duration(min(run.StepWork(), 1e12))
}

// BlockSize is how many of a run's particles travel together: as many as take
// one step within a slice, up to most, and no more than leaves work for each
// thread, unless there is too little to be worth sharing.
func BlockSize(run *swarm.Run, threads, most int, slice time.Duration) int {
	const least, worthSharing = 8, 100 * time.Millisecond
	step := stepTime(run)
	worthwhile := int(worthSharing/step) / max(run.Steps(), 1)
	size := max(least, min(most, int(slice/step), max(ceilDiv(run.Particles, threads), worthwhile)))
	// Equal blocks, so that no thread is left with the last one alone.
	blocks := ceilDiv(run.Particles, size)
	if blocks > threads {
		blocks = ceilDiv(blocks, threads) * threads
	}
	return ceilDiv(ceilDiv(run.Particles, blocks), least) * least
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// Light reports whether a plan's jobs are sure to be short, so that a page may
// do them itself until a worker is up.
func Light(plan *scene.Plan) bool {
	l := plan.Landscape()
	if plan.View.Kind != "map" || l.Dim > 2 || l.Minima == nil || l.Data != nil {
		return false
	}
	for _, run := range plan.Runs {
		if stepTime(run) > 5*time.Microsecond || run.Particles > 10_000 || run.Steps() > 100_000 {
			return false
		}
	}
	return true
}
