// Package insight draws the views that show why a method works: one step taken apart, the
// continuation picture, charts, theorems beside measurements, and basins. What they show is
// measured by package study.
package insight

import (
	"mlsgd/core/scene"
	"mlsgd/core/study"
	"mlsgd/core/swarm"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// Widths, in units of the text size: below the first, pictures are stacked, and from the second,
// notes move from under them into the margin.
const stackedBelow, marginFrom = 46, 80

// drawing is a view being drawn.
type drawing struct {
	render.Canvas
	*view.Frame
	size      float64 // of text: the unit of every distance
	captioned *int    // pictures so far, to letter them
}

func newDrawing(c render.Canvas, f *view.Frame) drawing {
	return drawing{plot.Subscripts{Canvas: c}, f, f.Theme.TextSize, new(int)}
}

// begin writes a view's heading, with a bar while its measurement is under way, and returns the rest of area.
func (s drawing) begin(area render.Rect, title, remark string, progress float64) render.Rect {
	if area.H < 22*s.size {
		remark = ""
	}
	rest := plot.Heading(s, area, s.Theme, title, remark)
	if progress < 1 {
		bar := render.Rect{X: area.X, Y: rest.Y, W: area.W, H: 2}
		s.Fill(bar.Corners(), s.Theme.Grid)
		bar.W *= progress
		s.Fill(bar.Corners(), s.Theme.Accent)
	}
	return plot.Inset(rest, 0, s.size/2, 0, 0)
}

// instead writes a sentence where a picture would be.
func (s drawing) instead(area render.Rect, text string) []view.Panel {
	plot.Notice(s, area, s.Theme, text)
	return nil
}

// waiting says why there is nothing to draw yet, or at all.
func (s drawing) waiting(area render.Rect, err error) []view.Panel {
	if err != nil {
		return s.instead(area, "This cannot be measured: "+err.Error())
	}
	return s.instead(area, "Measuring…")
}

// caption names the next of a view's pictures, and returns the rest of area.
func (s drawing) caption(area render.Rect, wordings ...string) render.Rect {
	const several = 2
	index := *s.captioned
	*s.captioned++
	letter := func(name string) string { return plot.Lettered(s.Theme, index, several, name) }
	return s.subtitle(area, each(wordings, letter)...)
}

// subtitle writes the longest of some wordings that fits, and returns the rest of area.
func (s drawing) subtitle(area render.Rect, wordings ...string) render.Rect {
	style := plot.Body(s.Theme)
	return plot.Inset(plot.Paragraph(s, area, plot.Longest(style, area.W, wordings...), style), 0, s.size/3, 0, 0)
}

// split gives n pictures their places: side by side, or stacked where that leaves them larger.
func (s drawing) split(area render.Rect, n int) []render.Rect {
	if area.H > 1.05*area.W {
		return plot.Cells(area, n, 1, s.size)
	}
	cells := plot.Cells(area, n, n, 1.6*s.size)
	for i := range cells {
		cells[i].H = min(cells[i].H, 1.3*cells[i].W+4*s.size)
	}
	return cells
}

// smoother is the focused run if it smooths, or else the last that does, or else the focused one.
func smoother(plan *scene.Plan) int {
	run := plan.View.Run
	for i := len(plan.Runs) - 1; i >= 0 && study.Widest(plan.Runs[run]) == 0; i-- {
		if study.Widest(plan.Runs[i]) > 0 {
			run = i
		}
	}
	return run
}

// step is the step that a run has reached.
func (s drawing) step(run int) int { return s.Plan.StepOf(run, s.Moment) }

// layer is the layer that a run has reached, at the σ of the slider if that is set.
func (s drawing) layer(run int) swarm.Layer {
	r := s.Plan.Runs[run]
	index, _ := r.LayerAt(s.step(run))
	layer := r.Layers[index]
	if s.Plan.View.Smooth >= 0 {
		layer.Sigma = s.Plan.View.Smooth
	}
	return layer
}

// pointerIn returns the pointer if it is in rect.
func (s drawing) pointerIn(rect render.Rect) (render.Point, bool) {
	if s.Pointer == nil || !rect.Contains(*s.Pointer) {
		return render.Point{}, false
	}
	return *s.Pointer, true
}

// line is a solid stroke, with its width in units of the theme's.
func (s drawing) line(color render.Color, weight float64) render.Stroke {
	return render.Stroke{Color: color, Width: weight * s.Theme.LineWidth}
}

func (s drawing) dashed(color render.Color, weight float64) render.Stroke {
	stroke := s.line(color, weight)
	stroke.Dash = []float64{2.6 * s.Theme.LineWidth, 2.2 * s.Theme.LineWidth}
	return stroke
}

// dot is a mark, with its radius in units of the text size.
func (s drawing) dot(shape render.Shape, color render.Color, radius float64) render.Dot {
	return render.Dot{Shape: shape, Radius: radius * s.size, Fill: color, Edge: render.Fade(s.Theme.Paper, 0.9)}
}

// each applies f to every element.
func each[T, U any](all []T, f func(T) U) []U {
	results := make([]U, len(all))
	for i, v := range all {
		results[i] = f(v)
	}
	return results
}

func panel(run int, a *plot.Axes, kind view.PanelKind, through ...float64) view.Panel {
	return view.Panel{Run: run, Rect: a.Rect, X: a.X, Y: a.Y, Kind: kind, Through: through}
}
