// Package learning draws what a swarm of fits has learnt: the data with one particle's decision boundary or curve,
// over the vote of all, beside small pictures of the kinds of fit in the swarm.
package learning

import (
	"fmt"
	"strconv"

	"mlsgd/core/jobs"
	"mlsgd/core/landscape"
	"mlsgd/core/numeric"
	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/terrain"
	"mlsgd/render/view"
)

// drawing is the view being drawn.
type drawing struct {
	*view.Frame
	data *landscape.Data
	form study.Form
	rows *study.DataPlot
}

// Draw draws a panel for each run, and a legend.
func Draw(c render.Canvas, area render.Rect, f *view.Frame) (panels []view.Panel) {
	t, data := f.Theme, f.Plan.Landscape().Data
	rows, _, err := jobs.Need[*study.DataPlot](f.Results, "learning/rows", study.DataPlotJob{})
	if err != nil {
		plot.Notice(c, area, t, err.Error())
		return nil
	}
	if rows == nil || rows.LandscapeKey != f.Plan.LandscapeKey {
		plot.Notice(c, area, t, "Measuring…")
		return nil
	}
	d := drawing{f, data, study.FormOf(data), rows}
	foot := terrain.NewFoot(area, f, d.keys())
	grid := arrange(foot.Above, f.Plan, t)
	if grid.Size < 3*t.TextSize {
		return nil
	}
	c = plot.Subscripts{Canvas: c}
	foot.Draw(c, grid.Bounds().Bottom())
	for run := range f.Plan.Runs {
		parts := divide(grid.Plot(run), f.Plan, t)
		caption := grid.Above(run)
		caption.X, caption.W = parts.plot.X, caption.Right()-parts.plot.X
		if err := d.drawPlot(c, parts.plot, run); err != nil {
			plot.Notice(c, parts.plot, t, err.Error())
		}
		terrain.Caption(c, caption, parts.plot, f, run)
		panels = append(panels, view.Panel{Run: run, Rect: parts.plot, Kind: view.Other})
		panels = append(panels, d.drawTiles(c, parts, run)...)
	}
	return panels
}

// drawPlot draws a run's large picture.
func (d drawing) drawPlot(c render.Canvas, rect render.Rect, run int) error {
	t := d.Theme
	a := d.axes(rect, true)
	inside := c.Clip(rect)
	if d.form == study.Boundary {
		a.DrawTicks(c)
	} else {
		a.Draw(c)
	}
	if err := d.drawSwarm(inside, a, run); err != nil {
		return err
	}
	side := 128
	if d.hurried() {
		side = 72
	}
	picked, err := d.predict(run, "picked", study.PredictJob{Side: side}, d.Plan.View.Particle)
	var prediction *study.Prediction
	if len(picked.Each) > 0 {
		prediction = &picked.Each[0]
	}
	d.drawFit(inside, a, prediction, 1)
	if prediction != nil {
		style := plot.Small(t)
		style.Color, style.Align = t.Ink, render.Right
		wordings := d.describe(prediction)
		if rect.H < 12*t.TextSize { // a long one would hide much of the picture
			wordings = wordings[len(wordings)-1:]
		}
		text := plot.Longest(style, rect.W-1.5*t.TextSize, wordings...)
		plot.Tag(c, rect.Inset(4), t, text, render.Point{X: rect.Right(), Y: rect.Bottom()}, style)
	}
	return err
}

// hurried reports whether the picture will soon be replaced.
func (d drawing) hurried() bool { return d.Live && (d.Playing || d.Moving) }

// drawSwarm draws what all the particles predict: their vote, or the curves of some.
func (d drawing) drawSwarm(c render.Canvas, a *plot.Axes, run int) error {
	switch d.form {
	case study.Boundary:
		defer d.drawBorder(c, a.Rect)
		vote, err := d.vote(run)
		if vote != nil && vote.Shares != nil && vote.LandscapeKey == d.Plan.LandscapeKey {
			c.Heat(a.Rect, d.heats(&vote.Cache, vote.Side, vote.Shares)[0])
		}
		return err
	case study.Curve:
		some, err := d.predict(run, "curves", study.PredictJob{Side: 64, Bare: true}, first(d.curveCount())...)
		for _, p := range some.Each {
			a.Line(c, p.X, p.Y, d.swarmStroke())
		}
		return err
	}
	return nil
}

// vote gives the best vote to hand, or nil. On screen and in play a quick one comes first, and the sharp one only
// at rest.
func (d drawing) vote(run int) (*study.Vote, error) {
	job := study.VoteJob{Axes: d.rows.Axes, Voters: study.Voters(d.Snapshot(run)), Quick: d.Live || d.Playing}
	if job.Voters == nil {
		return nil, nil
	}
	quick, fresh, err := jobs.Need[*study.Vote](d.Results, fmt.Sprint("learning/vote", run), job)
	if !d.Live || !fresh || err != nil || d.hurried() {
		return quick, err
	}
	job.Quick = false
	sharp, fresh, err := jobs.Need[*study.Vote](d.Results, fmt.Sprint("learning/sharp", run), job)
	if !fresh {
		return quick, nil
	}
	return sharp, err
}

func (d drawing) curveCount() int { return min(d.Plan.Runs[0].Particles, 40) }

// first is the numbers of the first particles. Starts are independent, so they are a fair sample.
func first(count int) (particles []int) {
	for particle := range count {
		particles = append(particles, particle)
	}
	return particles
}

