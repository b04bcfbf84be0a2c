package terrain

import (
	"math"

	"mlsgd/core/scene"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// groups are the runs of each panel: one each, or all in one.
func groups(plan *scene.Plan) [][]int {
	var panels [][]int
	for run := range plan.Runs {
		if run == 0 || !plan.View.Overlay {
			panels = append(panels, nil)
		}
		panels[len(panels)-1] = append(panels[len(panels)-1], run)
	}
	return panels
}

// smallestText is how far type shrinks to leave room for pictures that would be smaller than smallestPicture letters.
const smallestText, smallestPicture = 12, 8

// Draw draws the runs on their landscape, with a legend.
func Draw(c render.Canvas, area render.Rect, f *view.Frame) []view.Panel {
	t := f.Theme
	keys := plot.KeysWithin(area.W, min(3.6*t.TextSize, area.H/9), t, Keys(f))
	gap := t.TextSize / 2
	foot := max(plot.LegendHeight(area.W, t, keys), plot.LineHeight(plot.Small(t)))
	layout := Arrange(plot.Inset(area, 0, 0, 0, foot+gap), f, groups(f.Plan))
	if layout.Size < smallestPicture*t.TextSize && t.TextSize > smallestText {
		return Draw(c, area, f.WithTextSize(max(math.Floor(0.9*t.TextSize), smallestText)))
	}
	plot.CentredLegend(c, render.Rect{X: area.X, Y: layout.Bottom() + gap, W: area.W, H: foot}, t, keys)
	return layout.Draw(c)
}
