package sweepchart

import (
	"slices"
	"strconv"
	"strings"

	"mlsgd/core/sweep"
)

// A layout is panels that share a legend. A line of a panel has a row for each value of the first axis.
type (
	panel struct {
		title string
		lines map[int][]sweep.Row // by index into the legend
	}
	layout struct {
		panels []*panel
		legend []string
	}
)

// firstOfPanels is the first axis whose values make panels. Each run has a line, or with one run
// each value of the second axis.
func firstOfPanels(g *sweep.Grid) int {
	if g.Runs > 1 || len(g.Axes) == 1 {
		return 1
	}
	return 2
}

// Panels counts the panels of a sweep's chart.
func Panels(g *sweep.Grid) int {
	if g.Heat {
		return g.Runs
	}
	n := 1
	for _, a := range g.Axes[firstOfPanels(g):] {
		n *= len(a.Values)
	}
	return n
}

func (c chart) arrange() (l layout) {
	g := c.grid
	byRun := firstOfPanels(g) == 1
	if byRun {
		l.legend = c.runs
	} else {
		for i := range g.Axes[1].Values {
			l.legend = append(l.legend, setting(g.Axes[1], i))
		}
	}
	byTitle := map[string]*panel{}
	for _, row := range c.rows {
		var settings []string
		for i := firstOfPanels(g); i < len(g.Axes); i++ {
			settings = append(settings, setting(g.Axes[i], row.At[i]))
		}
		title := strings.Join(settings, " · ")
		if byTitle[title] == nil {
			byTitle[title] = &panel{title, map[int][]sweep.Row{}}
			l.panels = append(l.panels, byTitle[title])
		}
		line := row.Run
		if !byRun {
			line = row.At[1]
		}
		byTitle[title].lines[line] = append(byTitle[title].lines[line], row)
	}
	if l.panels == nil {
		l.panels = []*panel{{}} // its axes wait for the first row
	}
	return l
}

func setting(a sweep.Axis, i int) string { return a.Key + " = " + a.Values[i] }

// runNames uses a run's label where it is the same all over the grid, or else the part before the details that differ.
// labels, which may be nil, stand in until a run has a row.
func runNames(g *sweep.Grid, rows []sweep.Row, labels []string) []string {
	names, seen := make([]string, g.Runs), make([]bool, g.Runs)
	copy(names, labels)
	for _, row := range rows {
		method, _, _ := strings.Cut(row.Label, " (")
		switch name := &names[row.Run]; {
		case row.Refused != "" || *name == row.Label:
		case !seen[row.Run]:
			*name = row.Label
		case *name == method || strings.HasPrefix(*name, method+" ("):
			*name = method
		default:
			*name = "run " + strconv.Itoa(row.Run+1)
		}
		seen[row.Run] = seen[row.Run] || row.Refused == ""
	}
	distinct := slices.Clone(names)
	for run, name := range names {
		if slices.Contains(names[:run], name) || slices.Contains(names[run+1:], name) {
			distinct[run] += ", run " + strconv.Itoa(run+1)
		}
	}
	return distinct
}
