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

// arrangement is a grid of panels over a line of keys.
type arrangement struct {
	block     render.Rect // of the panels; only its size is set
	columns   int
	gap, foot float64
	size      float64 // of each picture
}

// arrange picks the grid that makes the pictures largest.
func arrange(area render.Rect, f *view.Frame, panels [][]int) arrangement {
	t := f.Theme
	best := arrangement{gap: 1.3 * t.TextSize, size: math.Inf(-1)}
	best.foot = max(plot.LegendHeight(area.W, t, terrain.Keys(f)), plot.LineHeight(plot.Small(t))) + best.gap/3
	if best.foot > area.H/6 {
		best.foot = 0
	}
	for columns := 1; columns <= len(panels); columns++ {
		rows := (len(panels) + columns - 1) / columns
		cell := plot.Cells(plot.Inset(area, 0, 0, 0, best.foot), len(panels), columns, best.gap)[0]
		w, h, size := terrain.Fit(f, cell.W, cell.H, len(panels[0]))
		if len(panels)%columns != 0 {
			size *= 0.85 // a row is left short
		}
		if size > best.size {
			best.columns, best.size = columns, size
			best.block.W, best.block.H = float64(columns)*(w+best.gap)-best.gap, float64(rows)*(h+best.gap)-best.gap
		}
	}
	return best
}

// smallestText is how far type shrinks to leave room for small pictures.
const smallestText = 12

func drawLandscapes(c render.Canvas, area render.Rect, f *view.Frame) []view.Panel {
	panels := groups(f.Plan)
	grid := arrange(area, f, panels)
	for grid.size < 13*f.Theme.TextSize && f.Theme.TextSize > smallestText {
		frame, theme := *f, *f.Theme
		theme.TextSize = max(math.Floor(0.86*theme.TextSize), smallestText)
		theme.LineWidth *= theme.TextSize / f.Theme.TextSize
		frame.Theme, f = &theme, &frame
		grid = arrange(area, f, panels)
	}

	// Spare width goes partly between the columns.
	block, spread := grid.block, min((area.W-grid.block.W)/float64(grid.columns+1), 2*grid.gap)
	block.X, block.Y = area.X+(area.W-block.W-spread*float64(grid.columns-1))/2, area.Y+(area.H-grid.foot-block.H)/2
	var drawn []view.Panel
	for i, cell := range plot.Cells(block, len(panels), grid.columns, grid.gap) {
		cell.X += spread * float64(i%grid.columns)
		if min(cell.W, cell.H) >= 7*f.Theme.TextSize {
			drawn = append(drawn, terrain.Draw(c, cell, f, panels[i])...)
		}
	}
	plot.CentredLegend(c, render.Rect{X: area.X, Y: block.Bottom() + grid.gap/3, W: area.W, H: grid.foot}, f.Theme, terrain.Keys(f))
	return drawn
}

// landscapesHeight is the height at which the panels fill a width, in as many columns as stay legible.
func landscapesHeight(plan *scene.Plan, width float64) float64 {
	size, l := render.ThemeNamed(plan.View.Theme).TextSize, plan.Landscape()
	panels := groups(plan)
	columns := max(min(int(width/(23*size)), len(panels), 3), 1)
	switch { // so that no row is left short
	case len(panels) == 4 && columns == 3:
		columns = 2
	case len(panels) == 3 && columns == 2 && width >= 54*size:
		columns = 3
	case len(panels) == 3 && columns == 2:
		columns = 1
	}
	rows := (len(panels) + columns - 1) / columns
	cell := (width - 2*margin(width)) / float64(columns)

	height, narrow := cell, cell < 44*size
	switch {
	case l.Data != nil && narrow:
		height = 1.5 * cell
	case l.Data != nil && columns == 1:
		height = cell / 2
	case l.Data != nil:
	case l.Dim == 1 && rows == 1 && columns > 1:
		height = max(0.56*cell+5*size, 29*size)
	case l.Dim == 1:
		height = 0.56*cell + 5*size
	case columns == 1 && len(panels) > 1 && plan.View.Kind != "surface":
		height = 0.78 * cell // so that a phone shows two at once
	}
	height = min(height, 56*size)
	if runs := len(panels[0]); runs > 1 {
		height += 1.35 * size * float64(runs-1)
	}
	keys := 1.2 * size * math.Ceil(52*size/max(width, 20*size))
	return math.Round(float64(rows)*height + keys + 2*margin(width))
}
