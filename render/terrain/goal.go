package terrain

import (
	"mlsgd/core/jobs"
	"mlsgd/core/scene"
	"mlsgd/core/swarm"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

func init() { jobs.Register(goalJob{}, swarm.Goal{}) }

// goalJob searches for the global minimum of a landscape that does not know its own.
type goalJob struct{ Run int }

// LandscapeOnly marks the job as one that outlives a change of the runs.
func (goalJob) LandscapeOnly() {}

// Do searches.
func (j goalJob) Do(plan *scene.Plan) (any, error) { return plan.Runs[j.Run].Goal() }

// goalOf returns the global minimum. It has no points while the search is on,
// or if that failed, which the runs themselves report.
func goalOf(f *view.Frame) (goal swarm.Goal, settled bool) {
	if l := f.Plan.Landscape(); l.Minima != nil {
		return swarm.Goal{Points: l.Minima, Value: l.Minimum, Radius: l.Radius, Known: true}, true
	}
	goal, fresh, err := jobs.Ask[swarm.Goal](f.Jobs, "terrain/goal", goalJob{})
	if !fresh || err != nil {
		return swarm.Goal{}, fresh
	}
	return goal, true
}

// through is the point that slices pass through: the global minimum, or
// failing that the box's centre. It is nil until that is settled.
func through(f *view.Frame) []float64 {
	goal, settled := goalOf(f)
	if len(goal.Points) > 0 {
		return goal.Points[0]
	}
	var centre []float64
	if settled {
		for _, r := range f.Plan.Runs[0].Box {
			centre = append(centre, along(r, 0.5))
		}
	}
	return centre
}

func goalName(goal swarm.Goal) string {
	switch {
	case !goal.Known:
		return "best found"
	case len(goal.Points) > 1:
		return "global minima"
	}
	return "global minimum"
}

func goalDot(t *render.Theme) render.Dot {
	return render.Dot{Shape: render.Star, Radius: 0.36 * t.TextSize, Fill: t.Ink, Edge: t.Paper}
}

func arrivalStroke(t *render.Theme) render.Stroke {
	return render.Stroke{Color: render.Fade(t.Ink, 0.85), Width: 0.65 * t.LineWidth}
}

// MarkGoal marks the global minimum on a backdrop, with the radius within which a particle has arrived.
func MarkGoal(c render.Canvas, a *plot.Axes, f *view.Frame) {
	goal, _ := goalOf(f)
	markGoal(c, a, f, goal)
	nameGoal(c, a, f, goal)
}

// goalAt is the pixel of a minimiser: on the map, or in one dimension on the raw curve.
func goalAt(a *plot.Axes, f *view.Frame, goal swarm.Goal, x []float64) render.Point {
	if len(x) == 1 {
		return a.Point(x[0], max(goal.Value, a.Y.Lo))
	}
	return a.Point(x[f.Plan.View.Slice[0]], x[f.Plan.View.Slice[1]])
}

func markGoal(c render.Canvas, a *plot.Axes, f *view.Frame, goal swarm.Goal) {
	star := goalDot(f.Theme)
	for _, x := range goal.Points {
		at := goalAt(a, f, goal, x)
		if len(x) == 1 {
			at.Y += 1.9 * star.Radius // under the curve, clear of the particles on it
		} else if rx, ry := a.X.Pixels(goal.Radius), a.Y.Pixels(goal.Radius); max(rx, ry) > star.Radius {
			plot.StrokeWithin(c, a.Rect, plot.Ellipse(at, rx, ry), arrivalStroke(f.Theme))
		}
		if a.Rect.Contains(at) {
			plot.Mark(c, at, star)
		}
	}
}

// nameGoal labels the first minimiser in sight, on a map with room to spare.
func nameGoal(c render.Canvas, a *plot.Axes, f *view.Frame, goal swarm.Goal) {
	size := f.Theme.TextSize
	if f.Plan.Landscape().Dim == 1 || min(a.Rect.W, a.Rect.H) < 24*size {
		return
	}
	style := plot.Small(f.Theme)
	style.Color, style.Halo, style.Align = f.Theme.Ink, render.Fade(f.Theme.Paper, 0.8), render.Center
	text := goalName(swarm.Goal{Known: goal.Known})
	half := render.TextWidth(text, style)/2 + 3
	for _, x := range goal.Points {
		if at := goalAt(a, f, goal, x); a.Rect.Contains(at) {
			rise := max(min(a.Y.Pixels(goal.Radius), 3*size), size/2) + 0.75*size
			if at.Y-rise-size < a.Rect.Y {
				rise = -rise
			}
			at.Y -= rise
			c.Text(text, plot.Clamp(plot.Inset(a.Rect, half, 0, half, 0), at), style)
			return
		}
	}
}
