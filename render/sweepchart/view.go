package sweepchart

import (
	"fmt"
	"slices"
	"strings"

	"mlsgd/core/numeric"
	"mlsgd/core/scene"
	"mlsgd/core/sweep"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// View draws the scene's sweep as far as it has been computed.
func View(c render.Canvas, area render.Rect, f *view.Frame) (panels []view.Panel) {
	t, g := f.Theme, sweep.OfView(f.Plan)
	if f.Plan.NeedsTuning {
		return nil
	}
	rows, progress, err := g.Follow(f.Results, f.Plan)
	if err != nil {
		plot.Notice(c, area, t, err.Error())
		return nil
	}
	m := measureOf(g, rows)
	area = plot.Heading(c, area, t, capitalized(m.remark(rows)), status(f, rows, progress))
	drawing := chart{c, t, g, m, rows, runNames(g, rows, f.Plan.Labels)}
	for run, p := range drawing.draw(area) {
		opens := func(pixel render.Point) (scene.Scene, error) {
			at, _ := p.pointAt(pixel)
			return g.SceneAt(at)
		}
		panels = append(panels, view.Panel{Run: run, Rect: p.axes.Rect, Kind: view.Scenes, SceneAt: opens})
		if f.Pointer != nil && p.axes.Rect.Contains(*f.Pointer) {
			defer drawing.readout(area, p, *f.Pointer) // over all the panels
		}
	}
	return panels
}

func capitalized(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

func status(f *view.Frame, rows []sweep.Row, progress float64) string {
	particles := 0
	for _, row := range rows {
		particles = max(particles, row.Particles)
	}
	each := numeric.Plural(particles, "particle") + " at each point"
	switch {
	case progress < 1:
		return fmt.Sprintf("%.0f%% done", 100*progress)
	case f.Live:
		return each + "; choose one to play it"
	}
	return each
}

// readout marks the point under the pointer, and gives its numbers.
func (c chart) readout(bounds render.Rect, p plotted, pointer render.Point) {
	t := c.theme
	at, cell := p.pointAt(pointer)
	c.Stroke(render.Closed(cell.Corners()), render.Stroke{Color: t.Paper, Width: 3})
	c.Stroke(render.Closed(cell.Corners()), render.Stroke{Color: t.Ink, Width: 1})
	lines := []plot.Label{{Text: c.grid.Name(at), Color: t.Ink}}
	for _, row := range c.rows {
		if slices.Equal(row.At, at) {
			text := c.measure.reading(row)
			if len(c.runs) > 1 {
				text = c.runs[row.Run] + ": " + text
			}
			lines = append(lines, plot.Label{Text: text, Color: t.RunStroke(row.Run).Color})
		}
	}
	plot.Readout(c, bounds, t, pointer, lines)
}

// Height is the view's, at a width.
func Height(plan *scene.Plan, width float64) float64 {
	const heading = 110
	textSize, panels := render.ThemeNamed(plan.View.Theme).TextSize, 1
	if len(plan.View.Sweep.Axes) > 1 {
		panels = len(plan.Runs)
	}
	across := mapsAcross(panels, width, textSize)
	return heading + float64((panels+across-1)/across)*min(max(0.8*width/float64(across), 280), 480)
}

// Table has the view's numbers, as mlsgd sweep writes them.
func Table(f *view.Frame) ([][]string, error) {
	g := sweep.OfView(f.Plan)
	rows, _, err := g.Follow(f.Results, f.Plan)
	return g.Table(rows), err
}