// predict declares the need for some particles' predictions, and gives those to hand. It leaves out the diverged.
func (d drawing) predict(run int, slot string, job study.PredictJob, particles ...int) (*study.Predictions, error) {
	job.Axes = d.rows.Axes
	for _, particle := range particles {
		if b, i := d.Snapshot(run).Locate(particle); b != nil && numeric.Finite(b.F[i]) {
			job.Particles, job.Thetas = append(job.Particles, particle), append(job.Thetas, b.Position(i))
		}
	}
	if job.Thetas == nil {
		return &study.Predictions{}, nil
	}
	result, _, err := jobs.Need[*study.Predictions](d.Results, fmt.Sprint("learning/", slot, run), job)
	if result == nil || result.LandscapeKey != d.Plan.LandscapeKey {
		return &study.Predictions{}, err
	}
	return result, err
}

// axes puts the plot's window on a rectangle.
func (d drawing) axes(rect render.Rect, labelled bool) *plot.Axes {
	window, names := d.rows.Axes.Window, d.data.Table.Names
	x := plot.Axis{Lo: window[0].Lo, Hi: window[0].Hi, Hidden: !labelled}
	y := plot.Axis{Lo: window[1].Lo, Hi: window[1].Hi, Hidden: !labelled, Label: names[d.data.Target]}
	switch plane := d.rows.Axes.Plane; {
	case plane != nil:
		x.Label = "first principal direction, " + plot.Percent(plane.Shares[0])
		y.Label = "second, " + plot.Percent(plane.Shares[1])
	case d.form == study.Boundary:
		x.Label, y.Label = plot.Variable(names[d.data.Features[0]]), plot.Variable(names[d.data.Features[1]])
	case d.form == study.Parity:
		x.Label = "predicted " + y.Label
	case d.data.LossFunction.Classifies:
		x.Label, y.Label = names[d.data.Features[0]], "probability of "+d.data.Classes[1]
	default:
		x.Label = names[d.data.Features[0]]
	}
	return plot.AxesAt(rect, d.Theme, x, y)
}

// noun is what a particle is called.
func (d drawing) noun() string {
	if d.data.Network != nil {
		return "network"
	}
	return "fit"
}

// describe says how a particle does, in several wordings of which the longest is first.
func (d drawing) describe(p *study.Prediction) []string {
	name, score := d.noun()+" "+strconv.Itoa(p.Particle)+": ", d.accuracy(p.Train)
	if d.data.LossFunction.Classifies {
		score += " right"
	}
	if d.data.Test == nil {
		return []string{name + score + ", loss " + plot.Number(p.Train.Loss, 2), name + score, score}
	}
	both := "train " + d.accuracy(p.Train) + ", test " + d.accuracy(p.Test)
	return []string{name + score + ", and " + d.accuracy(p.Test) + " on the test rows", name + both, both, score}
}

func (d drawing) accuracy(s study.Score) string {
	if d.data.LossFunction.Classifies {
		return plot.Percent(s.Accuracy)
	}
	return "R² " + plot.Number(s.Accuracy, 3)
}

// keys explain the marks, the most needed first.
func (d drawing) keys() (keys []plot.Key) {
	t, picked := d.Theme, d.noun()+" "+strconv.Itoa(d.Plan.View.Particle)
	radius, particles := 0.27*t.TextSize, d.Plan.Runs[0].Particles
	if d.data.LossFunction.Classifies {
		for class, name := range d.data.Classes {
			text := d.data.Table.Names[d.data.Target] + " = " + name
			keys = append(keys, plot.Key{Text: text, Dot: d.rowDot(class, false, radius)})
		}
	}
	if d.rows.Axes.Plane != nil {
		text := fmt.Sprintf("%d features, projected: a row may cross the line and be right", len(d.data.Features))
		keys = append(keys, plot.Key{Text: text})
	}
	switch d.form {
	case study.Boundary:
		shade := render.Dot{Shape: render.Square, Radius: 0.42 * t.TextSize, Fill: shadeOf(t, 1)}
		voters := "vote of " + numeric.Plural(study.VoterCount(particles, d.Plan.Landscape().Dim), d.noun())
		keys = append(keys, plot.Key{Text: "boundary of " + picked, Stroke: d.fitStroke(1)},
			plot.Key{Text: voters + ": pale where they differ", Dot: shade},
			plot.Key{Text: "misclassified", Dot: d.wrongDot(radius)})
	case study.Curve:
		some := plot.Count(d.curveCount()) + " of " + numeric.Plural(particles, d.noun())
		keys = append(keys, plot.Key{Text: picked, Stroke: d.fitStroke(1)},
			plot.Key{Text: some, Stroke: d.swarmStroke()})
	}
	total := d.data.Count
	if d.data.Test != nil {
		total += d.data.Test.Count
		dot := render.Dot{Radius: radius, Fill: t.Paper, Edge: t.Ink}
		keys = append(keys, plot.Key{Text: "hollow: held out to test on", Dot: dot})
	}
	if stated := terrain.Arrival(d.Frame); stated != "" {
		keys = append(keys, plot.Key{Text: "arrived: " + stated})
	}
	if shown := len(d.rows.Target); shown < total {
		keys = append(keys, plot.Key{Text: plot.Count(shown) + " of " + plot.Count(total) + " rows shown"})
	}
	return keys
}
