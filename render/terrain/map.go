package terrain

import (
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// mapLayout is where the parts of a map panel go.
type mapLayout struct {
	whole, caption, plot, bar render.Rect
	barBelow                  bool
	size                      float64 // of the window within plot
}

// layOut centres a map in a cell, with the colour bar on whichever side leaves
// it larger. With no runs there is no caption, and the map fills the cell.
func (g Ground) layOut(f *view.Frame, cell render.Rect, runs int) mapLayout {
	t := f.Theme
	left, _, right, bottom := g.margins(f, cell)
	ratio, stretch := g.proportion(f), mostStretch
	if ratio == 0 {
		ratio = 1
	}
	if runs == 0 {
		stretch *= 3
	}
	arrange := func(below bool) mapLayout {
		beside, under := barBeside*t.TextSize, 0.0
		if below {
			beside, under = right, barBelow*t.TextSize
		}
		w, above := max(cell.W-left-beside, 0), t.TextSize/2
		var h float64
		for range 2 { // the caption's height and the map's width depend on each other
			if runs > 0 {
				above = captionHeight(t, w+beside-right, runs)
			}
			h = min(max(cell.H-above-bottom-under, 0), w/ratio*stretch)
			w = min(w, h*ratio*stretch)
		}
		l := mapLayout{barBelow: below, size: min(w, h*ratio)}
		l.whole = render.Rect{W: min(left+w+beside, cell.W), H: min(above+h+bottom+under, cell.H)}
		l.whole.X, l.whole.Y = cell.X+(cell.W-l.whole.W)/2, cell.Y+(cell.H-l.whole.H)/2
		l.plot = render.Rect{X: l.whole.X + left, Y: l.whole.Y + above, W: w, H: h}
		l.caption = render.Rect{X: l.plot.X, Y: l.whole.Y, W: w + beside - right, H: above}
		if w >= 30*t.TextSize {
			l.caption.W = w
		}
		l.bar = render.Rect{X: l.plot.Right(), Y: l.plot.Y, W: beside, H: h}
		if below {
			l.bar = render.Rect{X: l.plot.X, Y: l.plot.Bottom() + bottom, W: w, H: under}
		}
		return l
	}
	beside, below := arrange(false), arrange(true)
	if below.size > 1.04*beside.size {
		return below
	}
	return beside
}

func (g Ground) drawMapPanel(c render.Canvas, layout mapLayout, f *view.Frame, runs []int) view.Panel {
	a, field := g.drawMap(c, layout.plot, f)
	if field != nil {
		drawBar := drawBarBeside
		if layout.barBelow {
			drawBar = drawBarBelow
		}
		drawBar(c, layout.bar, f.Theme, field.Tone, symbol{quantity(f, 0), field.Job.Sigma > 0})
	}
	if !a.Rect.Empty() {
		inside := c.Clip(a.Rect)
		mapStage(a).drawRuns(inside, f, runs)
		markGoal(inside, a, f, runs)
		noteField(inside, a.Rect, f, field)
	}
	return view.Panel{Run: g.Run, Rect: a.Rect, X: a.X, Y: a.Y, Kind: view.Map}
}

// noteField says in a corner where the picture is not simply f or its smoothing.
func noteField(c render.Canvas, rect render.Rect, f *view.Frame, field *field) {
	if field == nil {
		return
	}
	var notes []string
	if field.Job.Sigma > 0 && field.Job.Through != nil {
		notes = append(notes, "smoothed within the slice")
	}
	if field.Job.Sigma > 0 && field.Gap != nil {
		notes = append(notes, "smoothed over where f is defined")
	}
	if field.Rows > 0 {
		notes = append(notes, "drawn from "+plot.Count(field.Rows)+" of "+plot.Count(f.Plan.Landscape().Data.Count)+" rows")
	}
	rect = rect.Inset(f.Theme.TextSize / 2)
	for _, note := range notes {
		slip := plot.Tag(c, rect, f.Theme, note, render.Point{X: rect.Right(), Y: rect.Bottom()}, plot.Small(f.Theme))
		rect = plot.Inset(rect, 0, 0, 0, slip.H+2)
	}
}
