package terrain

import (
	"fmt"
	"slices"

	"mlsgd/core/jobs"
	"mlsgd/core/landscape"
	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// Layout is where the panels of a figure go. Each shows some runs over the landscape of the
// focused one among them, under a caption and beside any data.
type Layout struct {
	maps   // without a colour bar, unless the panels are maps alone
	area   render.Rect
	frame  *view.Frame
	panels [][]int
}

// Arrange lays out in area a panel for each group of runs.
func Arrange(area render.Rect, f *view.Frame, panels [][]int) *Layout {
	t, layout := f.Theme, &Layout{area: area, frame: f, panels: panels}
	m := plot.Multiples{Count: len(panels), Gap: 1.4 * t.TextSize, Caption: func(width float64) float64 {
		return captionHeight(t, layout.captionOver(render.Rect{W: width}).W, len(panels[0]))
	}}
	switch l := f.Plan.Landscape(); {
	case showsDataBeside(f.Plan):
		m.Fit = func(w, h float64) (_, _, size float64) {
			landscapeRect, _ := splitForData(render.Rect{W: w, H: h}, t)
			return w, min(h, 2.4*w), min(landscapeRect.W/1.3, landscapeRect.H)
		}
	case l.Dim == 1:
		m.Fit = func(w, h float64) (_, _, size float64) { return w, min(h, 1.4*w), min(w/1.5, h) }
	case isSurface(f):
		m.Fit = func(w, h float64) (_, _, size float64) { return min(w, 1.8*h), min(h, 1.3*w), min(w/1.1, h) }
	default:
		layout.maps = backgroundOf(f, panels[0]).arrangeMaps(area, f, m, mostStretch)
		return layout
	}
	layout.Grid = m.Arrange(area)
	layout.bottom = layout.Bounds().Bottom()
	return layout
}

// Bottom is where the panels end.
func (l *Layout) Bottom() float64 { return l.bottom }

// captionOver is the place of a caption, given the room above its panel.
func (l *Layout) captionOver(room render.Rect) render.Rect {
	size := l.frame.Theme.TextSize
	if len(l.panels[0]) > 1 { // a list of runs may be wider than its picture
		spare := max(min(l.area.W-5*size, 2*overlayColumn*size)-room.W, 0)
		room.X, room.W = max(room.X-spare/2, l.area.X), room.W+spare
	} else if !isPlainMap(l.frame) && room.W > 27*size {
		room = plot.Inset(room, 4*size, 0, size/2, 0) // in line with the plot, and clear of its neighbour's
	}
	return room
}

// Draw draws the panels.
func (l *Layout) Draw(c render.Canvas) (drawn []view.Panel) {
	c, f := plot.Subscripts{Canvas: c}, l.frame
	if first := l.Plot(0); min(first.W, first.H) < 3*f.Theme.TextSize {
		return nil
	}
	var scale *field // whose colours the bar shows
	for i := range l.panels {
		var field *field
		drawn, field = l.drawPanel(c, i, drawn)
		if field != nil && (scale == nil || scale.Apart) {
			scale = field
		}
	}
	l.drawBar(c, f, scale)
	for _, panel := range drawn { // last, as a readout may lie over the next panel
		if panel.Window != nil {
			i := slices.IndexFunc(l.panels, func(runs []int) bool { return slices.Contains(runs, panel.Run) })
			backgroundOf(f, l.panels[i]).drawReadout(c, l.area, f, panel)
		}
	}
	return drawn
}

// drawPanel draws the i-th panel and adds its plots to drawn. It returns its field if that needs the common colour bar.
func (l *Layout) drawPanel(c render.Canvas, i int, drawn []view.Panel) (_ []view.Panel, shown *field) {
	f, runs := l.frame, l.panels[i]
	g, hasData := backgroundOf(f, runs), showsDataBeside(f.Plan)
	g.compared = len(l.panels) > 1 && len(g.Window) == 2
	body, data := l.Plot(i), render.Rect{}
	if hasData {
		body, data = splitForData(body, f.Theme)
	}
	var panel view.Panel
	switch {
	case isPlainMap(f):
		panel, shown = g.drawMapPanel(c, &l.maps, i, f, runs, i == 0 || len(l.panels) == 2)
	case len(g.Window) == 1:
		panel = g.drawCurvePanel(c, body, f, runs)
	case isSurface(f):
		panel = g.drawSurfacePanel(c, body, f, runs)
	default: // a map beside data has a bar of its own
		alone := g.arrangeMaps(body, f, plot.Multiples{Count: 1, Caption: func(float64) float64 { return 0 }}, 3*mostStretch)
		var field *field
		panel, field = g.drawMapPanel(c, &alone, 0, f, runs, false)
		alone.drawBar(c, f, field)
	}
	drawCaption(c, l.captionOver(l.Above(i)), panel.Rect, f, i, runs, widthOf(f, g.Run))
	if panel.Kind != view.Surface {
		panel.Window = windowOf(f)
	}
	if f.Plan.Landscape().Dim > 2 {
		panel.Through = through(f)
	}
	drawn = append(drawn, panel)
	if hasData {
		drawn = append(drawn, drawData(c, data, panel.Rect, f, runs, g.Run))
	}
	return drawn, shown
}

func isSurface(f *view.Frame) bool {
	return f.Plan.View.Kind == "surface" && f.Plan.Landscape().Dim > 1
}

func isPlainMap(f *view.Frame) bool {
	return f.Plan.Landscape().Dim > 1 && !showsDataBeside(f.Plan) && !isSurface(f)
}

// windowOf is the part of the landscape to show: the scene's window, or one that frames its only path.
func windowOf(f *view.Frame) landscape.Box {
	v := f.Plan.View
	if !v.Framed {
		return v.Window
	}
	framing, _, _ := jobs.Need[*study.Framing](f.Results, "terrain/framing", study.FramingJob{Slice: v.Slice})
	if framing == nil || framing.Window == nil || framing.Job.Slice != v.Slice {
		return v.Window
	}
	return framing.Window
}

func backgroundOf(f *view.Frame, runs []int) Background {
	run := runs[0]
	if slices.Contains(runs, f.Plan.View.Run) {
		run = f.Plan.View.Run
	}
	w, window := widthOf(f, run), windowOf(f)
	if len(window) == 2 {
		// A little beyond the window, so that a particle on its edge is whole.
		window = landscape.Box{widened(window[0], 1.06), widened(window[1], 1.06)}
	}
	return Background{Slot: fmt.Sprint("terrain/", runs[0]), Run: run, Window: window, Sigma: w.sigma, passing: w.passing}
}
