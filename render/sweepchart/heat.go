package sweepchart

import (
	"math"
	"slices"

	"mlsgd/core/sweep"
	"mlsgd/render"
	"mlsgd/render/plot"
)

// In text sizes.
const (
	leastMapWidth = 22 // of a legible heat map with its labels
	barLength     = 24
)

func mapsAcross(count int, width, textSize float64) int {
	return max(min(columns(count), int(width/(leastMapWidth*textSize))), 1)
}

// heatMaps draws one for each run, under a shared scale of colours.
func (c chart) heatMaps(area render.Rect) (drawn []plotted) {
	t, gap := c.theme, 1.5*c.theme.TextSize
	keys, top := append(c.colorKeys(), c.theoryKeys()...), area
	area = c.colorBar(area)
	if top.W > (barLength+32)*t.TextSize {
		plot.Legend(c, plot.Inset(top, (barLength+4)*t.TextSize, 0, 0, 0), t, keys)
	} else {
		area = plot.Legend(c, area, t, keys)
	}
	across := mapsAcross(c.grid.Runs, area.W, t.TextSize)
	for run, cell := range plot.Cells(plot.Inset(area, 0, gap/3, 0, 0), c.grid.Runs, across, gap) {
		if c.grid.Runs > 1 {
			cell = plot.Paragraph(c, cell, plot.Lettered(t, run, c.grid.Runs, c.runs[run]), plot.Body(t))
		}
		drawn = append(drawn, c.heatMap(cell, run))
	}
	return drawn
}

// colorOf grows from nearly the paper's for the worst to the theme's accent, and beyond, for the best.
func colorOf(t *render.Theme, merit float64) render.Color {
	const turn = 0.75
	if merit < turn {
		return render.Mix(t.Paper, t.Accent, 0.1+0.9*merit/turn)
	}
	return render.Mix(t.Accent, t.Ink, 0.55*(merit-turn)/(1-turn))
}

// state is a kind of cell that has no value.
type state struct {
	name  string
	color render.Color
}

// stateOf is the zero state for a row that has a value.
func (c chart) stateOf(row sweep.Row) state {
	t := c.theme
	switch {
	case row.Refused != "":
		return state{"cannot run", render.Mix(t.Paper, t.Muted, 0.6)}
	case hasDiverged(row):
		return state{"diverged", render.Mix(t.Paper, t.Warn, 0.28)}
	case math.IsNaN(c.measure.of(row).Median):
		return state{"not by the end", t.Grid}
	}
	return state{}
}

func (c chart) colorKeys() (keys []plot.Key) {
	seen := map[state]bool{{}: true}
	for _, row := range c.rows {
		if s := c.stateOf(row); !seen[s] {
			seen[s] = true
			dot := render.Dot{Shape: render.Square, Radius: 0.45 * c.theme.TextSize, Fill: s.color}
			keys = append(keys, plot.Key{Text: s.name, Dot: dot})
		}
	}
	return keys
}

// colorBar draws the scale at the top of area, and returns what is left below.
func (c chart) colorBar(area render.Rect) render.Rect {
	const bands = 48
	t, m := c.theme, c.measure
	bar := render.Rect{X: area.X + t.TextSize, Y: area.Y + t.TextSize/4, H: 0.7 * t.TextSize}
	bar.W = min(area.W-3*t.TextSize, barLength*t.TextSize)
	scale := plot.Scale{Lo: m.lo, Hi: m.hi, From: bar.X, To: bar.Right(), Log: m.log}
	var cells []render.Vertex
	for i := range bands {
		band := render.Rect{X: bar.X + bar.W*float64(i)/bands, Y: bar.Y, W: bar.W / bands, H: bar.H}
		cells = appendCell(cells, band, colorOf(t, m.merit(scale.Invert(band.Center().X))))
	}
	c.Mesh(cells)
	style := plot.Small(t)
	style.Align = render.Center
	for _, tick := range scale.Ticks(4.5 * t.TextSize) {
		if !m.log {
			tick.Label = m.format(tick.Value)
		}
		c.Text(tick.Label, render.Point{X: scale.At(tick.Value), Y: bar.Bottom() + 0.8*style.Size}, style)
	}
	return plot.Inset(area, 0, 2.6*t.TextSize, 0, 0)
}

