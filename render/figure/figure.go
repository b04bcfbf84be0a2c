// Package figure draws a whole picture: the paper, the title and the chosen view.
package figure

import (
	"mlsgd/core/scene"
	"mlsgd/render"
	"mlsgd/render/insight"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// insights are the views other than the landscape's own, by their names in a scene.
var insights = map[string]view.Func{
	"step":         insight.Step,
	"continuation": insight.Continuation,
	"chart":        insight.Chart,
	"theory":       insight.Theory,
	"basins":       insight.Basins,
}

// Draw draws the view that the frame's plan names.
func Draw(c render.Canvas, area render.Rect, f *view.Frame) []view.Panel {
	if area.Empty() {
		return nil
	}
	c.Fill(area.Corners(), f.Theme.Paper)
	c = c.Clip(area)
	area = area.Inset(margin(area.W))
	// On screen the title is the page's or the window's to show.
	if title := f.Plan.Title; !f.Live && title != "" && area.H > 20*f.Theme.TextSize {
		style := plot.Title(f.Theme)
		style.Size, style.Align = 1.2*style.Size, render.Center
		twoLines := plot.Inset(area, 0, 0, 0, area.H-2.5*plot.LineHeight(style))
		area = plot.Inset(area, 0, plot.Paragraph(c, twoLines, title, style).Y-area.Y+0.6*f.Theme.TextSize, 0, 0)
	}
	if min(area.W, area.H) < 5*f.Theme.TextSize {
		return nil
	}
	if draw, ok := insights[f.Plan.View.Kind]; ok {
		return draw(c, area, f)
	}
	return drawLandscapes(c, area, f)
}

func margin(width float64) float64 { return max(8, min(width/70, 18)) }

// Height is the height that suits a figure of the given width. On a narrow screen its panels are stacked.
func Height(plan *scene.Plan, width float64) float64 {
	if _, ok := insights[plan.View.Kind]; ok {
		return insight.Height(plan, width)
	}
	return landscapesHeight(plan, width)
}
