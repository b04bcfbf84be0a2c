package terrain

import (
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// Foot is the legend under a figure's panels.
type Foot struct {
	Above render.Rect // the room that it leaves

	rect  render.Rect
	theme *render.Theme
	keys  []plot.Key
}

// NewFoot makes room in area for as many of the keys as fit. The last matter least.
func NewFoot(area render.Rect, f *view.Frame, keys []plot.Key) Foot {
	t, rect := f.Theme, area
	if f.Live && f.Plan.Landscape().Data != nil && area.W > 50*t.TextSize {
		rect = plot.Inset(rect, 6*t.TextSize, 0, 6*t.TextSize, 0) // the corner holds the button for a fit's table
	}
	for len(keys) > 0 && plot.LegendHeight(rect.W, t, keys) > min(3.6*t.TextSize, area.H/9) {
		keys = keys[:len(keys)-1]
	}
	rect.H = max(plot.LegendHeight(rect.W, t, keys), plot.LineHeight(plot.Small(t)))
	return Foot{plot.Inset(area, 0, 0, 0, rect.H+t.TextSize/2), rect, t, keys}
}

// Draw draws the legend under panels that end at some height.
func (f Foot) Draw(c render.Canvas, bottom float64) {
	f.rect.Y = bottom + f.theme.TextSize/2
	plot.CentredLegend(c, f.rect, f.theme, f.keys)
}
