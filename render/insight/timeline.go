package insight

import (
	"slices"

	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/plot"
)

// at is a run's reading at a step, between the two nearest, if it has been measured that far.
func (ch chart) at(run, step int) (study.Reading, bool) {
	readings := ch.histories[run].Readings
	i, exact := slices.BinarySearchFunc(readings, step, func(r study.Reading, step int) int { return r.Step - step })
	if i == len(readings) {
		return study.Reading{}, false
	}
	if exact {
		return readings[i], true
	}
	before, after := readings[i-1], readings[i]
	share := float64(step-before.Step) / float64(after.Step-before.Step)
	between := func(a, b float64) float64 { return a + share*(b-a) }
	return study.Reading{
		Step: step, Epochs: between(before.Epochs, after.Epochs), Evaluations: between(before.Evaluations, after.Evaluations),
		Mean: between(before.Mean, after.Mean), Share: between(before.Share, after.Share), Depth: before.Depth,
	}, true
}

// drawPlayhead marks where each run is at the frame's moment.
func (ch chart) drawPlayhead(a *plot.Axes) {
	if ch.Moment >= ch.Plan.Length() {
		return
	}
	for run := range ch.histories {
		r, known := ch.at(run, ch.step(run))
		at := floored(a, max(ch.along(r), a.X.Lo), ch.height(r))
		if known && run == ch.Plan.View.Run && at.X <= a.Rect.Right() {
			plot.Segment(ch, at.X, a.Rect.Y, at.X, a.Rect.Bottom(), ch.line(ch.Theme.Ink, 0.55))
		}
		if known && a.Rect.Inset(-1).Contains(at) {
			plot.Mark(ch, at, ch.Theme.RunDot(run, 0.36*ch.size))
		}
	}
}

// layered lists the runs that smooth.
func (ch chart) layered() (runs []int) {
	for run, r := range ch.Plan.Runs {
		if study.Widest(r) > 0 {
			runs = append(runs, run)
		}
	}
	return runs
}

// drawLayers draws a run's layers as a strip under the axes, with lines up from their boundaries.
func (ch chart) drawLayers(a *plot.Axes, run int, strip render.Rect) {
	r, style := ch.Plan.Runs[run], plot.Small(ch.Theme)
	style.Color, style.Align = ch.Theme.Ink, render.Center
	plot.Mark(ch, render.Point{X: a.Rect.X - 0.7*ch.size, Y: strip.Center().Y}, ch.Theme.RunDot(run, 0.25*ch.size))
	from, end := a.Rect.X, 0
	for i, layer := range r.Layers {
		end += layer.Steps
		reading, known := ch.at(run, end)
		if !known {
			reading = study.Planned(r, end)
		}
		to := max(from, min(a.X.At(ch.along(reading)), a.Rect.Right()))
		box := render.Rect{X: from, Y: strip.Y, W: max(to-from-1, 0), H: strip.H}
		ch.Fill(box.Corners(), render.Fade(ch.Theme.Runs[run], 0.1+0.22*layer.Sigma/study.Widest(r)))
		name := "σ = " + plot.Number(layer.Sigma, 2)
		wordings := []string{name, plot.Number(layer.Sigma, 2), ""}
		if name := r.PhaseName(i); name != "" {
			wordings = []string{name, ""}
		}
		ch.Text(plot.Longest(style, box.W-4, wordings...), box.Center(), style)
		from = to
		if i < len(r.Layers)-1 && to < a.Rect.Right() && len(r.Layers) <= 16 {
			plot.Segment(ch, to, a.Rect.Y, to, a.Rect.Bottom(), ch.dashed(render.Fade(ch.Theme.Runs[run], 0.45), 0.5))
		}
	}
}
