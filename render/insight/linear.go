package insight

import (
	"math"
	"slices"

	"mlsgd/core/jobs"
	"mlsgd/core/optim"
	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// linear draws one particle's error in every run beside the geometric bounds of gradient descent.
func (s drawing) linear(area render.Rect) []view.Panel {
	pick := study.Picked(s.Plan)
	histories, progress, err := s.histories("linear", pick)
	convexity, fresh, failed := jobs.Need[*study.Convexity](s.Results, "convexity", study.Curvature{Start: pick.Start})
	if failed != nil {
		err = failed
	}
	if !fresh {
		progress = min(progress, 0.9)
	}
	area = s.begin(area, "Linear convergence",
		"On a strongly convex f, gradient descent has f(xₖ) − f* ≤ cᵏ(f(x₀) − f*). Here x₀ = "+s.vector(pick.Start, 3)+", the start of particle "+plot.Count(pick.Index)+".", progress)
	switch {
	case err != nil || convexity == nil || len(histories[0].Readings) == 0:
		return s.waiting(area, err)
	case convexity.Obstacle == study.NoMinimum:
		return s.instead(area, s.because(convexity.Flaw))
	case convexity.Obstacle == study.Pole:
		return s.instead(area, "f has a pole"+s.near(convexity.At)+", so it is not convex, and may have no minimum to measure the error from.")
	case !(histories[0].Readings[0].Median > 0):
		return s.instead(area, "This particle starts at the minimum, or where f is undefined. Pick another particle or start.")
	}

	g := graph{x: plot.Axis{Hi: 1, Label: "steps k"}, y: plot.Axis{Log: true, Label: "f − f*"}}
	notes := []note{{about: "Constants", text: "m = " + num(convexity.Least) + ", M = " + num(convexity.Greatest) + ", M/m = " + num(convexity.Greatest/convexity.Least) +
		": the extreme curvatures where f ≤ f(x₀)"}}
	if convexity.Obstacle != study.None {
		notes[0] = s.noBound("No bound", convexity.Flaw)
		if convexity.Obstacle == study.Stationary {
			notes[0].text = "f has another global minimum" + s.near(convexity.At) + ", so it is not convex. Try the quadratic or the exponentials."
		}
	}
	start := histories[0].Readings[0].Median
	rounding := max(4e-16*math.Abs(histories[0].Goal.Value), 1e-20*start)
	errors := []float64{start / 100}
	for run, history := range histories {
		readings := untilRest(history.Readings)
		if end := slices.IndexFunc(readings, func(r study.Reading) bool { return r.Median <= rounding }); end >= 0 {
			readings = readings[:end+1]
		}
		line := series{label: s.Plan.Labels[run], stroke: s.line(s.Theme.Runs[run], 1)}
		for _, r := range readings {
			line.xs, line.ys = append(line.xs, float64(r.Step)), append(line.ys, r.Median)
			if g.x.Hi = max(g.x.Hi, float64(r.Step)); r.Median > rounding {
				errors = append(errors, min(r.Median, 1e4*start))
			}
		}
		g.series = append(g.series, line)
	}
	for run := range histories {
		if line := &g.series[run]; g.x.Hi <= area.W/s.size {
			line.dot = s.Theme.RunDot(run, 0.2*s.size)
		} else if len(histories) > 2 {
			line.stroke = s.Theme.RunStroke(run)
		}
		if convexity.Obstacle == study.None {
			notes = append(notes, s.addRate(&g, run, convexity, rounding))
		}
	}
	if g.fitY(errors); g.x.Hi < 12 {
		g.x.Ticks = wholeTicks(g.x.Hi)
	}
	s.plot(s.annotate(area, notes), g)
	return nil
}

// addRate adds a run's bound to the graph, if it has one, and sets its c beside the measured one.
func (s drawing) addRate(g *graph, run int, convexity *study.Convexity, rounding float64) note {
	line, n := g.series[run], note{about: s.Plan.Labels[run]}
	last := len(line.ys) - 1
	for last > 0 && !(line.ys[last] > 100*rounding) {
		last--
	}
	if last > 0 {
		n.text = "Measured: ×" + nearOne(math.Pow(line.ys[last]/line.ys[0], 1/line.xs[last])) + " a step\n"
	}
	c, formula, obstacle := convexity.Contraction(s.Plan.Runs[run])
	if obstacle != "" {
		n.text += "No bound: " + obstacle + "."
		return n
	}
	n.text += "Bound: c = " + formula + " = " + nearOne(c)
	if last < 0 {
		return n
	}
	bound := series{label: "bound", stroke: s.dashed(s.Theme.Runs[run], 0.7)}
	switch {
	case optim.SearchOf(s.Plan.Runs[run].Optimizer).Name == "exact":
		bound.label = "(1 − m/M)ᵏ"
	case len(s.Plan.Runs) > 1:
		bound.label = "bound of " + line.label
	}
	for k, stride := 0.0, math.Ceil(g.x.Hi/400); k < g.x.Hi+stride; k += stride {
		bound.xs, bound.ys = append(bound.xs, min(k, g.x.Hi)), append(bound.ys, line.ys[0]*math.Pow(c, min(k, g.x.Hi)))
	}
	g.series = append(g.series, bound)
	return n
}

// nearOne writes a factor with enough digits to tell it from 1.
func nearOne(c float64) string {
	return plot.Number(c, int(min(max(2-math.Log10(math.Abs(1-c)), 3), 12)))
}
