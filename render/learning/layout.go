package learning

import (
	"math"

	"mlsgd/core/scene"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/terrain"
	"mlsgd/render/view"
)

// Lengths in units of the text size.
const (
	axisLeft, axisBelow = 3.9, 3.0 // for the ticks and labels
	tileGap, tileLabel  = 0.6, 1.7
	tileHeading         = 1.5
	smallestTile        = 4.4
)

// parts are the places of a run's pictures.
type parts struct {
	plot, heading render.Rect
	tiles         []render.Rect
	w, h          float64 // of all together
}

func hasTiles(plan *scene.Plan) bool {
	// A linear fit has one minimum, and so one kind.
	return !plan.Landscape().Data.Linear && plan.Runs[0].Particles > 1
}

func arrange(area render.Rect, plan *scene.Plan, t *render.Theme) plot.Grid {
	return plot.Multiples{
		Count: len(plan.Runs), Gap: 2 * t.TextSize,
		Caption: func(width float64) float64 { return terrain.CaptionHeight(t, width-axisLeft*t.TextSize) },
		Fit: func(w, h float64) (_, _, size float64) {
			p := divide(render.Rect{W: w, H: h}, plan, t)
			return p.w + 1e-6, p.h + 1e-6, p.worth()
		},
	}.Arrange(area)
}

// worth is the size of the plot, and more for tiles: they are worth some of its room.
func (p parts) worth() float64 {
	size := math.Sqrt(max(p.plot.W, 0) * max(p.plot.H, 0))
	if len(p.tiles) > 0 {
		size *= 1.4 + 0.02*float64(len(p.tiles))
	}
	return size
}

// divide finds the best places in the top left of some room.
func divide(room render.Rect, plan *scene.Plan, t *render.Theme) parts {
	best := withoutTiles(room, t.TextSize)
	if !hasTiles(plan) {
		return best
	}
	for _, p := range []parts{
		tilesBeside(room, t.TextSize, 3, 3), tilesBeside(room, t.TextSize, 2, 3), tilesBeside(room, t.TextSize, 2, 4),
		tilesBelow(room, t.TextSize, 4, 1), tilesBelow(room, t.TextSize, 5, 1), tilesBelow(room, t.TextSize, 4, 2),
	} {
		if p.tiles[0].W >= smallestTile*t.TextSize && p.worth() > best.worth() {
			best = p
		}
	}
	return best
}

// widest is how much wider than high a plot may be, to fill its room.
const widest = 1.3

func withoutTiles(room render.Rect, size float64) parts {
	rect := plot.Inset(room, axisLeft*size, 0, 0, axisBelow*size)
	rect.H = min(rect.H, rect.W)
	rect.W = min(rect.W, widest*rect.H)
	return parts{plot: rect, w: rect.W + axisLeft*size, h: rect.H + axisBelow*size}
}

// tilesBeside makes the tiles as high as the plot, with their heading above and their last labels beside its axis.
func tilesBeside(room render.Rect, size float64, columns, rows int) parts {
	across, down := float64(columns), float64(rows)
	spare := (tileHeading + (down-1)*tileLabel) * size // of the plot's height, that is not tiles
	gaps := (1.6 + (across-1)*tileGap) * size
	height := min(room.H-axisBelow*size, (room.W-axisLeft*size-gaps+spare*across/down)/(1+across/down))
	side := (height - spare) / down
	p := withoutTiles(render.Rect{X: room.X, Y: room.Y, W: room.W - gaps - across*side, H: height + axisBelow*size}, size)
	p.placeTiles(render.Point{X: p.plot.Right() + 1.6*size, Y: room.Y}, size, side, columns, rows)
	p.w = p.heading.Right() - room.X
	return p
}

// tilesBelow makes the tiles as wide as the plot with its axis.
func tilesBelow(room render.Rect, size float64, columns, rows int) parts {
	across, down := float64(columns), float64(rows)
	gaps, spare := (across-1)*tileGap*size, (tileHeading+down*tileLabel)*size
	// The height is that of a plot at its widest, its axis and the tiles: all linear in the width.
	fixed := axisBelow*size + spare - axisLeft*size/widest - gaps*down/across
	width := min(room.W, (room.H-fixed)/(1/widest+down/across))
	side := (width - gaps) / across
	p := withoutTiles(render.Rect{X: room.X, Y: room.Y, W: width, H: room.H - spare - down*side}, size)
	p.placeTiles(render.Point{X: room.X, Y: room.Y + p.h}, size, side, columns, rows)
	p.w, p.h = width, p.h+spare+down*side
	return p
}

func (p *parts) placeTiles(at render.Point, size, side float64, columns, rows int) {
	p.heading = render.Rect{X: at.X, Y: at.Y, W: float64(columns)*(side+tileGap*size) - tileGap*size, H: size}
	for i := range columns * rows {
		p.tiles = append(p.tiles, render.Rect{
			X: at.X + float64(i%columns)*(side+tileGap*size),
			Y: at.Y + tileHeading*size + float64(i/columns)*(side+tileLabel*size),
			W: side, H: side,
		})
	}
}

// Height is the height that suits the view at a width.
func Height(plan *scene.Plan, width float64) float64 {
	size, runs := render.ThemeNamed(plan.View.Theme).TextSize, len(plan.Runs)
	columns := max(min(int(width/(23*size)), runs, 3), 1)
	if runs == 4 && columns == 3 {
		columns = 2
	}
	cell := (width - 2*view.Margin(width)) / float64(columns)
	height := min(cell+3*size, 46*size)
	switch {
	case !hasTiles(plan):
	case cell > 52*size:
		height = min(cell/2+6*size, 50*size)
	case runs == 1:
		height = 1.35*cell + 6*size
	default:
		height = 1.1*cell + 6*size
	}
	keys := 1.4 * size * math.Ceil(75*size/max(width, 20*size))
	return math.Round(float64((runs+columns-1)/columns)*height + keys + 2*view.Margin(width))
}
