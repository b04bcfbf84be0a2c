// Package figure draws a whole picture: the paper, the title and the chosen view.
package figure

import (
	"math"

	"mlsgd/core/scene"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
	"mlsgd/render/views"
)

// Draw draws the view that the frame's plan names.
func Draw(c render.Canvas, area render.Rect, f *view.Frame) []view.Panel {
	if area.Empty() {
		return nil
	}
	c.Fill(area.Corners(), f.Theme.Paper)
	c = c.Clip(area)
	area = area.Inset(view.Margin(area.W))
	// On screen the title is the page's or the window's to show.
	if title := f.Plan.Title; !f.Live && f.Plan.View.Titled && title != "" && area.H > 20*f.Theme.TextSize {
		style := plot.Title(f.Theme)
		style.Size, style.Align = 1.2*style.Size, render.Center
		twoLines := plot.Inset(area, 0, 0, 0, area.H-2.5*plot.LineHeight(style))
		area = plot.Inset(area, 0, plot.Paragraph(c, twoLines, title, style).Y-area.Y+0.6*f.Theme.TextSize, 0, 0)
	}
	if min(area.W, area.H) < 5*f.Theme.TextSize {
		return nil
	}
	chosen := views.Of(f.Plan)
	if isChart := chosen.Table != nil; isChart && f.Moment == 0 && f.Plan.Scene.AwaitsGuess() {
		// A chart shows the whole run at every moment, and with it the answer.
		plot.Notice(c, area, f.Theme, "Make your prediction to see the chart.")
		return nil
	}
	if chosen.HasNotes {
		// Large type gives way sooner than the equations and notes would.
		f = f.WithTextSize(max(math.Floor(area.H/leastLines), usualText))
	}
	return chosen.Draw(c, area, f)
}

// Height is the height that suits a figure of the given width. On a narrow screen its panels are stacked.
func Height(plan *scene.Plan, width float64) float64 { return views.Of(plan).Height(plan, width) }

// A view with notes needs a height of leastLines text sizes, and shrinks its type for that as far as usualText.
const leastLines, usualText = 27, 13
