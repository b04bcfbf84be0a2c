package terrain

import (
	"math"
	"strings"

	"mlsgd/core/jobs"
	"mlsgd/core/landscape"
	"mlsgd/core/study"
	"mlsgd/core/swarm"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// mostScattered is the most rows drawn.
const mostScattered = 3000

// splitForData divides a panel between the landscape and the data.
func splitForData(area render.Rect, t *render.Theme) (landscapeRect, data render.Rect) {
	if area.W > 1.5*area.H {
		return plot.Beside(area, 0.5, 1.2*t.TextSize)
	}
	return plot.Above(area, 0.54, t.TextSize/2)
}

func drawsBatches(r *swarm.Run) bool { return r.Batch > 0 && r.Batch < r.Landscape.Data.Count }

func batchDot(t *render.Theme, color render.Color) render.Dot {
	return render.Dot{Radius: 0.3 * t.TextSize, Fill: color, Edge: t.Ink}
}

// dataPanel plots the target against the only feature with the fitted curves,
// or, with several features, against the prediction.
type dataPanel struct {
	*plot.Axes
	landscape *landscape.Landscape
	data      *landscape.Data
	rows      []int
}

// drawData fills area, in line with the landscape's plot, which is above it or to its left.
func drawData(c render.Canvas, area, landscapeRect render.Rect, f *view.Frame, runs []int, focus int) view.Panel {
	t, data := f.Theme, f.Plan.Landscape().Data
	panel := view.Panel{Run: focus, Rect: area, Kind: view.Other}
	job := study.ScatterJob{Most: max(mostScattered*4/(len(data.Features)+3), 200)}
	s, _, err := jobs.Need[*study.Scatter](f.Results, "terrain/scatter", job)
	if err != nil {
		plot.Notice(c, area, t, err.Error())
	}
	if s == nil || s.LandscapeKey != f.Plan.LandscapeKey {
		return panel
	}
	x, y := plot.Axis{Label: data.Table.Names[data.Features[0]]}, plot.Axis{Label: data.Table.Names[data.Target]}
	x.Lo, x.Hi = plot.Pad(s.Feature.Lo, s.Feature.Hi, 0.04)
	y.Lo, y.Hi = plot.Pad(s.Target.Lo, s.Target.Hi, 0.08)
	predicted := "predicted " + y.Label
	if data.LossFunction.Classifies {
		y.Label, predicted = y.Label+" = "+data.Classes[1], "predicted probability"
	}
	if len(data.Features) > 1 {
		x.Lo, x.Hi, x.Label = y.Lo, y.Hi, predicted
	}
	// The fit is written above the plot, in lines enough for its terms.
	style, heading := plot.Small(t), area
	style.Color = t.Ink
	lines := math.Ceil(float64(f.Plan.Landscape().Dim+2) * 6.5 * t.TextSize / max(area.W-3*t.TextSize, 1))
	if lines > 3 {
		lines = 1 // too many to list
	}
	lines = max(min(lines, math.Floor(area.H/(7*t.TextSize))), 1)
	heading.H = lines*plot.LineHeight(style) + 1e-6
	rect := plot.NewAxes(plot.Inset(area, 0, heading.H-t.TextSize/3, 0, 0), t, x, y).Rect
	if area.Y > landscapeRect.Bottom() {
		landscapeRect.Y, landscapeRect.H = rect.Y, rect.H
	} else {
		landscapeRect.X, landscapeRect.W = rect.X, rect.W
	}
	p := dataPanel{plot.AxesAt(rect.Intersect(landscapeRect), t, x, y), f.Plan.Landscape(), data, s.Rows}
	if p.Rect.Empty() {
		return panel
	}
	p.Draw(c)
	heading = plot.Inset(heading, p.Rect.X-area.X, 0, 0, 0)
	hasRoom := func(text string) bool { return len(render.Wrap(text, style, heading.W)) <= int(lines) }
	plot.Paragraph(c, heading, fitCaption(f, focus, hasRoom), style)
	if err := p.drawFits(c.Clip(p.Rect), f, runs); err != nil {
		plot.Notice(c, area, t, err.Error())
	}
	var notes []string
	if len(s.Rows) < data.Count {
		notes = append(notes, plot.Count(len(s.Rows))+" of "+plot.Count(data.Count)+" rows shown")
	}
	if data.Test != nil {
		notes = append(notes, "hollow: held out")
	}
	if note := strings.Join(notes, "; "); note != "" {
		plot.Tag(c, p.Rect.Inset(3), t, note, render.Point{X: p.Rect.Right(), Y: p.Rect.Bottom()}, plot.Small(t))
	}
	panel.Rect, panel.X, panel.Y = p.Rect, p.X, p.Y
	return panel
}
