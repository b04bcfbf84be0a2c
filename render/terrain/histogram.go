package terrain

import (
	"cmp"
	"math"
	"slices"

	"mlsgd/core/swarm"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// drawHistogram shows where the particles of each run are, with the x axis below rect.
func drawHistogram(c render.Canvas, rect render.Rect, f *view.Frame, runs []int, g Background, goal swarm.Goal) {
	if rect.Empty() {
		return
	}
	t, window := f.Theme, g.Window[0]
	// Bins are centred on multiples of a width, so that they keep still under a pan and are symmetric about 0.
	// It is not quite round, or an edge would cut in two the pile at a minimum such as 1.5.
	width := 1.03 * plot.RoundStep((window.Hi-window.Lo)*3/rect.W)
	first := math.Round(window.Lo/width) - 0.5
	bins := int((window.Hi-window.Lo)/width) + 2
	shares, tallest := make([][]float64, len(runs)), 0.0
	for i, run := range runs {
		shares[i] = binShares(f, run, first*width, width, bins)
		tallest = max(tallest, slices.Max(shares[i]))
	}

	top := 1.0
	for _, round := range []float64{0.5, 0.25, 0.1} {
		if tallest <= round {
			top = round
		}
	}
	label := plot.Longest(plot.Small(t), rect.H, "share of particles", "share", "")
	a := plot.AxesAt(rect, t,
		plot.Axis{Lo: window.Lo, Hi: window.Hi, Label: plot.Variable(f.Plan.Landscape().Axes[0])},
		plot.Axis{Label: label, Hi: top * (1 + min(t.TextSize/2/rect.H, 0.3)),
			Ticks: []plot.Tick{{Label: "0"}, {Value: top, Label: plot.Percent(top)}}})
	shadeArrival(c, a, goal)
	a.Draw(c)
	// Where runs share a bin, the shorter bars stand in front of the taller.
	order := make([]int, len(runs))
	for bin := range bins {
		for i := range order {
			order[i] = i
		}
		slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(shares[j][bin], shares[i][bin]) })
		left, span := a.X.At((first+float64(bin))*width), a.X.Pixels(width)
		for _, i := range order {
			height := max(a.Y.Pixels(shares[i][bin]), 1)
			bar := render.Rect{X: left + 0.08*span, Y: rect.Bottom() - height, W: 0.84 * span, H: height}
			bar = bar.Intersect(rect)
			if shares[i][bin] > 0 && !bar.Empty() {
				c.Fill(bar.Corners(), t.Runs[runs[i]])
			}
		}
	}
}

// binShares is the share of a swarm in each bin. Diverged particles are in none.
func binShares(f *view.Frame, run int, lo, width float64, bins int) []float64 {
	shares := make([]float64, bins)
	each, perUnit := 1/float64(shownCount(f)), 1/width
	for b, n := range shown(f, run) {
		for i, x := range b.X[:n] {
			if at := (x - lo) * perUnit; at >= 0 && at < float64(bins) && !diverged(b, i) {
				shares[int(at)] += each
			}
		}
	}
	return shares
}
