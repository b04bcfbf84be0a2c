package terrain

import (
	"math"

	"mlsgd/core/scene"
	"mlsgd/render"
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

// Panels is how many panels show a plan's runs.
func Panels(plan *scene.Plan) int { return len(groups(plan)) }

// lettered is how many panels the whole figure has, with so many runs in each of the landscape's.
func lettered(plan *scene.Plan, runs int) int {
	if plan.View.Beside {
		return len(plan.Runs)/runs + 1
	}
	return len(plan.Runs) / runs
}

// smallestText is how far type shrinks to leave room for pictures that would be smaller than smallestPicture letters.
const smallestText, smallestPicture = 12, 8

// Draw draws the runs on their landscape, with a legend.
func Draw(c render.Canvas, area render.Rect, f *view.Frame) []view.Panel {
	t := f.Theme
	foot := NewFoot(area, f, Keys(f))
	layout := Arrange(foot.Above, f, groups(f.Plan))
	if layout.Size < smallestPicture*t.TextSize && t.TextSize > smallestText {
		return Draw(c, area, f.WithTextSize(max(math.Floor(0.9*t.TextSize), smallestText)))
	}
	foot.Draw(c, layout.Bottom())
	return layout.Draw(c)
}
