package terrain

import (
	"math"
	"strings"

	"mlsgd/core/swarm"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// narrowCaption is the width, in units of the text size, below which a caption takes a third line.
const narrowCaption = 19

// captionHeight is the room above a panel of the given width.
func captionHeight(t *render.Theme, width float64, runs int) float64 {
	line := plot.LineHeight(plot.Body(t))
	height := plot.LineHeight(plot.Title(t)) + t.TextSize/2
	switch {
	case runs > 1:
		columns := overlayColumns(t, width, runs)
		return height + line*float64((runs+columns-1)/columns)
	case width < narrowCaption*t.TextSize:
		return height + 2*line
	}
	return height + line
}

func overlayColumns(t *render.Theme, width float64, runs int) int {
	return max(1, min(int(width/(30*t.TextSize)), runs, 3))
}

// drawCaption writes a panel's title, its σ and how each of its runs is doing.
func drawCaption(c render.Canvas, area render.Rect, f *view.Frame, runs []int, w width) {
	t := f.Theme
	title, remark := plot.Title(t), plot.Small(t)
	name := f.Plan.Labels[runs[0]]
	if len(runs) > 1 {
		name = f.Plan.Landscape().Title
	}
	y := area.Y + plot.LineHeight(title)/2
	name = render.Shorten(name, title, area.W)
	c.Text(name, render.Point{X: area.X, Y: y}, title)
	remark.Align = render.Right
	if text := plot.Longest(remark, area.W-render.TextWidth(name, title)-t.TextSize+1, w.wording...); !strings.HasSuffix(text, "…") {
		c.Text(text, render.Point{X: area.Right(), Y: y + 1}, remark)
	}

	rest := plot.Inset(area, 0, plot.LineHeight(title), 0, t.TextSize/2)
	if len(runs) == 1 {
		drawScore(c, rest, f, runs[0])
		return
	}
	cells := plot.Cells(rest, len(runs), overlayColumns(t, area.W, len(runs)), 0)
	names := 0.0
	for _, run := range runs {
		names = max(names, min(render.TextWidth(f.Plan.Labels[run], plot.Body(t)), cells[0].W/2))
	}
	for i, cell := range cells {
		y := cell.Center().Y
		plot.Mark(c, render.Point{X: cell.X + t.TextSize/3, Y: y}, runDot(f, runs[i], 0.3*t.TextSize))
		c.Text(render.Shorten(f.Plan.Labels[runs[i]], plot.Body(t), names), render.Point{X: cell.X + t.TextSize, Y: y}, plot.Body(t))
		drawScore(c, plot.Inset(cell, names+1.8*t.TextSize, 0, t.TextSize/2, 0), f, runs[i])
	}
}

// drawScore writes "48% arrived (45–51%) · 1,000 gradients each", on two lines if area has room for two.
func drawScore(c render.Canvas, area render.Rect, f *view.Frame, run int) {
	tally := f.Snapshot(run).Tally
	if tally.Particles == 0 {
		return
	}
	strong, quiet := plot.Body(f.Theme), plot.Small(f.Theme)
	strong.Bold = true
	line := plot.LineHeight(strong)
	at := render.Point{X: area.X, Y: area.Y + line/2}
	outcome, interval := outcomeOf(f, run)
	outcome = render.Shorten(outcome, strong, area.W)
	c.Text(outcome, at, strong)

	lead := render.TextWidth(outcome, strong) + f.Theme.TextSize/3
	at.X, at.Y = at.X+lead, at.Y+0.5
	spent, short := spentBy(f.Plan.Runs[run], tally)
	if area.H > 1.9*line {
		c.Text(plot.Longest(quiet, area.W-lead, interval, ""), at, quiet)
		c.Text(plot.Longest(quiet, area.W, spent, short), render.Point{X: area.X, Y: at.Y + line}, quiet)
		return
	}
	if interval != "" {
		interval += " "
	}
	c.Text(plot.Longest(quiet, area.W-lead, interval+"· "+spent, interval+"· "+short, "· "+short, interval, ""), at, quiet)
}

// outcomeOf is how a run is doing: the share that has arrived with its 95% interval, or a lone particle's value.
func outcomeOf(f *view.Frame, run int) (outcome, interval string) {
	tally := f.Snapshot(run).Tally
	goal, settled := goalOf(f)
	switch {
	case tally.Particles == 1 && tally.Diverged == 1:
		return "diverged", ""
	case tally.Particles == 1:
		if tally.Arrived == 1 {
			interval = "(arrived)"
		}
		return quantity(f, 0) + " = " + plot.Number(tally.Best.F, 3), interval
	case settled && len(goal.Points) == 0:
		return "no minimum found", ""
	case tally.Particles <= fewParticles:
		return plot.Count(tally.Arrived) + " of " + plot.Count(tally.Particles) + " arrived", ""
	}
	low, high := tally.Interval()
	decimals := 1.0
	if high-low < 0.02 {
		decimals = 10
	}
	// Rounded outwards, so that the interval is never narrower than it is.
	return plot.Percent(tally.Share()) + " arrived", "(" + plot.Number(math.Floor(100*decimals*low+1e-9)/decimals, 4) +
		"–" + plot.Number(math.Ceil(100*decimals*high-1e-9)/decimals, 4) + "%)"
}

// spentBy says how many evaluations a particle has used, at length and in short.
func spentBy(r *swarm.Run, tally swarm.Tally) (long, short string) {
	count := int(math.Round(tally.EvaluationsEach()))
	unit := "gradient"
	if r.Auto || (r.Method.Search != "" && r.Method.Search != "fixed") || (smooths(r) && r.Estimator != nil && r.Estimator.Paired) {
		unit = "evaluation"
	}
	if count != 1 {
		unit += "s"
	}
	short = plot.Count(count) + " " + unit
	if tally.Particles == 1 {
		return short, short
	}
	return short + " each", short
}

// drawStops lists in a panel's corner the particles that have stopped, and why.
func drawStops(c render.Canvas, rect render.Rect, f *view.Frame, runs []int) {
	style := plot.Small(f.Theme)
	rect = rect.Inset(0.8 * f.Theme.TextSize) // clear of the crosses on the edge
	for _, run := range runs {
		tally := f.Snapshot(run).Tally
		for _, stop := range []struct {
			count  int
			reason string
			color  render.Color
		}{
			{tally.Converged, "converged: ‖∇f‖ ≤ " + plot.Number(f.Plan.Runs[run].Tolerance, 2), f.Theme.Ink},
			{tally.Stalled, "stalled: no step lowers f", f.Theme.Ink},
			{tally.Diverged, "diverged", f.Theme.Warn},
		} {
			if stop.count == 0 {
				continue
			}
			text := stop.reason
			if tally.Particles > 1 {
				text = plot.Count(stop.count) + " " + text
			}
			if len(runs) > 1 {
				text = f.Plan.Labels[run] + ": " + text
			}
			style.Color = stop.color
			slip := plot.Tag(c, rect, f.Theme, text, render.Point{X: rect.X, Y: rect.Y}, style)
			rect = plot.Inset(rect, 0, slip.H+2, 0, 0)
		}
	}
}
