// Package sweepchart draws a sweep, as lines against its first axis or as heat maps of two: for mlsgd sweep, and as
// the sweep view.
package sweepchart

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mlsgd/core/scene"
	"mlsgd/core/sweep"
	"mlsgd/render"
	"mlsgd/render/plot"
)

// MaxPanels is the most panels that a chart can show legibly.
const MaxPanels = 36

// Size is the one that suits a chart.
func Size(g *sweep.Grid) (width, height float64) {
	n := Panels(g)
	if n == 1 {
		return 760, 460
	}
	across := columns(n)
	return float64(40 + 360*across), float64(90 + 290*((n+across-1)/across))
}

func columns(panels int) int {
	if panels <= 3 {
		return panels
	}
	return int(math.Ceil(math.Sqrt(float64(panels))))
}

// Draw draws a whole chart, with its paper and its title.
func Draw(c render.Canvas, area render.Rect, g *sweep.Grid, rows []sweep.Row) {
	t := render.ThemeNamed(g.Theme)
	c.Fill(area.Corners(), t.Paper)
	gap, m := 1.5*t.TextSize, measureOf(g, rows)
	area = plot.Heading(c, plot.Inset(area, gap, gap, gap, gap/2), t, cmp.Or(g.Title, "Sweep"), m.remark(rows))
	chart{c, t, g, m, rows, runNames(g, rows, nil)}.draw(area)
}

// chart is a sweep that is being drawn. It may have only some of its rows.
type chart struct {
	render.Canvas
	theme   *render.Theme
	grid    *sweep.Grid
	measure measure
	rows    []sweep.Row
	runs    []string // their names
}

// plotted is a panel that has been drawn.
type plotted struct {
	axes *plot.Axes
	// pointAt gives the place on each axis of the grid that is nearest to a pixel, and the pixels that it has.
	pointAt func(render.Point) (at []int, cell render.Rect)
}

func (c chart) draw(area render.Rect) []plotted {
	if c.grid.Heat {
		return c.heatMaps(area)
	}
	return c.lineCharts(area)
}

// numbersOf gives the number that leads each of an axis's values, or nil if one has none or they do not differ.
func numbersOf(a sweep.Axis) (numbers []float64) {
	for _, text := range a.Values {
		list, ok := scene.ParseList(text)
		if !ok || slices.Contains(numbers, list[0]) {
			return nil
		}
		numbers = append(numbers, list[0])
	}
	if len(numbers) < 2 {
		return nil
	}
	return numbers
}

// nameOf labels an axis.
func nameOf(a sweep.Axis) string {
	name := strings.Replace(a.Key, "sigma", "σ", 1)
	if run, key, ok := strings.Cut(strings.TrimPrefix(name, "run"), "."); ok {
		name = key + " of run " + run
	}
	if numbersOf(a) != nil && slices.ContainsFunc(a.Values, func(v string) bool { return strings.Contains(v, ",") }) {
		return "first " + name
	}
	return name
}

func theoryStroke(t *render.Theme, color render.Color) render.Stroke {
	return render.Stroke{Color: color, Width: 0.9 * t.LineWidth, Dash: []float64{3 * t.LineWidth, 2.5 * t.LineWidth}}
}

// theoryKeys explain the limit of stability, if there is one.
func (c chart) theoryKeys() []plot.Key {
	if !slices.ContainsFunc(c.rows, func(row sweep.Row) bool { return row.StableBelow > 0 }) {
		return nil
	}
	return []plot.Key{{Text: "limit of stability, in theory", Stroke: theoryStroke(c.theme, c.theme.Ink)}}
}
