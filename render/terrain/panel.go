package terrain

import (
	"fmt"
	"slices"

	"mlsgd/core/landscape"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// mostStretch is how far a map may be widened beyond its window, to fill a cell.
const mostStretch = 1.6

// Fit is the part of a cell that a panel of so many runs fills, and the size
// in pixels of its picture, by which to choose between layouts.
func Fit(f *view.Frame, width, height float64, runs int) (w, h, size float64) {
	cell := render.Rect{W: width, H: height}
	switch l := f.Plan.Landscape(); {
	case isSurface(f):
		return min(width, 1.9*height), min(height, 0.8*width+4*f.Theme.TextSize), min(width/1.25, height-captionHeight(f.Theme, width, runs))
	case l.Data != nil:
		first, _ := splitForData(cell, f.Theme)
		return width, min(height, 2.6*width), min(first.W/1.3, first.H)
	case l.Dim == 1:
		return width, min(height, 1.35*width), min(width/1.5, height-captionHeight(f.Theme, width, runs))
	}
	layout := groundOf(f, []int{0}).layOut(f, cell, runs)
	return layout.whole.W, layout.whole.H, layout.size
}

func isSurface(f *view.Frame) bool {
	return f.Plan.View.Kind == "surface" && f.Plan.Landscape().Dim > 1
}

// Draw draws one panel with its caption. It shows the given runs over the
// landscape of the focused one among them, and beside it any data.
func Draw(c render.Canvas, cell render.Rect, f *view.Frame, runs []int) []view.Panel {
	g, l := groundOf(f, runs), f.Plan.Landscape()
	caption := cell
	if size := f.Theme.TextSize; caption.W > 27*size {
		caption = plot.Inset(caption, 4*size, 0, size/2, 0) // in line with the plot, and clear of its neighbour's
	}
	caption.H = captionHeight(f.Theme, caption.W, len(runs))
	body := plot.Inset(cell, 0, caption.H, 0, 0)
	var data render.Rect
	if l.Data != nil {
		body, data = splitForData(body, f.Theme)
	}

	var panel view.Panel
	switch {
	case l.Dim == 1:
		panel = g.drawCurvePanel(c, body, f, runs)
	case isSurface(f):
		panel = g.drawSurfacePanel(c, body, f, runs)
	case l.Data != nil:
		panel = g.drawMapPanel(c, g.layOut(f, body, 0), f, runs)
	default:
		layout := g.layOut(f, cell, len(runs))
		caption, panel = layout.caption, g.drawMapPanel(c, layout, f, runs)
	}
	drawCaption(c, caption, f, runs, widthOf(f, g.Run))
	drawStops(c, panel.Rect, f, runs)
	if l.Dim > 2 {
		panel.Through = through(f)
	}
	if l.Data != nil {
		return []view.Panel{panel, drawData(c, data, panel.Rect, f, runs, g.Run)}
	}
	return []view.Panel{panel}
}

func groundOf(f *view.Frame, runs []int) Ground {
	run := runs[0]
	if slices.Contains(runs, f.Plan.View.Run) {
		run = f.Plan.View.Run
	}
	w, window := widthOf(f, run), f.Plan.View.Window
	if len(window) == 2 {
		// A little beyond the window, so that a particle on its edge is whole.
		window = landscape.Box{widened(window[0], 1.06), widened(window[1], 1.06)}
	}
	return Ground{Slot: fmt.Sprint("terrain/", runs[0]), Run: run, Window: window, Sigma: w.sigma, passing: w.passing}
}
