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
	// Last says that the block will never move past To, so the optimiser's state need not come back.
	Last bool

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
	err := run.AdvanceFor(b, a.To, a.Slice)
	if b.Tally.Diverged == 0 && !a.Values {
		b.F = nil // a picture needs values only to tell who diverged, and they are a third of the traffic
	}
	if a.Last && b.Step >= a.To {
		b.State = nil
	}
	return b, err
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

// Light reports whether a plan's jobs are sure to be short, so that a page may
// do them itself until a worker is up.
func Light(plan *scene.Plan) bool {
	l := plan.Landscape()
	if plan.View.Kind != "map" || l.Dim > 2 || l.Minima == nil || l.Data != nil {
		return false
	}
	for _, run := range plan.Runs {
		if run.StepWork() > float64(5*time.Microsecond) || run.Particles > 10_000 || run.Steps() > 100_000 {
			return false
		}
	}
	return true
}
