package sweepchart

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"mlsgd/core/numeric"
	"mlsgd/core/sweep"
	"mlsgd/render/plot"
)

// A measure is what the chart shows of each row: as a dot on a bar, or as a colour.
type measure struct {
	grid   *sweep.Grid
	name   string
	bars   string // what the bars mean
	lo, hi float64
	log    bool
	format func(float64) string
}

func measureOf(g *sweep.Grid, rows []sweep.Row) measure {
	m := measure{grid: g, name: "share arrived", bars: "with 95% intervals", hi: 1, format: plot.Percent}
	if g.Measure == sweep.Arrived {
		return m
	}
	m.name, m.bars, m.log = "median error f − f*", "on a bar from 10% to 90%", true
	m.format = func(v float64) string { return plot.Number(v, 3) }
	var values []float64
	for _, row := range rows {
		s := g.Of(row)
		if !g.Heat {
			values = append(values, s.Low, s.Median, s.High)
		} else if !hasDiverged(row) {
			values = append(values, s.Median)
		}
	}
	m.lo, m.hi = plot.Extent(true, values)
	// The lower end also takes the errors that are 0 or nearly so.
	const mostDecades = 22
	m.lo = max(m.lo, m.hi*math.Pow10(-mostDecades))
	if g.Measure == sweep.Steps {
		m.name = "median steps to f − f* ≤ " + plot.Number(g.Within, 3)
		m.format = func(v float64) string { return plot.Number(v, 6) }
	}
	if !slices.ContainsFunc(rows, func(row sweep.Row) bool { return row.Particles > 1 }) {
		m.name = strings.TrimPrefix(m.name, "median ")
	}
	return m
}

func hasDiverged(row sweep.Row) bool { return 2*row.Diverged > row.Particles }

// of is a row's measure, kept within the scale. Its Median is NaN if there is none to draw.
func (m measure) of(row sweep.Row) sweep.Spread {
	s := m.grid.Of(row)
	if row.Refused != "" || !numeric.Finite(s.Median) {
		return sweep.Spread{Median: math.NaN()}
	}
	within := func(v float64) float64 { return min(max(v, m.lo), m.hi) }
	return sweep.Spread{Low: within(s.Low), Median: within(s.Median), High: within(s.High)}
}

// remark says what a chart shows.
func (m measure) remark(rows []sweep.Row) string {
	var hasBars, diverged bool
	for _, row := range rows {
		s := m.of(row)
		hasBars, diverged = hasBars || s.Low < s.High, diverged || row.Diverged > 0
	}
	remark := m.name
	if hasBars && !m.grid.Heat {
		remark += ", " + m.bars
	}
	if diverged && m.grid.Measure == sweep.Error {
		remark += ", of the particles that did not diverge"
	}
	return remark
}

// axis is the vertical one of a chart of lines.
func (m measure) axis() plot.Axis {
	if !m.log {
		return plot.Axis{Lo: -0.03, Hi: 1.03, Label: "arrived", Format: plot.Percent}
	}
	margin := max(math.Pow(m.hi/m.lo, 0.04), 1.2)
	label := map[string]string{sweep.Error: "f − f*", sweep.Steps: "steps"}[m.grid.Measure]
	return plot.Axis{Lo: m.lo / margin, Hi: m.hi * margin, Log: true, Label: label}
}

// merit runs from 0 for the worst value to 1 for the best.
func (m measure) merit(v float64) float64 {
	if m.log {
		return plot.Scale{Lo: m.hi, Hi: m.lo, Log: true}.Share(v)
	}
	return v
}

// reading puts a row into words.
func (m measure) reading(row sweep.Row) string {
	value := m.grid.Of(row).Median
	switch {
	case row.Refused != "":
		return row.Refused
	case row.Diverged == row.Particles:
		return "diverged"
	case !numeric.Finite(value):
		return "not within the tolerance"
	}
	text := fmt.Sprintf(map[string]string{
		sweep.Arrived: "%s arrived", sweep.Error: "error %s", sweep.Steps: "%s steps",
	}[m.grid.Measure], m.format(value))
	if row.Diverged > 0 {
		text += ", " + plot.Percent(float64(row.Diverged)/float64(row.Particles)) + " diverged"
	}
	return text
}
