package terrain

import (
	"math"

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

// searchedGoal returns the global minimum. It has no points before the first search ends,
// or if that failed, which the runs themselves report.
func searchedGoal(f *view.Frame) (goal swarm.Goal, settled bool) {
	if l := f.Plan.Landscape(); l.Minima != nil {
		return swarm.Goal{Points: l.Minima, Value: l.Minimum, Radius: l.Radius, Known: true}, true
	}
	goal, fresh, err := jobs.Ask[swarm.Goal](f.Jobs, "terrain/goal", goalJob{})
	if err != nil || (len(goal.Points) > 0 && len(goal.Points[0]) != f.Plan.Landscape().Dim) {
		return swarm.Goal{}, fresh
	}
	// As a slider changes the landscape, the last answer stands in for the next.
	return goal, fresh || len(goal.Points) > 0
}

// goalOf is the goal to mark, which is a particle's place if that is clearly lower than what the search found.
func goalOf(f *view.Frame) (goal swarm.Goal, settled bool) {
	goal, settled = searchedGoal(f)
	for run := range f.Plan.Runs {
		if tally := f.Snapshot(run).Tally; tally.Depth > 0 && tally.Best.F < goal.Value {
			goal.Points, goal.Value, goal.Known = [][]float64{tally.Best.X}, tally.Best.F, false
		}
	}
	return goal, settled
}

// through is the point that slices pass through: the global minimum, or
// failing that the box's centre. It is nil until that is settled.
func through(f *view.Frame) []float64 {
	goal, settled := searchedGoal(f)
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
	return render.Dot{Shape: render.Star, Radius: 0.27 * t.TextSize, Fill: t.Paper, Edge: t.Ink}
}

// reachedDot is the star, in the colour of a run once that has arrived, as it may hide the particles.
func reachedDot(f *view.Frame, goal swarm.Goal, runs []int) render.Dot {
	star := goalDot(f.Theme)
	if len(runs) == 1 && len(goal.Points) == 1 && f.Snapshot(runs[0]).Tally.Arrived > 0 {
		star.Fill = f.Theme.Runs[runs[0]]
	}
	return star
}

func arrivalStroke(t *render.Theme) render.Stroke {
	return render.Stroke{Color: render.Fade(t.Ink, 0.85), Width: 0.65 * t.LineWidth}
}

// goalAt is the pixel of a minimiser: on the map, or in one dimension on the raw curve.
func goalAt(a *plot.Axes, f *view.Frame, goal swarm.Goal, x []float64) render.Point {
	if len(x) == 1 {
		return a.Point(x[0], max(goal.Value, a.Y.Lo))
	}
	return a.Point(x[f.Plan.View.Slice[0]], x[f.Plan.View.Slice[1]])
}

// MarkGoal marks the global minimum on a backdrop, with the radius within which a particle has arrived.
func MarkGoal(c render.Canvas, a *plot.Axes, f *view.Frame) { markGoal(c, a, f, nil) }

func markGoal(c render.Canvas, a *plot.Axes, f *view.Frame, runs []int) {
	goal, _ := goalOf(f)
	star, curve := reachedDot(f, goal, runs), f.Plan.Landscape().Dim == 1
	var places []render.Point
	for _, x := range goal.Points {
		at := goalAt(a, f, goal, x)
		if curve {
			at.Y += 2.2 * star.Radius // under the curve, clear of the particles on it
		}
		if a.Rect.Contains(at) {
			places = append(places, at)
		}
	}
	c.Dots(places, render.Dot{Shape: render.Star, Radius: star.Radius + 1.8, Fill: render.Fade(f.Theme.Paper, 0.8)})
	c.Dots(places, star)
	if curve {
		return
	}
	rx, ry := a.X.Pixels(goal.Radius), a.Y.Pixels(goal.Radius)
	for _, x := range goal.Points {
		if min(rx, ry) > 1.8*star.Radius {
			plot.StrokeWithin(c, a.Rect, plot.Ellipse(goalAt(a, f, goal, x), rx, ry), arrivalStroke(f.Theme))
		}
	}
	if len(places) > 0 && min(a.Rect.W, a.Rect.H) >= 24*f.Theme.TextSize {
		nameGoal(c, a.Rect, f.Theme, goalName(swarm.Goal{Known: goal.Known}), places[0], max(min(rx, ry), 2*star.Radius))
	}
}

// nameGoal writes a name at the end of a line that points at a ring.
func nameGoal(c render.Canvas, bounds render.Rect, t *render.Theme, name string, at render.Point, radius float64) {
	style := plot.Small(t)
	style.Color = t.Ink
	radius = min(radius, 4*t.TextSize) / math.Sqrt2
	reach, side, up := max(radius+t.TextSize, 2.8*t.TextSize), 1.0, -1.0
	if at.X+reach+render.TextWidth(name, style)+t.TextSize > bounds.Right() {
		side, style.Align = -1, render.Right
	}
	if at.Y-reach-t.TextSize < bounds.Y {
		up = 1
	}
	end := render.Point{X: at.X + side*reach, Y: at.Y + up*reach}
	plot.Segment(c, at.X+side*radius, at.Y+up*radius, end.X, end.Y, render.Stroke{Color: render.Fade(t.Ink, 0.7), Width: 0.45 * t.LineWidth})
	plot.Tag(c, bounds, t, name, render.Point{X: end.X - side, Y: end.Y + up*0.55*style.Size}, style)
}
