package terrain

import (
	"math"

	"mlsgd/core/scene"
	"mlsgd/render"
	"mlsgd/render/view"
)

// Height is the height at which the panels fill a width, in as many columns as stay legible.
func Height(plan *scene.Plan, width float64) float64 {
	size, l := render.ThemeNamed(plan.View.Theme).TextSize, plan.Landscape()
	panels := groups(plan)
	columns := max(min(int(width/(23*size)), len(panels), 3), 1)
	withData := showsDataBeside(plan)
	plain := l.Dim > 1 && !withData
	maps, surfaces, wide := plain && plan.View.Kind != "surface", plain && plan.View.Kind == "surface", false
	if w := plan.View.Window; maps && !plan.View.Principal {
		wide = w[0].Hi-w[0].Lo > 1.5*(w[1].Hi-w[1].Lo)
	}
	switch { // so that no row is left short
	case len(panels) == 4 && surfaces && width >= 88*size:
		columns = 4
	case len(panels) == 4 && columns == 3, len(panels) >= 4 && columns == 1 && maps && !wide && width >= 27*size:
		columns = 2
	case len(panels) == 3 && columns == 2 && width >= 54*size:
		columns = 3
	case len(panels) == 3 && columns == 2:
		columns = 1
	}
	rows := (len(panels) + columns - 1) / columns
	cell := (width - 2*view.Margin(width)) / float64(columns)

	height, narrow := cell, cell < 44*size
	switch {
	case withData && narrow:
		height = 1.5 * cell
	case withData && columns == 1:
		height = cell / 2
	case withData:
	case plan.View.Principal:
		height = min(cell, 0.4*cell+18*size) + 2*size
	case l.Dim == 1 && rows == 1 && columns > 1:
		height = max(0.56*cell+5*size, 29*size)
	case l.Dim == 1:
		height = 0.56*cell + 5*size
	case columns == 4:
		height = 1.25*cell + 3*size
	case wide && len(panels) > 2:
		height = 0.4*cell + 4.5*size
	case columns == 1 && len(panels) > 1 && maps:
		height = 0.73 * cell // so that a phone shows two at once
	case cell < 19*size:
		height = cell + 6*size // captions take three lines
	}
	height = min(height, 56*size)
	if runs := len(panels[0]); runs > 1 {
		height += 1.35 * size * float64(runs-1)
	}
	keys := 1.2 * size * math.Ceil(52*size/max(width, 20*size))
	return math.Round(float64(rows)*height + keys + 2*view.Margin(width))
}
