package playback

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"mlsgd/core/jobs"
	"mlsgd/core/scene"
	"mlsgd/core/swarm"
)

const (
	// liveSlice is the time that one job of a picture's swarm may take. Shorter
	// ones would cost the main thread more, in messages.
	liveSlice = 80 * time.Millisecond
)

// Picture is every run of a plan at one moment. It is immutable.
type Picture struct {
	Plan   *scene.Plan
	Moment int
	Runs   []*swarm.Snapshot
}

// Serves reports whether the picture is also that of another plan at its moment.
func (p *Picture) Serves(plan *scene.Plan) bool { return sameParticles(p.Plan, plan) }

func sameParticles(a, b *scene.Plan) bool {
	return a == b || a.RunKey == b.RunKey && a.View.Slice == b.View.Slice && sameDrops(a, b)
}

func sameDrops(a, b *scene.Plan) bool {
	return slices.EqualFunc(a.View.Dropped, b.View.Dropped, slices.Equal)
}

// Snapshots returns every run of a plan at a moment, with trails and dropped
// particles, as the live picture shows it. A moment below 0 is the end.
func Snapshots(ctx context.Context, plan *scene.Plan, moment int) ([]*swarm.Snapshot, error) {
	return NewReplay(plan).At(ctx, moment)
}

// Replay gives the snapshots of one moment after another, for animations.
type Replay struct {
	plan *scene.Plan
	last *Picture
}

// NewReplay starts a replay at moment 0.
func NewReplay(plan *scene.Plan) *Replay { return &Replay{plan: plan} }

// At returns every run at a moment, carrying on from the last one asked for
// unless that was later. A moment below 0 is the end.
func (r *Replay) At(ctx context.Context, moment int) ([]*swarm.Snapshot, error) {
	if err := r.plan.CheckLive(); err != nil {
		return nil, err
	}
	if moment < 0 || moment > r.plan.Length() {
		moment = r.plan.Length()
	}
	if r.last != nil && r.last.Moment > moment {
		r.last = nil
	}
	pool := jobs.NewPool(jobs.PoolConfig{})
	defer pool.Close()
	picture, err := hop(ctx, pool, r.plan, r.last, moment)
	if err != nil {
		return nil, err
	}
	r.last = picture
	return picture.Runs, nil
}

// hop computes a moment from an earlier picture of the same paths, or from the
// start if that is nil.
func hop(ctx context.Context, pool *jobs.Pool, plan *scene.Plan, from *Picture, moment int) (*Picture, error) {
	threads, dim := pool.Threads(plan), plan.Landscape().Dim
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(2 * threads)
	move := func(place **swarm.Block, job jobs.Advance) {
		group.Go(func() (err error) {
			*place, err = pool.Advance(ctx, plan, job, nil)
			return err
		})
	}
	to := &Picture{Plan: plan, Moment: moment}
	for i, run := range plan.Runs {
		snapshot := &swarm.Snapshot{Step: plan.StepOf(i, moment)}
		to.Runs = append(to.Runs, snapshot)
		job := jobs.Advance{Run: i, To: snapshot.Step, Slice: liveSlice, Trails: dim > 1, Axes: plan.View.Slice}
		job.Values = run.Landscape.Data != nil // a fit is captioned with its loss
		if from != nil {
			snapshot.Blocks = slices.Clone(from.Runs[i].Blocks)
		}
		size := 0
		if from == nil {
			size = run.BlockSize(run.Particles, threads, run.Particles) // few and large, as messages hold the main thread
			snapshot.Blocks = make([]*swarm.Block, (run.Particles+size-1)/size)
		}
		for j := 0; j < len(snapshot.Blocks) && ctx.Err() == nil; j++ {
			job.Block, job.First, job.N = snapshot.Blocks[j], j*size, min(size, run.Particles-j*size)
			move(&snapshot.Blocks[j], job)
		}
		if drops := plan.View.Dropped; len(drops) > 0 {
			job.Block, job.First, job.N, job.Starts = nil, run.Particles, len(drops), swarm.Columns(drops...)
			if from != nil && sameDrops(from.Plan, plan) {
				job.Block, job.Starts = from.Runs[i].Dropped, nil
			}
			move(&snapshot.Dropped, job)
		}
	}
	cut := ctx.Err()
	if err := group.Wait(); err != nil {
		return nil, err
	} else if cut != nil {
		return nil, cut
	}
	for i, snapshot := range to.Runs {
		summarise(plan.Runs[i], snapshot)
	}
	// Where one run has gone below the best point found, all are judged by that.
	for _, snapshot := range to.Runs {
		for _, other := range to.Runs {
			snapshot.Tally.Against(other.Tally)
		}
	}
	return to, nil
}

// summarise fills in what a snapshot says of all its blocks together.
func summarise(run *swarm.Run, s *swarm.Snapshot) {
	const enough = 500 // particles for a median
	var widths []float64
	for _, b := range s.Blocks {
		s.Tally.Add(b.Tally)
		widths = append(widths, b.Sigma[:min(len(b.Sigma), enough-len(widths))]...)
	}
	if run.Stretch() == nil {
		layer, _ := run.LayerAt(s.Step)
		s.Sigma = run.Layers[layer].Sigma
	} else if len(widths) > 0 {
		slices.Sort(widths)
		s.Sigma = widths[len(widths)/2]
	}
}

// leadsTo reports whether a plan's particles pass through a picture: they do if
// the two differ only in rates that come into force later.
func (p *Picture) leadsTo(plan *scene.Plan) bool {
	if p.Plan.View.Slice != plan.View.Slice || len(p.Runs) != len(plan.Runs) {
		return false
	}
	if p.Plan.RunKey == plan.RunKey {
		return true
	}
	for i, snapshot := range p.Runs {
		if snapshot.Step != plan.StepOf(i, p.Moment) ||
			!slices.Equal(changesBefore(p.Plan.Runs[i], snapshot.Step), changesBefore(plan.Runs[i], snapshot.Step)) {
			return false
		}
	}
	return p.Plan.KeyWithoutRetune() == plan.KeyWithoutRetune()
}

// changesBefore are the changes of rate that bear on a run's steps before one.
func changesBefore(run *swarm.Run, step int) []swarm.RateChange {
	return slices.DeleteFunc(slices.Clone(run.RateChanges), func(c swarm.RateChange) bool { return c.Step >= step })
}
