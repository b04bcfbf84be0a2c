package insight

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/floats"

	"mlsgd/core/jobs"
	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/plot"
)

// descent is one particle's error in every run, with the constants that bounds on it need.
type descent struct {
	drawing
	histories []*study.History
	convexity *study.Convexity
	start     float64 // the error at step 0
	rounding  float64 // an error below this is noise
}

// beginDescent writes the heading of a claim about the picked particle, and returns the rest of area.
// If there is nothing to draw, it says why and returns nil.
func (s drawing) beginDescent(area render.Rect, title, claim string) (*descent, render.Rect) {
	pick := study.Picked(s.Plan)
	histories, progress, err := s.histories("descent", pick)
	convexity, fresh, failed := jobs.Need[*study.Convexity](s.Results, "convexity", study.Curvature{Start: pick.Start})
	err = cmp.Or(failed, err)
	if !fresh {
		progress = min(progress, 0.9)
	}
	where := " Here x₀ = " + s.vector(pick.Start, 3) + ", the start of particle " + plot.Count(pick.Index) + "."
	area = s.begin(area, title, claim+where, progress)
	switch {
	case err != nil || convexity == nil || len(histories[0].Readings) == 0:
		s.waiting(area, err)
	case convexity.Obstacle == study.NoMinimum:
		s.instead(area, s.because(convexity.Flaw))
	case convexity.Obstacle == study.Pole:
		s.instead(area, "f has a pole"+s.near(convexity.At)+", so it is not convex, "+
			"and may have no minimum to measure the error from.")
	case !(histories[0].Readings[0].Median > 0):
		s.instead(area, "This particle starts at the minimum, or where f is undefined. Pick another particle or start.")
	default:
		start := histories[0].Readings[0].Median
		rounding := max(4e-16*math.Abs(histories[0].Goal.Value), 1e-20*start)
		return &descent{s, histories, convexity, start, rounding}, area
	}
	return nil, area
}

// graph has a line for each run, from step first, and a range that holds them.
func (d *descent) graph(width float64, first int) graph {
	g := graph{x: plot.Axis{Hi: 1, Label: "steps k"}, y: plot.Axis{Log: true, Label: "f − f*"}}
	errors := []float64{d.start / 100, d.start}
	for run, history := range d.histories {
		line := series{label: d.Plan.Labels[run], stroke: d.line(d.Theme.Runs[run], 1)}
		for _, r := range untilRest(history.Readings) {
			if r.Step < first {
				continue
			}
			line.xs, line.ys = append(line.xs, float64(r.Step)), append(line.ys, r.Median)
			g.x.Hi = max(g.x.Hi, float64(r.Step))
			if r.Median <= d.rounding {
				break
			}
			errors = append(errors, min(r.Median, 1e4*d.start))
		}
		g.series = append(g.series, line)
	}
	for run := range g.series {
		if g.x.Hi <= width/d.size {
			g.series[run].dot = d.Theme.RunDot(run, 0.2*d.size)
		} else if len(g.series) > 2 {
			g.series[run].stroke = d.Theme.RunStroke(run)
		}
	}
	g.fitY(errors)
	return g
}

// bound is a line through a function of the step, across a graph.
func bound(g graph, label string, stroke render.Stroke, at func(k float64) float64) series {
	const points = 100
	steps := floats.Span(make([]float64, points), g.x.Lo, g.x.Hi)
	if g.x.Log {
		floats.LogSpan(steps, g.x.Lo, g.x.Hi)
	}
	return series{label: label, stroke: stroke, xs: steps, ys: each(steps, at)}
}

// runBound is a run's own bound, in its colour.
func (d *descent) runBound(g graph, run int, at func(k float64) float64) series {
	label := "bound"
	if len(d.histories) > 1 {
		label = "bound of " + d.Plan.Labels[run]
	}
	return bound(g, label, d.dashed(d.Theme.Runs[run], 0.7), at)
}

// acceleratedStroke is the line of what Nesterov's method is sure to reach.
func (d *descent) acceleratedStroke() render.Stroke { return d.dashed(d.Theme.Muted, 0.7) }

// flawNote says which assumption fails.
func (d *descent) flawNote() note {
	n, at := d.noBound("No bound", d.convexity.Flaw), d.near(d.convexity.At)
	switch {
	case d.convexity.Obstacle == study.Stationary:
		n.text = "f has another global minimum" + at + ", so it is not convex. Try the quadratic or the exponentials."
	case d.convexity.Convex():
		n.text = "f is convex but not strongly: its curvature is 0" + at + ". Try the result for convex functions."
	case d.convexity.Obstacle == study.NotConvex:
		n.text = "f is not convex: its curvature is below 0" + at + ". Try the quadratic or the exponentials."
	}
	return n
}
