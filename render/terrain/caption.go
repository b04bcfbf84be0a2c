package terrain

import (
	"strings"

	"mlsgd/core/numeric"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// Widths in units of the text size: below the first a caption takes a third line, and the second is a run's in a list.
const narrowCaption, overlayColumn = 17, 25

// captionHeight is the room above a panel of the given width.
func captionHeight(t *render.Theme, width float64, runs int) float64 {
	line := plot.LineHeight(plot.Body(t))
	height := plot.LineHeight(plot.Title(t)) + t.TextSize/2
	switch {
	case runs > 1:
		columns := overlayColumns(t, width, runs)
		return height + line*float64((runs+columns-1)/columns)
	case width < narrowCaption*t.TextSize:
		return height + 2*line
	}
	return height + line
}

// CaptionHeight is the room that Caption needs above a picture of some width.
func CaptionHeight(t *render.Theme, width float64) float64 { return captionHeight(t, width, 1) }

// Caption writes in area the name of the run in a picture, its σ and how it is doing.
func Caption(c render.Canvas, area, picture render.Rect, f *view.Frame, run int) {
	drawCaption(c, area, picture, f, run, []int{run}, widthOf(f, run))
}

func overlayColumns(t *render.Theme, width float64, runs int) int {
	return max(1, min(int(width/(overlayColumn*t.TextSize)+1e-9), runs, 3))
}

// drawCaption writes a panel's title, its σ and how each of its runs is doing. Why particles have
// stopped goes in the place of σ if that is free, or else on the picture.
func drawCaption(c render.Canvas, area, picture render.Rect, f *view.Frame, panel int, runs []int, w width) {
	t := f.Theme
	title, remark := plot.Title(t), plot.Small(t)
	name := f.Plan.Labels[runs[0]]
	if len(runs) > 1 {
		name = f.Plan.Landscape().Title
		if name == f.Plan.Title {
			name = numeric.Plural(len(runs), "run")
		}
	}
	name = plot.Lettered(t, panel, lettered(f.Plan, len(runs)), name)
	y := area.Y + plot.LineHeight(title)/2
	// A long name is set smaller before it is cut.
	title.Size = max(title.Size*min(0.99*area.W/render.TextWidth(name, title), 1), remark.Size)
	name = shortenName(name, title, area.W)
	c.Text(name, render.Point{X: area.X, Y: y}, title)
	remark.Align = render.Right
	room, stops := area.W-render.TextWidth(name, title)-t.TextSize+1, stopsOf(f, runs)
	text := plot.Longest(remark, room, w.wording...)
	if text == "" && len(stops) == 1 {
		if brief := plot.Longest(remark, room, append(stops[0].wordings(), "")...); brief != "" && len(runs) == 1 {
			text, remark.Color, stops = brief, stops[0].color, nil
		}
	}
	if !strings.HasSuffix(text, "…") {
		c.Text(text, render.Point{X: area.Right(), Y: y + 1}, remark)
	}
	corner := picture.Inset(0.8 * t.TextSize) // clear of the crosses on the edge
	var tags []plot.Label
	for _, s := range stops {
		tags = append(tags, plot.Label{Text: plot.Longest(remark, corner.W-remark.Size, s.wordings()...), Color: s.color})
	}
	plot.Tags(c, corner, t, render.Left, tags)

	rest := plot.Inset(area, 0, plot.LineHeight(plot.Title(t)), 0, t.TextSize/2)
	if len(runs) == 1 {
		drawScore(c, rest, f, runs[0])
	} else {
		listRuns(c, rest, f, runs)
	}
}

// shortenName cuts a name such as "Steepest descent (quadratic)" to a width. It drops the method's
// later words before it cuts into the brackets, which are what tells runs apart.
func shortenName(name string, style render.TextStyle, width float64) string {
	method, details, found := strings.Cut(name, " (")
	wordings := []string{name}
	if first, _, _ := strings.Cut(method, " "); found && first != method {
		wordings = append(wordings, first+"… ("+details)
	}
	return plot.Longest(style, width, wordings...)
}

// listRuns writes the mark, name and score of the runs that share a panel.
func listRuns(c render.Canvas, area render.Rect, f *view.Frame, runs []int) {
	t := f.Theme
	columns := overlayColumns(t, area.W, len(runs))
	for i, cell := range plot.Cells(area, len(runs), columns, 0) {
		y, names := cell.Center().Y, 0.0
		for j := i % columns; j < len(runs); j += columns {
			names = max(names, min(render.TextWidth(f.Plan.Labels[runs[j]], plot.Body(t)), cell.W/2))
		}
		plot.Mark(c, render.Point{X: cell.X + t.TextSize/3, Y: y}, runDot(f, runs[i], 0.3*t.TextSize))
		if t.Printed && f.Plan.Runs[0].Particles <= fewParticles { // a path is known by its dashes
			plot.Segment(c, cell.X+t.TextSize, y, cell.X+3*t.TextSize, y, t.RunStroke(runs[i]))
			cell = plot.Inset(cell, 2.4*t.TextSize, 0, 0, 0)
		}
		name := shortenName(f.Plan.Labels[runs[i]], plot.Body(t), names)
		c.Text(name, render.Point{X: cell.X + t.TextSize, Y: y}, plot.Body(t))
		drawScore(c, plot.Inset(cell, names+1.6*t.TextSize, 0, t.TextSize, 0), f, runs[i])
	}
}
