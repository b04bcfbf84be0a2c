// Package figure draws a whole picture: the paper, the title and the chosen view.
package figure

import (
	"mlsgd/core/scene"
	"mlsgd/render"
	"mlsgd/render/view"
)

// Draw draws the view that the frame's plan names.
func Draw(c render.Canvas, area render.Rect, f *view.Frame) []view.Panel {
	c.Fill(area.Corners(), f.Theme.Paper)
	return nil
}

// Height is the height that suits a figure of the given width.
func Height(_ *scene.Plan, width float64) float64 { return width / 2 }
