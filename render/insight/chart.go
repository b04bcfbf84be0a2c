package insight

import (
	"math"
	"strconv"
	"strings"

	"mlsgd/core/jobs"
	"mlsgd/core/numeric"
	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// Chart draws how every run's error, share arrived or losses change, or a histogram of the losses.
func Chart(c render.Canvas, area render.Rect, f *view.Frame) []view.Panel {
	return ChartAfter(c, area, f, 0)
}

// ChartAfter is Chart in a figure that has so many other panels before it, whose letters it follows in print.
func ChartAfter(c render.Canvas, area render.Rect, f *view.Frame, before int) []view.Panel {
	if f.Plan.View.Chart == "losses" {
		drawLosses(c, area, f)
		return nil
	}
	ch, progress, err := newChart(c, f)
	*ch.captioned = before
	if f.Plan.View.Chart == "curves" {
		return ch.drawTraining(area, progress, err)
	}
	s, histories := ch.drawing, ch.histories
	title, remark := ch.describe()
	if len(histories[0].Readings) == 0 {
		remark = "" // it tells of the goal, which is not yet known
	}
	area = s.begin(area, plot.Lettered(s.Theme, before, before+1, title), remark, progress)
	switch {
	case err != nil || len(histories[0].Readings) == 0:
		return s.waiting(area, err)
	case ch.shares && !histories[0].Goal.Reachable():
		return s.instead(area, "No global minimum was found, so no particle can arrive. Chart the error instead.")
	}
	g := ch.graph()
	strips := ch.layered()
	row := plot.LineHeight(plot.Small(s.Theme)) + 2
	if row*float64(len(strips)) > area.H/4 {
		strips = []int{smoother(f.Plan)}
	}
	g.foot = row*float64(len(strips)) + s.size/3
	g.under = func(a *plot.Axes) {
		for i, run := range strips {
			ch.drawLayers(a, run, render.Rect{X: area.X, Y: area.Bottom() - row*float64(len(strips)-i), W: area.W, H: row - 2})
		}
		ch.drawBands(a)
		ch.drawPlayhead(a)
	}
	a := s.plot(area, g)
	return []view.Panel{{Run: f.Plan.View.Run, Rect: a.Rect, X: a.X, Y: a.Y, Kind: view.Other}}
}

// histories follows every run, or one particle in each.
func (s drawing) histories(slot string, only study.Pick) (histories []*study.History, progress float64, err error) {
	progress = 1
	for run := range s.Plan.Runs {
		job := &study.History{Run: run, Only: only, Scored: only.Start == nil && s.Plan.View.Chart == "curves"}
		history, failed := jobs.Follow(s.Results, slot+"/"+strconv.Itoa(run), job)
		histories = append(histories, history)
		if failed != nil {
			err = failed
		}
		progress -= (1 - history.Progress()) / float64(len(s.Plan.Runs))
	}
	return histories, progress, err
}

type chart struct {
	drawing
	histories []*study.History
	shares    bool
	depth     int // the greatest of any reading: above 0, particles beat the best found
}

func newChart(c render.Canvas, f *view.Frame) (chart, float64, error) {
	s := newDrawing(c, f)
	histories, progress, err := s.histories("chart"+strconv.FormatBool(f.Plan.View.Chart == "curves"), study.Pick{})
	ch := chart{drawing: s, histories: histories, shares: f.Plan.View.Chart == "arrived"}
	for _, history := range histories {
		for _, r := range history.Readings {
			ch.depth = max(ch.depth, r.Depth)
		}
	}
	return ch, progress, err
}

// lacksMinimum reports whether there is no f* to measure an error from.
func (ch chart) lacksMinimum() bool { return len(ch.histories[0].Goal.Points) == 0 || ch.depth > 0 }

// value turns a reading's quantile into what the vertical axis shows.
func (ch chart) value(quantile float64) float64 {
	if ch.lacksMinimum() {
		return quantile + ch.histories[0].Goal.Value
	}
	return quantile
}

func (ch chart) describe() (title, remark string) {
	goal, particles := ch.histories[0].Goal, ch.Plan.Runs[0].Particles
	target, floor := "the global minimum", "f* = "+plot.Number(goal.Value, 6)
	if !goal.Known {
		target, floor = "the best point found", floor+", the best found"
	}
	if goal.Within != nil {
		target, floor = target+" in the box", floor+" in the box"
	}
	var remarks []string
	switch stated := goal.Stated(ch.Plan.Landscape()); {
	case ch.shares && ch.depth > 0:
		title, remarks = "Share arrived", []string{"Particles as low as the lowest of any run."}
	case ch.shares && stated != "":
		title, remarks = "Share arrived", []string{"Particles with " + stated + "."}
	case ch.lacksMinimum() && stated != "":
		title, remarks = "Value of f", []string{"Arrived means " + stated + "."}
	case ch.shares:
		title, remarks = "Share arrived", []string{"Particles within " + num(goal.Radius) + " of " + target + "."}
	case ch.lacksMinimum() && ch.histories[0].Block != nil:
		title, remarks = "Value of f", []string{"No global minimum was found to measure the error from."}
	case particles == 1:
		title, remarks = "Error", []string{floor + "."}
	default:
		title, remarks = "Error", []string{"The swarm's mean, and a band from 10% to 90%. " + floor + "."}
	}
	if ch.Plan.Fair {
		remarks = append(remarks, "All runs have the same budget of "+ch.evaluations()+".")
	}
	for run, history := range ch.histories {
		if len(history.Readings) == 0 {
			continue
		}
		label, last := ch.Plan.Labels[run], history.Readings[len(history.Readings)-1]
		switch {
		case last.Diverged == history.Block.N:
			remarks = append(remarks, label+" diverges entirely: its rate is too high, or it meets ground where f is undefined.")
		case last.Diverged > 0 && !ch.shares:
			share := plot.Percent(float64(last.Diverged) / float64(history.Block.N))
			remarks = append(remarks, label+" leaves out the "+share+" that diverge.")
		}
		switch end, early := ch.earlyEnd(run); {
		case early && 2*end.Exhausted > history.Block.N:
			remarks = append(remarks, label+" has spent its budget after "+numeric.Plural(end.Step, "step")+".")
		case early:
			remarks = append(remarks, label+" ends early, after "+numeric.Plural(end.Step, "step")+" and "+
				num(math.Round(end.Evaluations))+" "+ch.evaluations()+".")
		}
	}
	return title, strings.Join(remarks, " ") + ch.limits()
}

// along is a reading's place on the horizontal axis.
func (ch chart) along(r study.Reading) float64 {
	switch ch.Plan.View.Axis {
	case "evaluations":
		return r.Evaluations
	case "epochs":
		return r.Epochs
	}
	return float64(r.Step)
}

func (ch chart) alongName() string {
	if ch.Plan.View.Axis == "evaluations" {
		return ch.evaluations() + " per particle"
	}
	return ch.Plan.View.Axis
}

// height is a reading's place on the vertical axis. The error is the mean: where a swarm splits
// between minima, the median tells only of its larger part.
func (ch chart) height(r study.Reading) float64 {
	if ch.shares {
		return ch.share(r)
	}
	return ch.value(r.Mean)
}

func (ch chart) share(r study.Reading) float64 {
	if r.Depth < ch.depth {
		return 0
	}
	return r.Share
}

// evaluations names what is counted: where runs differ in their batches, single rows or terms.
func (ch chart) evaluations() string {
	switch {
	case !ch.Plan.CountsParts():
		return "evaluations"
	case ch.Plan.Landscape().Data != nil:
		return "rows evaluated"
	}
	return "terms evaluated"
}

// result is the share of a swarm that arrives in the end, for the name of its line.
func (ch chart) result(run int) string {
	history := ch.histories[run]
	if history.Progress() < 1 || history.Block.N == 1 || !history.Goal.Reachable() {
		return ""
	}
	share := plot.Percent(ch.share(history.Readings[len(history.Readings)-1]))
	if ch.shares {
		return share
	}
	return share + " arrived"
}

// earlyEnd is the reading by which all of a run's particles have stopped for good, if that is before its last step.
func (ch chart) earlyEnd(run int) (_ study.Reading, early bool) {
	history := ch.histories[run]
	if history.Progress() < 1 {
		return study.Reading{}, false
	}
	readings := untilRest(history.Readings)
	end := readings[len(readings)-1]
	return end, end.Step < history.Last() && end.Diverged < history.Block.N
}

// untilRest drops the readings after the last particle has come to rest.
func untilRest(readings []study.Reading) []study.Reading {
	for len(readings) > 2 && readings[len(readings)-1].Moving == 0 && readings[len(readings)-2].Moving == 0 {
		readings = readings[:len(readings)-1]
	}
	return readings
}

// extent is how far a run goes along the horizontal axis: as planned, until that is known.
func (ch chart) extent(run int) float64 {
	history, r := ch.histories[run], ch.Plan.Runs[run]
	if readings := untilRest(history.Readings); history.Progress() == 1 {
		return ch.along(readings[len(readings)-1])
	}
	return ch.along(study.Planned(r, r.Steps()))
}

func (ch chart) graph() graph {
	v := ch.Plan.View
	g := graph{x: plot.Axis{Hi: 1, Label: ch.alongName()}, y: plot.Axis{Log: v.Log, Label: "f − f*"}}
	if ch.lacksMinimum() {
		g.y = plot.Axis{Label: "f"}
	}
	shortest := math.Inf(1)
	var means, edges []float64
	for run, history := range ch.histories {
		readings := untilRest(history.Readings)
		g.x.Hi, shortest = max(g.x.Hi, ch.extent(run)), min(shortest, ch.extent(run))
		g.series = append(g.series, series{
			label: ch.Plan.Labels[run], result: ch.result(run), xs: each(readings, ch.along), ys: each(readings, ch.height),
			stroke: ch.Theme.RunStroke(run), end: ch.Theme.RunDot(run, 0.25*ch.size),
			read: func(i int) string { return ch.read(readings[i]) },
		})
		for _, r := range readings {
			means = append(means, ch.value(r.Mean))
			if ch.banded(run) {
				edges = append(edges, ch.value(r.Low), ch.value(r.High))
			}
		}
	}
	// On a linear axis, a run that spends far less than another would be a sliver.
	g.x.Log = v.Log && g.x.Hi > 10 && (ch.shares || g.x.Hi > 40*max(shortest, 10))
	if g.x.Log {
		g.x.Lo = 1
	} else if g.x.Hi < 12 {
		g.x.Ticks = wholeTicks(g.x.Hi)
	}
	if ch.shares {
		g.y = plot.Axis{Hi: 1.02, Format: plot.Percent}
		return g
	}
	// The bands may stretch the range only so far, and a run that blows up not without end.
	lo, hi := plot.Extent(g.y.Log, means)
	start := ch.histories[0].Readings[0]
	if g.y.Log {
		hi = min(hi, 1e6*max(start.High, lo))
		lo, hi = lo/30, hi*30
	} else {
		reach := 3 * max(math.Abs(ch.value(start.High)), math.Abs(ch.value(start.Low)), math.Abs(ch.histories[0].Goal.Value))
		lo, hi = -reach, reach
	}
	g.fitY(each(append(means, edges...), func(v float64) float64 {
		if g.y.Log && v <= 0 {
			return v
		}
		return max(lo, min(v, hi))
	}))
	return g
}

// wholeTicks count from 0, for an axis too short for round numbers to be whole.
func wholeTicks(last float64) (ticks []plot.Tick) {
	for i := range int(last) + 1 {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: plot.Count(i)})
	}
	return ticks
}

func (ch chart) read(r study.Reading) string {
	switch {
	case ch.shares:
		return plot.Percent(ch.height(r))
	case math.IsNaN(r.Mean):
		return "diverged"
	case r.Low == r.High:
		return num(ch.height(r))
	}
	return num(ch.height(r)) + " (" + plot.Number(ch.value(r.Low), 2) + " to " + plot.Number(ch.value(r.High), 2) + ")"
}

// banded reports whether a run's band is drawn: more than three would be mud.
func (ch chart) banded(run int) bool {
	return !ch.shares && (len(ch.histories) <= 3 || run == ch.Plan.View.Run)
}

func (ch chart) drawBands(a *plot.Axes) {
	for run, history := range ch.histories {
		if readings := untilRest(history.Readings); ch.banded(run) {
			low := each(readings, func(r study.Reading) float64 { return ch.value(r.Low) })
			high := each(readings, func(r study.Reading) float64 { return ch.value(r.High) })
			a.Band(ch, each(readings, ch.along), low, high, render.Fade(ch.Theme.Runs[run], 0.13))
		}
	}
}
