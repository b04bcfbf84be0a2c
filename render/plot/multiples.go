package plot

import (
	"math"

	"mlsgd/render"
)

// Multiples describes a set of plots with the same axes, each under a caption.
type Multiples struct {
	Count        int
	Gap          float64
	Left, Bottom float64                     // the room for a plot's ticks and labels
	Caption      func(width float64) float64 // the room above a plot of that width
	// Fit is the part of some room that a plot fills, and the size of its picture, by which to choose between grids.
	Fit func(width, height float64) (w, h, size float64)
}

// Grid is where Multiples go.
type Grid struct {
	Size    float64 // of each picture
	Caption float64 // the room above each plot

	first          render.Rect
	pitch          render.Point
	count, columns int
	shared         bool // only the left column and the bottom row label their axes
}

// Arrange centres in area the grid that makes the pictures largest.
func (m Multiples) Arrange(area render.Rect) Grid {
	var best Grid
	most := math.Inf(-1)
	for columns := 1; columns <= m.Count; columns++ {
		for _, shared := range []bool{false, true} {
			grid := m.grid(area, columns, shared)
			worth := grid.Size
			if m.Count%columns != 0 {
				worth *= 0.85 // a row is left short
			}
			if shared {
				worth *= 0.96 // a plot's own labels are worth a little room
			}
			if worth > most {
				best, most = grid, worth
			}
		}
	}
	return best
}

func (m Multiples) grid(area render.Rect, columns int, shared bool) Grid {
	g := Grid{count: m.Count, columns: columns, shared: shared}
	across, down := float64(columns), float64((m.Count+columns-1)/columns)
	gapX, gapY := m.Gap+m.Left, m.Gap/2+m.Bottom
	if shared || m.Bottom == 0 {
		gapY = 0.6 * m.Gap
	}
	if shared {
		gapX = m.Gap
	}
	area = Inset(area, m.Left, 0, 0, m.Bottom)
	w, h, tall := max((area.W+gapX)/across-gapX, 0), 0.0, (area.H+gapY)/down-gapY
	for range 2 { // the caption's height and the plot's width depend on each other
		g.Caption = m.Caption(w)
		w, h, g.Size = m.Fit(w, max(tall-g.Caption, 0))
	}
	gapX += max(min((area.W-across*(w+gapX)+gapX)/(across+1), 2*m.Gap), 0) // spare width goes partly between the columns
	g.pitch = render.Point{X: w + gapX, Y: g.Caption + h + gapY}
	g.first = render.Rect{
		X: area.Center().X - (across*g.pitch.X-gapX)/2, Y: area.Center().Y - (down*g.pitch.Y-gapY)/2 + g.Caption, W: w, H: h,
	}
	return g
}

// Plot is the rectangle of the i-th plot, in reading order.
func (g *Grid) Plot(i int) render.Rect {
	r := g.first
	r.X, r.Y = r.X+float64(i%g.columns)*g.pitch.X, r.Y+float64(i/g.columns)*g.pitch.Y
	return r
}

// Above is the rectangle of the i-th plot's caption.
func (g *Grid) Above(i int) render.Rect {
	r := g.Plot(i)
	r.Y, r.H = r.Y-g.Caption, g.Caption
	return r
}

// Bounds holds all the plots, without their captions and labels.
func (g *Grid) Bounds() render.Rect {
	r := g.first
	r.W, r.H = g.Plot(g.columns-1).Right()-r.X, g.Plot(g.count-1).Bottom()-r.Y
	return r
}

// Axes are those of the i-th plot, without the labels that a neighbour shows for it.
func (g *Grid) Axes(i int, theme *render.Theme, x, y Axis) *Axes {
	if g.shared && i+g.columns < g.count {
		x.Hidden, x.Label = true, ""
	}
	if g.shared && i%g.columns > 0 {
		y.Hidden, y.Label = true, ""
	}
	return AxesAt(g.Plot(i), theme, x, y)
}
