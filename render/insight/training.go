package insight

import (
	"math"
	"strconv"

	"mlsgd/core/dataset"
	"mlsgd/core/numeric"
	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// rowSet is the rows that are trained on, or those that are held out.
type rowSet struct {
	name string
	of   func(study.Reading) study.Scores
}

func (ch chart) rowSets() []rowSet {
	sets := []rowSet{{"train", func(r study.Reading) study.Scores { return r.Train }}}
	if ch.Plan.Landscape().Data.Test != nil {
		sets = append(sets, rowSet{"test", func(r study.Reading) study.Scores { return r.Test }})
	}
	return sets
}

// drawTraining draws each run's loss on the training and the test rows, beside a classifier's accuracy.
func (ch chart) drawTraining(area render.Rect, progress float64, err error) []view.Panel {
	data, title := ch.Plan.Landscape().Data, "Train and test"
	remark := "The swarm's mean, and a band from 10% to 90% of the loss."
	if data.Test == nil {
		title, remark = "Training", remark+" Hold out some rows to see a test curve."
	}
	for run, history := range ch.histories {
		if count := len(history.Readings); count > 0 && history.Readings[count-1].Diverged > 0 {
			share := plot.Percent(float64(history.Readings[count-1].Diverged) / float64(history.Block.N))
			remark += " " + ch.Plan.Labels[run] + " leaves out the " + share + " that diverge."
		}
	}
	area = ch.begin(area, title, remark+ch.limits(), progress)
	if err != nil || len(ch.histories[0].Readings) == 0 {
		return ch.waiting(area, err)
	}
	loss := func(s study.Scores) float64 { return s.Mean }
	losses := ch.trainingGraph(plot.Axis{Label: "loss", Log: ch.Plan.View.Log}, loss, num)
	var heights []float64
	ceiling := 100 * ch.histories[0].Readings[0].Train.High // so that a run that blows up leaves room for the others
	for run, history := range ch.histories {
		for _, r := range history.Readings {
			heights = append(heights, min(r.Train.Mean, ceiling))
			if data.Test != nil {
				heights = append(heights, min(r.Test.Mean, ceiling))
			}
			if ch.banded(run) {
				heights = append(heights, min(max(r.Train.Low, r.Train.Mean/30), ceiling))
			}
		}
	}
	losses.fitY(heights)
	losses.under = func(a *plot.Axes) {
		ch.drawLossBands(a)
		ch.drawMoment(a)
	}
	if !data.LossFunction.Classifies {
		ch.plot(area, losses)
		return nil
	}
	accuracy := func(s study.Scores) float64 { return s.Accuracy }
	accuracies := ch.trainingGraph(plot.Axis{Label: "accuracy", Format: plot.Percent}, accuracy, plot.Percent)
	accuracies.under, accuracies.y.Lo, accuracies.y.Hi = ch.drawMoment, 0.5, 1.01
	for _, line := range accuracies.series {
		lowest, _ := plot.Extent(false, line.ys, []float64{0.5, 1})
		accuracies.y.Lo = min(accuracies.y.Lo, lowest)
	}
	cells := ch.split(area, 2)
	ch.plot(cells[0], losses)
	ch.plot(cells[1], accuracies)
	return nil
}

// limits says where the measurement falls short of the whole swarm or the whole run.
func (ch chart) limits() (text string) {
	particles := ch.Plan.Runs[0].Particles
	fewest := particles
	for run, history := range ch.histories {
		if len(history.Readings) == 0 {
			continue
		}
		fewest = min(fewest, history.Block.N)
		if history.Last() < ch.Plan.Runs[run].Steps() {
			text += " " + ch.Plan.Labels[run] + " is followed for its first " + numeric.Plural(history.Last(), "step") + "."
		}
	}
	if fewest < particles {
		text += " Measured on as few as " + plot.Count(fewest) + " of the " + numeric.Plural(particles, "particle") + "."
	}
	return text
}

// trainingGraph has a line for each run and set of rows. The test rows' is dashed.
func (ch chart) trainingGraph(y plot.Axis, measure func(study.Scores) float64, format func(float64) string) graph {
	g := graph{x: plot.Axis{Hi: 1, Label: ch.alongName()}, y: y}
	for run, history := range ch.histories {
		g.x.Hi = max(g.x.Hi, ch.extent(run))
		readings := untilRest(history.Readings)
		for i, set := range ch.rowSets() {
			ys := each(readings, func(r study.Reading) float64 { return measure(set.of(r)) })
			line := series{
				label: set.name, xs: each(readings, ch.along), ys: ys, stroke: ch.line(ch.Theme.Runs[run], 1),
				end: ch.Theme.RunDot(run, 0.25*ch.size), read: func(i int) string { return format(ys[i]) },
			}
			if i > 0 {
				line.stroke = ch.dashed(ch.Theme.Runs[run], 1)
			}
			switch {
			case len(ch.rowSets()) == 1:
				line.label = ch.Plan.Labels[run]
			case len(ch.histories) > 1:
				line.label = ch.Plan.Labels[run] + ", " + set.name
			}
			g.series = append(g.series, line)
		}
	}
	return g
}

func (ch chart) drawLossBands(a *plot.Axes) {
	for run, history := range ch.histories {
		readings := untilRest(history.Readings)
		for _, set := range ch.rowSets() {
			low := each(readings, func(r study.Reading) float64 { return set.of(r).Low })
			high := each(readings, func(r study.Reading) float64 { return set.of(r).High })
			if ch.banded(run) {
				a.Band(ch, each(readings, ch.along), low, high, render.Fade(ch.Theme.Runs[run], 0.1))
			}
		}
	}
}

// drawMoment marks how far the focused run has come.
func (ch chart) drawMoment(a *plot.Axes) {
	run := ch.Plan.View.Run
	if r, known := ch.at(run, ch.step(run)); known && ch.Moment < ch.Plan.Length() {
		x := math.Min(a.X.At(ch.along(r)), a.Rect.Right())
		plot.Segment(ch, x, a.Rect.Y, x, a.Rect.Bottom(), ch.line(ch.Theme.Ink, 0.55))
	}
}

// trainingTable is the numbers behind drawTraining.
func (ch chart) trainingTable() [][]string {
	header, accuracy := []string{"run", "label", "step", "epoch", "evaluations"}, "_r2"
	if ch.Plan.Landscape().Data.LossFunction.Classifies {
		accuracy = "_accuracy"
	}
	for _, set := range ch.rowSets() {
		header = append(header, set.name+"_loss_mean", set.name+"_loss_10", set.name+"_loss_90", set.name+accuracy)
	}
	table := [][]string{append(header, "diverged")}
	for run, history := range ch.histories {
		for _, r := range history.Readings {
			numbers := []float64{r.Epochs, r.Evaluations}
			for _, set := range ch.rowSets() {
				s := set.of(r)
				numbers = append(numbers, s.Mean, s.Low, s.High, s.Accuracy)
			}
			row := []string{strconv.Itoa(run + 1), dataset.Inert(ch.Plan.Labels[run]), strconv.Itoa(r.Step)}
			table = append(table, append(append(row, each(numbers, dataset.Cell)...), strconv.Itoa(r.Diverged)))
		}
	}
	return table
}
