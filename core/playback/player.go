// Package playback computes any moment of a plan, for the screen or for an export, from checkpoints
// kept along the timeline.
package playback

import (
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"mlsgd/core/jobs"
	"mlsgd/core/scene"
	"mlsgd/core/swarm"
)

const (
	// showEvery is how long the way to a distant moment may take before the
	// player shows how far it has come, and looks where it is now to go.
	showEvery = 200 * time.Millisecond
	// hopTime is what a hop aims at. Each ends in a picture that can be kept.
	hopTime = 60 * time.Millisecond
	// WidthParts is into how many parts the timeline of an automatic run is cut.
	WidthParts = 20
)

// Widths holds the σ that each run had in each part of the timeline, or NaN
// where the player has not yet been.
type Widths [scene.MaxRuns][WidthParts]float64

// View is what a Player has to show.
type View struct {
	Picture *Picture // the newest, perhaps of an earlier plan; nil before the first
	Widths  Widths   // of Picture's plan
	Working bool     // toward the moment wanted
	Err     error    // why the plan wanted cannot get there
}

// Player computes whichever moment of a plan is wanted, in the background.
type Player struct {
	pool    *jobs.Pool
	arrived func()

	mu      sync.Mutex
	plan    *scene.Plan
	moment  int
	view    View
	abandon context.CancelFunc // the stretch under way; nil once it is doomed

	// These belong to the goroutine that works.
	checkpoints checkpoints
	stride      int // moments in a hop
}

// NewPlayer returns a player that calls arrived, on any goroutine, when its View changes.
func NewPlayer(pool *jobs.Pool, arrived func()) *Player {
	return &Player{pool: pool, arrived: arrived}
}

// View returns what there is to show. It never waits.
func (p *Player) View() View {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.view
}

// Want sets the moment to reach, in place of any other. After a failure, it tries again.
func (p *Player) Want(plan *scene.Plan, moment int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	same := p.plan != nil && sameParticles(p.plan, plan)
	if (!same || moment < p.moment) && p.abandon != nil {
		// The stretch under way is let finish if it is nearly done, or settings
		// that change in every frame would never be seen.
		time.AfterFunc(showEvery, p.abandon)
		p.abandon = nil
	}
	p.plan, p.moment, p.view.Err = plan, moment, nil
	if !p.view.Working && !p.there() {
		p.view.Working = true
		go p.work()
	}
}

// Close stops the work under way.
func (p *Player) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.view.Err = context.Canceled
	if p.abandon != nil {
		p.abandon()
	}
}

// there reports whether nothing is left to do.
func (p *Player) there() bool {
	shown := p.view.Picture
	return p.view.Err != nil || shown != nil && shown.Moment == p.moment && shown.Serves(p.plan)
}

func (p *Player) work() {
	for working := true; working; p.arrived() {
		ctx, cancel := context.WithCancel(context.Background())
		p.mu.Lock()
		plan, moment, view := p.plan, p.moment, p.view
		p.abandon = cancel
		p.mu.Unlock()

		err := p.stretch(ctx, plan, moment, &view)

		p.mu.Lock()
		if err == nil {
			p.view.Picture, p.view.Widths = view.Picture, view.Widths
		} else if ctx.Err() == nil && sameParticles(plan, p.plan) {
			p.view.Err = err
		}
		working = !p.there()
		p.view.Working, p.abandon = working, nil
		p.mu.Unlock()
		cancel()
	}
}

// stretch hops toward a moment until it is there or it is time to show something.
func (p *Player) stretch(ctx context.Context, plan *scene.Plan, moment int, view *View) error {
	if view.Picture == nil || view.Picture.Plan.RunKey != plan.RunKey {
		view.Widths, p.stride = unknownWidths(), 1
	}
	if last := p.checkpoints.last; last == nil || last.Plan != plan {
		p.checkpoints.prune(plan)
	}
	for began := time.Now(); ; {
		from, at := p.checkpoints.before(moment), 0
		if from != nil {
			at = from.Moment
		}
		to := min(moment, at+p.stride)
		if slices.ContainsFunc(plan.Runs, func(r *swarm.Run) bool { return r.Stretch() != nil }) {
			to = min(to, at+max(1, plan.Length()/WidthParts))
		}
		hopBegan := time.Now()
		picture, err := hop(ctx, p.pool, plan, from, to)
		if err != nil {
			return err
		}
		p.pace(plan, to-at, time.Since(hopBegan))
		p.checkpoints.add(picture)
		view.Picture = picture
		view.Widths.record(picture)
		if to == moment || time.Since(began) > showEvery {
			return nil
		}
	}
}

// pace sizes the next hop from the last. A large swarm's hops are longer, or
// their time would go into moving it to the workers and back.
func (p *Player) pace(plan *scene.Plan, moments int, took time.Duration) {
	numbers := len(plan.Runs) * plan.Runs[0].Particles * (plan.Landscape().Dim + 2)
	aim := hopTime + time.Duration(numbers)*100*time.Nanosecond
	if moments >= p.stride || took > aim {
		p.stride = max(1, int(min(float64(moments)*min(float64(aim)/float64(took+1), 8), scene.MaxSteps)))
	}
}

func unknownWidths() (w Widths) {
	for run := range w {
		for part := range w[run] {
			w[run][part] = math.NaN()
		}
	}
	return w
}

func (w *Widths) record(p *Picture) {
	part := p.Moment * WidthParts / (p.Plan.Length() + 1)
	for run, snapshot := range p.Runs {
		if math.IsNaN(w[run][part]) {
			w[run][part] = snapshot.Sigma
		}
	}
}
