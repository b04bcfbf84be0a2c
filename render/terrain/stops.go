package terrain

import (
	"strconv"

	"mlsgd/core/goal"
	"mlsgd/core/jobs"
	"mlsgd/core/scene"
	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// stop says what has become of some particles. Its detail is left out where there is no room.
type stop struct {
	what, detail string
	color        render.Color
}

// wordings are those for plot.Longest.
func (s stop) wordings() []string {
	if s.detail == "" {
		return []string{s.what}
	}
	return []string{s.what + ": " + s.detail, s.what}
}

// stopsOf lists the particles that have stopped, and why.
func stopsOf(f *view.Frame, runs []int) (stops []stop) {
	for _, run := range runs {
		tally := f.Snapshot(run).Tally
		named := func(text string) string {
			if len(runs) > 1 {
				return f.Plan.Labels[run] + ": " + text
			}
			return text
		}
		list := func(count int, text, detail string, color render.Color) {
			if tally.Particles > 1 {
				text = plot.Count(count) + " " + text
			}
			stops = append(stops, stop{named(text), detail, color})
		}
		r := f.Plan.Runs[run]
		if at, restarts := r.RestartsAt(); restarts && f.Snapshot(run).Step > at && tally.Particles > 1 {
			text := plot.Percent(tally.ShareBeforeRestarts()) + " before the restarts"
			stops = append(stops, stop{what: named(text), color: f.Theme.Muted})
		}
		if tally.Converged > 0 {
			list(tally.Converged, "converged", "‖∇f‖ ≤ "+plot.Number(r.Tolerance, 2), f.Theme.Muted)
		}
		if tally.Stalled > 0 {
			list(tally.Stalled, "stalled", "no step lowers f", f.Theme.Muted)
		}
		if tally.Exhausted > 0 {
			list(tally.Exhausted, "ended early", "budget spent", f.Theme.Muted)
		}
		if tally.Diverged > 0 {
			list(tally.Diverged, "diverged", "", f.Theme.Warn)
		}
	}
	if len(runs) == 1 && stops == nil {
		if hint := hintOf(f, runs[0]); hint.what != "" {
			hint.color = f.Theme.Muted
			stops = append(stops, hint)
		}
	}
	return stops
}

// hints are for the causes that a picture does not show by itself.
var hints = map[goal.Cause]stop{
	goal.BlowUp:      {what: "blowing up", detail: "try a lower rate"},
	goal.LeftBox:     {what: "left the box", detail: "try staying in it"},
	goal.TooFewSteps: {what: "still falling", detail: "try a longer run"},
	goal.NoiseFloor:  {what: "noise floor", detail: "try a lower rate"},
	goal.Oscillation: {what: "overshooting", detail: "try a lower rate"},
	goal.Smoothed:    {what: "minimum shifted", detail: "end with σ = 0"},
}

// hintOf says why few of a finished swarm have arrived. Exports are left clean, and a lesson has its own words.
func hintOf(f *view.Frame, run int) stop {
	const longestReplay = 2e7 // nanoseconds for one particle
	r, s := f.Plan.Runs[run], f.Snapshot(run)
	switch {
	case !f.Live || f.Plan.Lesson != nil || r.Particles <= fewParticles || s.Step < r.Steps():
		return stop{}
	case !scene.NeedsAdvice(s.Tally.Share(), s.Tally.Diverged, s.Tally.Particles):
		return stop{}
	case r.StepWork()*float64(r.Steps()) > longestReplay:
		return stop{}
	}
	cause, fresh, _ := jobs.Need[goal.Cause](f.Results, "terrain/cause"+strconv.Itoa(run), study.CauseJob{Run: run})
	if !fresh {
		return stop{}
	}
	return hints[cause]
}
