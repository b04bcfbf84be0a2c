// Package figure draws a whole picture: the paper, the title and the chosen view.
package figure

import (
	"math"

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
		// Large type gives way sooner than the equations and notes would.
		return draw(c, area, withTextSize(f, max(math.Floor(area.H/leastLines), usualText)))
	}
	return drawLandscapes(c, area, f)
}

// A view with notes needs a height of leastLines text sizes, and shrinks its type for that as far as usualText.
const leastLines, usualText = 27, 13

// withTextSize is the frame with type and lines scaled down, if its type is larger than size.
func withTextSize(f *view.Frame, size float64) *view.Frame {
	if size >= f.Theme.TextSize {
		return f
	}
	frame, theme := *f, *f.Theme
	theme.TextSize, theme.LineWidth = size, theme.LineWidth*size/theme.TextSize
	frame.Theme = &theme
	return &frame
}

func margin(width float64) float64 { return max(8, min(width/70, 18)) }
