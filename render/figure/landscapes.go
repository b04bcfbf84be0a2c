package figure

import (
	"math"

	"mlsgd/core/scene"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/terrain"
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

// drawLandscapes draws the panels in the arrangement that makes them largest, over a line of keys.
func drawLandscapes(c render.Canvas, area render.Rect, f *view.Frame) []view.Panel {
	t, panels := f.Theme, groups(f.Plan)
	keys := terrain.Keys(f)
	gap := 1.3 * t.TextSize
	foot := max(plot.LegendHeight(area.W, t, keys), plot.LineHeight(plot.Small(t))) + gap/3
	if foot > area.H/6 {
		foot, keys = 0, nil
	}

	var block render.Rect
	columns, largest := 1, math.Inf(-1)
	for n := 1; n <= len(panels); n++ {
		rows := (len(panels) + n - 1) / n
		cell := plot.Cells(plot.Inset(area, 0, 0, 0, foot), len(panels), n, gap)[0]
		w, h, size := terrain.Fit(f, cell.W, cell.H, len(panels[0]))
		if len(panels)%n != 0 {
			size *= 0.85 // a row is left short
		}
		if size > largest {
			columns, largest = n, size
			block.W, block.H = float64(n)*(w+gap)-gap, float64(rows)*(h+gap)-gap
		}
	}
	// Spare width goes partly between the columns.
	spread := min((area.W-block.W)/float64(columns+1), 2*gap)
	block.X, block.Y = area.X+(area.W-block.W-spread*float64(columns-1))/2, area.Y+(area.H-foot-block.H)/2

	var drawn []view.Panel
	for i, cell := range plot.Cells(block, len(panels), columns, gap) {
		cell.X += spread * float64(i%columns)
		if min(cell.W, cell.H) >= 5*t.TextSize {
			drawn = append(drawn, terrain.Draw(c, cell, f, panels[i])...)
		}
	}
	inset := max(area.W-plot.LegendWidth(t, keys)-1, 0) / 2
	plot.Legend(c, render.Rect{X: area.X + inset, Y: block.Bottom() + gap/3, W: area.W - inset, H: foot}, t, keys)
	return drawn
}

// landscapesHeight is the height at which the panels fill a width, in as many columns as stay legible.
func landscapesHeight(plan *scene.Plan, width float64) float64 {
	size, l := render.ThemeNamed(plan.View.Theme).TextSize, plan.Landscape()
	panels := groups(plan)
	columns := max(min(int(width/(23*size)), len(panels), 3), 1)
	if len(panels) == 4 && columns == 3 {
		columns = 2
	}
	rows := (len(panels) + columns - 1) / columns
	cell := (width - 2*margin(width)) / float64(columns)

	height := min(cell, 44*size)
	switch {
	case l.Data != nil && cell < 44*size:
		height = 1.6 * cell
	case l.Data != nil:
		height = min(cell/2, 40*size)
	case l.Dim == 1 || plan.View.Kind == "surface":
		height = min(0.62*cell+4*size, 40*size)
	}
	if runs := len(panels[0]); runs > 1 {
		height += 1.35 * size * float64(runs-1)
	}
	keys := 1.2 * size * math.Ceil(52*size/max(width, 20*size))
	return math.Round(float64(rows)*height + keys + 2*margin(width))
}
