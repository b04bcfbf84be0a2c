package app

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"mlsgd/core/fit"
	"mlsgd/core/playback"
	"mlsgd/core/scene"
	"mlsgd/render"
	"mlsgd/render/figure"
	"mlsgd/render/terrain"
	"mlsgd/render/view"
)

const (
	// keepTime is how long the last scene's picture may stand in for the new
	// one's. Within it, a slider is dragged without the particles blinking.
	keepTime = 400 * time.Millisecond
	// busyTime is how long work may take before it is worth telling of.
	busyTime = 500 * time.Millisecond
	// settleTime is how long after a drag the picture is made sharp.
	settleTime = 150 * time.Millisecond
)

// screen is what is on the screen.
type screen struct {
	shown   playback.View
	drawn   *scene.Plan
	panels  []view.Panel
	fit     *fit.Table
	boxed   bool // a run is kept in the box unasked, which only the search for the minimum can tell
	width   float64
	whole   bool
	toTell  bool // the result is to be announced once the picture has it
	moving  bool
	movedAt time.Time

	outdated time.Time // since when the picture has been of another scene
	overdue  bool      // and that has been for too long
	awaited  time.Time // since when work has been waited for
	busy     bool
	sigma    stopwatch
}

// stir notes that something is being dragged.
func (a *App) stir() { a.moving, a.movedAt = true, time.Now() }

// collect takes what the player has computed.
func (a *App) collect(now time.Time) {
	before, wasPlaying := a.shown, a.playing()
	a.shown = a.player.View()
	picture := a.shown.Picture
	if picture != before.Picture {
		a.changed.Store(true)
		a.outdated = time.Time{}
	}
	if err := a.shown.Err; err != nil && (before.Err == nil || a.running) {
		a.running = false
		a.Report(err)
	}
	current := picture != nil && picture.Serves(a.plan)
	if overdue := lasted(&a.outdated, !current, now, keepTime) || !current && !a.shown.Working; overdue != a.overdue {
		a.overdue = overdue
		a.changed.Store(true)
	}
	waiting := a.shown.Working && picture == before.Picture || !a.playing() && (a.shown.Working || a.scheduler.Pending())
	a.busy = lasted(&a.awaited, waiting && !a.moving, now, busyTime)

	a.toTell = a.toTell || wasPlaying && !a.playing()
	if a.toTell && current && picture.Moment == a.moment() && !a.playing() && !a.moving {
		a.toTell, a.announcement = false, a.result(picture)
	}
}

// lasted reports whether a condition has held for longer than a time.
func lasted(since *time.Time, holds bool, now time.Time, longer time.Duration) bool {
	if !holds {
		*since = time.Time{}
	} else if since.IsZero() {
		*since = now
	}
	return holds && now.Sub(*since) > longer
}

// result puts a picture into words.
func (a *App) result(picture *playback.Picture) string {
	parts := []string{fmt.Sprintf("Step %s of %s", scene.Count(picture.Moment), scene.Count(a.plan.Length()))}
	if picture.Moment == a.plan.Length() {
		parts[0] = "Finished"
	}
	for _, run := range a.runStates() {
		parts = append(parts, run.Label+": "+strings.ReplaceAll(run.Summary, " · ", ", "))
	}
	return strings.Join(parts, ". ") + "."
}

// Draw draws the picture into an area of a canvas that has scale device pixels
// to one of its own.
func (a *App) Draw(c render.Canvas, area render.Rect, scale float64) {
	a.changed.Store(false)
	// What has come since Tick is shown in the next frame.
	if now := a.player.View(); now.Picture != a.shown.Picture || now.Working != a.shown.Working {
		a.changed.Store(true)
	}
	frame := a.frame(scale)
	a.drawn, a.panels, a.width = frame.Plan, nil, area.W
	answered := a.scheduler.Newest()
	results := a.scheduler.Results(frame.Plan)
	frame.Results = results
	a.sigma.drawing()
	err := guarded(func() error {
		a.panels = figure.Draw(c, area, frame)
		a.fit = frame.BestFit(frame.Plan.View.Run)
		a.boxed = terrain.IsKeptInBox(frame)
		return nil
	})
	if err != nil {
		a.Report(err)
	}
	a.scheduler.Request(results)
	a.sigma.drawn(answered, a.scheduler.Pending())
	a.whole = frame.Runs != nil && !a.scheduler.Lacking()
}

func (a *App) frame(scale float64) *view.Frame {
	f := &view.Frame{
		Plan: a.plan, Moment: a.moment(), Scale: scale, Pointer: a.hover, Held: a.held,
		Live: true, Playing: a.playing(), Moving: a.moving,
	}
	if picture := a.shown.Picture; picture != nil && picture.Serves(a.plan) {
		f.Moment, f.Runs = picture.Moment, picture.Runs
	} else if picture != nil && !a.overdue {
		f.Plan, f.Moment, f.Runs = picture.Plan, picture.Moment, picture.Runs
	}
	if a.held != nil && f.Plan.LandscapeKey != a.dragStart.plan.LandscapeKey {
		f.Held = nil
	}
	f.Theme = render.ThemeNamed(f.Plan.View.Theme)
	return f
}

// Whole reports whether the last Draw had its particles and all else that it asked for.
func (a *App) Whole() bool { return a.whole }

// stopwatch times the way from a move of the σ slider to its picture.
type stopwatch struct {
	began, asked time.Time
	times        []time.Duration
}

func (s *stopwatch) moved() {
	if s.began.IsZero() {
		s.began = time.Now()
	}
}

func (s *stopwatch) drawing() {
	if !s.began.IsZero() && s.asked.IsZero() {
		s.asked = time.Now()
	}
}

// drawn stops the watch if the frame had an answer to a job begun since the move.
func (s *stopwatch) drawn(answered time.Time, pending bool) {
	const kept = 240
	if !s.began.IsZero() && (!pending || !answered.Before(s.asked)) {
		*s = stopwatch{times: append(s.times[max(0, len(s.times)+1-kept):], time.Since(s.began))}
	}
}

// SigmaDelays returns how long the latest moves of the σ slider took to show.
func (a *App) SigmaDelays(reset bool) []time.Duration {
	times := slices.Clone(a.sigma.times)
	if reset {
		a.sigma.times = nil
	}
	return times
}
