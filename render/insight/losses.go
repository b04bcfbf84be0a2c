package insight

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"mlsgd/core/dataset"
	"mlsgd/core/numeric"
	"mlsgd/core/optim"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// histogram counts the losses of each run's particles at the frame's moment, in the same bins.
type histogram struct {
	axis    plot.Axis
	counts  [][]int
	medians []float64 // NaN where all have diverged
}

const bins = 48

func histogramOf(f *view.Frame) histogram {
	var losses [][]float64
	for run := range f.Plan.Runs {
		var values []float64
		for _, b := range f.Snapshot(run).Blocks {
			values = append(values, b.F...)
		}
		losses = append(losses, slices.DeleteFunc(values, func(v float64) bool { return !(math.Abs(v) < optim.Overflow) }))
	}
	h := histogram{axis: plot.Axis{Log: f.Plan.View.Log, Label: "training loss"}}
	lo, hi := plot.Extent(h.axis.Log, losses...)
	// Round ends keep the bins still for a while in play.
	if h.axis.Log {
		lo = max(lo, hi*1e-22)
		h.axis.Lo, h.axis.Hi = math.Pow(10, math.Floor(math.Log10(lo))), math.Pow(10, math.Floor(math.Log10(hi))+1)
	} else {
		h.axis.Hi = plot.RoundStep(hi)
	}
	for _, values := range losses {
		counts, median := make([]int, bins), math.NaN()
		for _, v := range values {
			counts[int(max(0, min(h.scale().At(max(v, h.axis.Lo)), bins-1)))]++
		}
		if len(values) > 0 {
			slices.Sort(values)
			median = stat.Quantile(0.5, stat.Empirical, values, nil)
		}
		h.counts, h.medians = append(h.counts, counts), append(h.medians, median)
	}
	return h
}

// scale maps a loss to its bin.
func (h histogram) scale() plot.Scale {
	return plot.Scale{Lo: h.axis.Lo, Hi: h.axis.Hi, To: bins, Log: h.axis.Log}
}

// drawLosses draws a histogram for each run, one above the other.
func drawLosses(c render.Canvas, area render.Rect, f *view.Frame) {
	s, title := newDrawing(c, f), "Final losses"
	if f.Moment < f.Plan.Length() {
		title = "Losses at step " + plot.Count(f.Moment)
	}
	area = s.begin(area, title, "Of "+numeric.Plural(f.Plan.Runs[0].Particles, "particle")+", on the training rows.", 1)
	if len(f.Snapshot(0).Blocks) == 0 {
		s.waiting(area, nil)
		return
	}
	h, tallest := histogramOf(f), 4
	for _, counts := range h.counts {
		tallest = max(tallest, slices.Max(counts))
	}
	y := plot.Axis{Hi: plot.RoundStep(float64(tallest)), Label: "particles"}
	left, _, right, bottom := plot.Margins(area, s.Theme, h.axis, y)
	for run, cell := range plot.Cells(plot.Inset(area, left, 0, right, bottom), len(h.counts), 1, s.size/2) {
		x, tally := h.axis, f.Snapshot(run).Tally
		if run < len(h.counts)-1 {
			x.Hidden, x.Label = true, ""
		}
		name := f.Plan.Labels[run] + " · " + plot.Percent(tally.Share()) + " arrived"
		if tally.Diverged > 0 {
			name += " · " + plot.Count(tally.Diverged) + " diverged"
		}
		a := plot.AxesAt(s.subtitle(cell, name+" · median "+num(h.medians[run]), name), s.Theme, x, y)
		if a.Rect.Empty() {
			return
		}
		a.Draw(s)
		width := a.Rect.W / bins
		for bin, count := range h.counts[run] {
			height := max(a.Y.Pixels(float64(count)), 1.5)
			bar := render.Rect{X: a.Rect.X + (float64(bin)+0.06)*width, Y: a.Rect.Bottom() - height, W: 0.88 * width, H: height}
			if count > 0 {
				s.Fill(bar.Corners(), s.Theme.Runs[run])
			}
		}
	}
}

// lossesTable is the numbers behind drawLosses.
func lossesTable(f *view.Frame) [][]string {
	h, table := histogramOf(f), [][]string{{"run", "label", "step", "loss_from", "loss_to", "particles"}}
	for run, counts := range h.counts {
		for bin, count := range counts {
			table = append(table, []string{
				strconv.Itoa(run + 1), dataset.Inert(f.Plan.Labels[run]), strconv.Itoa(f.Snapshot(run).Step),
				dataset.Cell(h.scale().Invert(float64(bin))), dataset.Cell(h.scale().Invert(float64(bin + 1))),
				strconv.Itoa(count),
			})
		}
	}
	return table
}
