package terrain

import (
	"cmp"
	"math"

	"mlsgd/core/landscape"
	"mlsgd/core/numeric"
	"mlsgd/core/swarm"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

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
	case settled && !goal.Reachable():
		return "no minimum found", ""
	case tally.Particles <= fewParticles:
		return plot.Count(tally.Arrived) + " of " + plot.Count(tally.Particles) + " arrived", ""
	}
	if isGatheredElsewhere(f, run, goal) {
		place := roundedToBox(tally.Best.X, f.Plan.Runs[run].Box)
		return "all at " + tuple(place, 3), "(not the minimum of " + quantity(f, 0) + ")"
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

// roundedToBox drops the digits that are too fine to see in the box, so that 4e-24 reads as 0.
func roundedToBox(point []float64, box landscape.Box) []float64 {
	rounded := make([]float64, len(point))
	for i, x := range point {
		rounded[i] = plot.RoundTo(x, box[i].Width()/1000)
	}
	return rounded
}

// isGatheredElsewhere reports whether scattered particles have all ended at one point that is not the goal.
// A rule that projects or shrinks is meant to, so the place says more than a share of 0% would.
func isGatheredElsewhere(f *view.Frame, run int, goal swarm.Goal) bool {
	r, s := f.Plan.Runs[run], f.Snapshot(run)
	if s.Step < r.Steps() || r.Start != nil || r.Landscape.Dim > 2 || s.Tally.Arrived+s.Tally.Diverged > 0 {
		return false
	}
	for _, b := range s.Blocks {
		for i, x := range b.X {
			if !(math.Abs(x-s.Tally.Best.X[i/b.N]) < goal.Radius/10) {
				return false
			}
		}
	}
	return len(s.Blocks) > 0
}

// spentBy says how many evaluations a particle has used, at length and in short.
func spentBy(r *swarm.Run, tally swarm.Tally) (long, short string) {
	unit := "gradient"
	if !r.Uses("rate") || (smooths(r) && r.Estimator != nil && r.Estimator.Paired) {
		unit = "evaluation"
	}
	// The tally may count terms or rows, which are told apart from the gradients here.
	short = numeric.Plural(int(math.Round(tally.EvaluationsEach()/float64(r.Price))), unit)
	if data := r.Landscape.Data; data != nil { // a gradient costs in proportion to its rows
		short += " × " + numeric.Plural(min(cmp.Or(r.Batch, data.Count), data.Count), "row")
	} else if r.Price > 1 {
		short += " × " + numeric.Plural(r.Price, "term")
	}
	if tally.Particles == 1 {
		return short, short
	}
	return short + " each", short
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
	terse := "· " + short
	if f.Plan.View.Overlay { // in a list, a missing "(arrived)" would read as "not arrived"
		terse = interval
	}
	c.Text(plot.Longest(quiet, area.W-lead, interval+"· "+spent, interval+"· "+short, terse, interval, ""), at, quiet)
}
