package terrain

import (
	"cmp"

	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// mostStretch is how far a map may be widened beyond its window, to fill its place.
const mostStretch = 1.6

// maps is a grid of maps with one colour bar.
type maps struct {
	plot.Grid
	bar      render.Rect
	barBelow bool
	bottom   float64 // of all of it
}

// arrangeMaps centres maps in area, with the colour bar on whichever side leaves them larger.
// It fills in the parts of m that depend on the window.
func (g Background) arrangeMaps(area render.Rect, f *view.Frame, m plot.Multiples, stretch float64) maps {
	size, ratio := f.Theme.TextSize, cmp.Or(g.proportion(f), 1)
	var right float64
	m.Left, _, right, m.Bottom = g.margins(f, area)
	m.Fit = func(w, h float64) (_, _, picture float64) {
		h = min(h, w/ratio*stretch)
		w = min(w, h*ratio*stretch)
		return w, h, min(w, h*ratio)
	}
	beside := m.Arrange(plot.Inset(area, 0, 0, barBeside*size, 0))
	below := m.Arrange(plot.Inset(area, 0, 0, right, barBelow*size))
	if below.Size > 1.04*beside.Size {
		all := below.Bounds()
		spare := max(all.W-36*size, 0) / 2
		bar := render.Rect{X: all.X + spare, Y: all.Bottom() + m.Bottom, W: all.W - 2*spare, H: barBelow * size}
		return maps{below, bar, true, bar.Bottom()}
	}
	all := beside.Bounds()
	return maps{beside, render.Rect{X: all.Right(), Y: all.Y, W: barBeside * size, H: all.H}, false,
		all.Bottom() + m.Bottom}
}

// drawBar draws the colour bar of a field.
func (m *maps) drawBar(c render.Canvas, f *view.Frame, field *field) {
	if field == nil {
		return
	}
	name := quantity(f, field.Job.Sigma)
	if field.Job.Compared && !field.Apart {
		name = quantity(f, 0)
	}
	if m.barBelow {
		drawBarBelow(c, m.bar, f.Theme, field.Scale, name)
	} else {
		drawBarBeside(c, m.bar, f.Theme, field.Scale, name)
	}
}

// drawMapPanel draws the i-th map with its runs, and names the goal on it if asked to.
func (g Background) drawMapPanel(
	c render.Canvas, m *maps, i int, f *view.Frame, runs []int, named bool,
) (view.Panel, *field) {
	x, y := g.covering(f, m.Plot(i)).axes(f)
	a := m.Axes(i, f.Theme, x, y)
	field := g.drawMap(c, a, f)
	panel := view.Panel{Run: g.Run, Rect: a.Rect, X: a.X, Y: a.Y, Kind: view.Map}
	if !a.Rect.Empty() {
		inside, goal, projector := c.Clip(a.Rect), goalMarkOn(a, f), mapProjector(a)
		projector.stars = goal.places
		goal.veilOutside(inside, f.Plan.View.Slice)
		notes := g.drawDerivatives(inside, a, f)
		// The name would hide part of a path, and a swarm would hide the name.
		few := f.Plan.Runs[0].Particles <= fewParticles
		if named && few {
			goal.drawName(inside)
		}
		projector.drawRuns(inside, f, runs)
		goal.drawRings(inside)
		panel.Handles = projector.drawHandles(inside, f, g.Run, runs)
		if named && !few {
			goal.drawName(inside)
		}
		noteField(inside, a.Rect, f, field, notes...)
	}
	return panel, field
}

// drawDerivatives draws the arrows and the Hessian that the scene asks for, and returns what there is to say of them.
func (g Background) drawDerivatives(c render.Canvas, a *plot.Axes, f *view.Frame) (notes []string) {
	var note string
	var arrowsErr, hessianErr error
	if f.Plan.View.Arrows {
		arrowsErr = g.drawArrows(c, a, f)
	}
	if f.Plan.View.Hessian {
		note, hessianErr = g.drawHessian(c, a, f)
	}
	if note != "" {
		notes = append(notes, note)
	}
	if err := cmp.Or(arrowsErr, hessianErr); err != nil {
		notes = append(notes, err.Error())
	}
	return notes
}

// noteField says in a corner where the picture is not simply f or its smoothing, after any other notes.
func noteField(c render.Canvas, rect render.Rect, f *view.Frame, field *field, more ...string) {
	if field == nil {
		return
	}
	var notes []plot.Label
	note := func(text string) { notes = append(notes, plot.Label{Text: text, Color: f.Theme.Muted}) }
	for _, text := range more {
		note(text)
	}
	if field.Job.Sigma > 0 && field.Job.Directions[0] != nil {
		room := rect.W - 2*f.Theme.TextSize
		note(plot.Longest(plot.Small(f.Theme), room, "smoothed only within this plane", "σ in plane"))
	} else if field.Job.Sigma > 0 && field.Job.Through != nil {
		note("smoothed within the slice")
	}
	if field.Job.Sigma > 0 && field.Gap != nil {
		note("smoothed over where f is defined")
	}
	if field.Apart {
		note("own colour scale: " + plot.Number(field.Scale.Lo, 3) + " to " + plot.Number(field.Scale.Hi, 3))
	}
	if field.Rows > 0 {
		note("drawn from " + plot.Count(field.Rows) + " of " + plot.Count(f.Plan.Landscape().Data.Count) + " rows")
	}
	plot.Tags(c, rect.Inset(f.Theme.TextSize/2), f.Theme, render.Right, notes)
}