// appendCell adds a rectangle to a mesh, in which neighbours leave no seam.
func appendCell(mesh []render.Vertex, r render.Rect, color render.Color) []render.Vertex {
	corners := r.Corners()
	for _, i := range [...]int{0, 1, 2, 0, 2, 3} {
		mesh = append(mesh, render.Vertex{X: float32(corners[i].X), Y: float32(corners[i].Y), Color: color})
	}
	return mesh
}

func (c chart) heatMap(area render.Rect, run int) plotted {
	t, across, up := c.theme, c.grid.Axes[0], c.grid.Axes[1]
	x, y := cellAxis(across, area.W/(5*t.TextSize)), cellAxis(up, area.H/(2.6*t.TextSize))
	a := plot.NewAxes(area, t, x, y)
	cellAt := func(at []int) render.Rect {
		left, top := a.X.At(float64(at[0])-0.5), a.Y.At(float64(at[1])+0.5)
		return render.Rect{X: left, Y: top, W: a.X.At(float64(at[0])+0.5) - left, H: a.Y.At(float64(at[1])-0.5) - top}
	}
	var cells []render.Vertex
	var limit []render.Point
	rates := numbersOf(across)
	for _, row := range c.rows {
		if row.Run != run {
			continue
		}
		color := c.stateOf(row).color
		if color == (render.Color{}) {
			color = colorOf(t, c.measure.merit(c.measure.of(row).Median))
		}
		cells = appendCell(cells, cellAt(row.At), color)
		if row.At[0] == 0 {
			limit = append(limit, a.Point(placeAmong(rates, row.StableBelow), float64(row.At[1])))
		}
	}
	c.Mesh(cells)
	c.Stroke(render.Closed(a.Rect.Corners()), render.Stroke{Color: t.Grid, Width: 1})
	plot.StrokeWithin(c, a.Rect, limit, theoryStroke(t, t.Ink))
	a.DrawTicks(c)
	return plotted{a, func(pixel render.Point) ([]int, render.Rect) {
		at := []int{nearestIndex(a.X.Invert(pixel.X), across), nearestIndex(a.Y.Invert(pixel.Y), up)}
		return at, cellAt(at)
	}}
}

func nearestIndex(place float64, a sweep.Axis) int {
	return min(max(int(math.Round(place)), 0), len(a.Values)-1)
}

// cellAxis gives each value a cell of the same size, and labels as many as there is room for.
func cellAxis(a sweep.Axis, room float64) plot.Axis {
	count, numbers := len(a.Values), numbersOf(a)
	axis := plot.Axis{Lo: -0.5, Hi: float64(count) - 0.5, Label: nameOf(a)}
	if count > 8 && numbers != nil && numbers[0] > 0 && slices.IsSorted(numbers) {
		// Few of a long geometric series are round.
		scale := plot.Scale{Lo: numbers[0], Hi: numbers[count-1], To: room, Log: true}
		for _, tick := range scale.Ticks(1) {
			axis.Ticks = append(axis.Ticks, plot.Tick{Value: placeAmong(numbers, tick.Value), Label: tick.Label})
		}
		return axis
	}
	for i := 0; i < count; i += int(math.Ceil(float64(count) / max(room, 1))) {
		tick := plot.Tick{Value: float64(i), Label: a.Values[i]}
		if numbers != nil {
			tick.Label = plot.Number(numbers[i], 3)
		}
		axis.Ticks = append(axis.Ticks, tick)
	}
	return axis
}

// placeAmong is where a positive number lies among the cells of others, or beyond them. It is NaN unless they rise.
func placeAmong(numbers []float64, v float64) float64 {
	if v <= 0 || len(numbers) < 2 || !slices.IsSorted(numbers) {
		return math.NaN()
	}
	i, _ := slices.BinarySearch(numbers, v)
	i = min(max(i, 1), len(numbers)-1)
	return float64(i-1) + math.Log(v/numbers[i-1])/math.Log(numbers[i]/numbers[i-1])
}
