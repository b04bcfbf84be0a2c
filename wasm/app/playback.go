package app

import (
	"slices"
	"time"

	"mlsgd/core/playback"
	"mlsgd/core/scene"
	"mlsgd/core/swarm"
)

const (
	playTime = 10.0 // seconds for a whole scene, at speed 1
	slowest  = 2.0  // moments a second, however few there are
	// The clock is at most maxLead frames ahead of the picture. Where the workers
	// cannot keep up, playback slows rather than skips.
	maxLead = 3
	// longestFrame is the most seconds that one frame counts for.
	longestFrame = 0.25
)

// playhead is where on the timeline the user wants to be.
type playhead struct {
	running  bool    // stays set at the end, so that the next change plays too
	clock    float64 // in moments
	lastTick time.Time
}

// moment is the moment wanted, which the picture may not have reached.
func (a *App) moment() int { return int(a.clock) }

// momentShown is the moment on the screen while playing, else the one wanted.
func (a *App) momentShown() int {
	if p := a.shown.Picture; a.running && p != nil && p.Serves(a.plan) {
		return min(p.Moment, a.moment())
	}
	return a.moment()
}

func (a *App) playing() bool { return a.running && a.momentShown() < a.plan.Length() }

// pausedAt is the moment that a link should hold, or -1.
func (a *App) pausedAt() int {
	if a.running || a.moment() == 0 && (!a.config.Autoplay || a.plan.Scene.AwaitsGuess()) {
		return -1
	}
	return a.moment()
}

func (a *App) goTo(moment float64) {
	a.clock = max(0, min(moment, float64(a.plan.Length())))
	a.player.Want(a.plan, a.moment())
}

func (a *App) play() {
	if a.momentShown() >= a.plan.Length() {
		a.goTo(0)
	}
	// With the announcement cleared, the same result will be read out again.
	a.running, a.lastTick, a.announcement = true, time.Time{}, ""
}

// seeking returns how far the picture has come toward a moment that takes long
// to reach, or nil.
func (a *App) seeking() *Progress {
	p := a.shown.Picture
	if !a.busy || a.running || p == nil || !p.Serves(a.plan) || p.Moment >= a.moment() {
		return nil
	}
	return &Progress{Label: "Going to step " + scene.Count(a.moment()), Share: float64(p.Moment) / float64(a.moment())}
}

// cancel stops all the work that the State's Progress can tell of.
func (a *App) cancel() {
	a.tasks.cancel()
	if a.seeking() != nil {
		a.seek(a.shown.Picture.Moment)
	}
}

func (a *App) pause() { a.seek(a.momentShown()) }

func (a *App) toggle() {
	if a.playing() {
		a.pause()
	} else {
		a.play()
	}
}

func (a *App) seek(moment int) {
	a.running, a.toTell = false, true
	a.goTo(float64(moment))
}

func (a *App) restart() {
	a.lastTick = time.Time{}
	a.goTo(0)
}

// runClock moves the moment wanted on by the time since the last frame.
func (a *App) runClock(now time.Time) {
	elapsed := now.Sub(a.lastTick).Seconds()
	if a.lastTick.IsZero() {
		elapsed = 0
	}
	a.lastTick = now
	shown := a.shown.Picture
	if !a.playing() || a.tasks.holding() || shown == nil || !shown.Serves(a.plan) || shown.Moment > a.moment() {
		return
	}
	if shown.Moment > 0 && atRest(shown) {
		a.goTo(float64(a.plan.Length()))
		return
	}
	stride := a.pace() * min(elapsed, longestFrame)
	limit := float64(shown.Moment) + 2 + maxLead*stride
	a.goTo(max(a.clock, min(a.clock+stride, limit)))
}

// atRest reports whether every particle has stopped for good, so that the rest
// of the timeline has nothing to show.
func atRest(picture *playback.Picture) bool {
	for i, s := range picture.Runs {
		run, tally := picture.Plan.Runs[i], s.Tally
		if s.Dropped != nil {
			tally.Add(s.Dropped.Tally)
		}
		stopped := tally.Diverged
		if layer, first := run.LayerAt(s.Step); layer == len(run.Layers)-1 && s.Step > first {
			stopped += tally.Converged + tally.Stalled
		}
		if stopped < tally.Particles && s.Step < run.Steps() {
			return false
		}
	}
	return true
}

// pace is the moments a second. Runs that stop at a tolerance do most of their
// work in the first few of their steps, so those are taken slowly.
func (a *App) pace() float64 {
	pace := max(float64(a.plan.Length())/playTime, slowest)
	if slices.ContainsFunc(a.plan.Runs, func(r *swarm.Run) bool { return r.Tolerance > 0 }) {
		pace = min(pace, slowest+a.clock*0.6)
	}
	return pace * a.plan.View.Speed
}
