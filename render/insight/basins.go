package insight

import (
	"cmp"
	"math"
	"slices"

	"mlsgd/core/numeric"
	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/terrain"
	"mlsgd/render/view"
)

// Basins colours every start by the minimum of f that it has come to, in each run.
func Basins(c render.Canvas, area render.Rect, f *view.Frame) []view.Panel {
	b := basins{drawing: newDrawing(c, f)}
	progress, err := 1.0, error(nil)
	for run := range f.Plan.Runs {
		m, failed := b.follow(run)
		b.maps, err = append(b.maps, m), cmp.Or(err, failed)
		progress -= (1 - m.Progress) / float64(len(f.Plan.Runs))
	}
	remark := "Each start has the colour of the minimum of f that it has come to."
	if dim := f.Plan.Landscape().Dim; dim > 2 {
		remark = "Each start, on the plane of " + b.axisName(0) + " and " + b.axisName(1) +
			" through the global minimum, is coloured by how low it has got in all " + plot.Count(dim) + " dimensions."
	} else {
		watershed, fresh, failed := study.NeedWatershed(f.Results, f.Plan)
		if fresh {
			b.watershed, err = watershed, cmp.Or(err, failed)
		}
	}
	area = b.begin(area, "Basins", remark, progress)
	if err != nil {
		return b.waiting(area, err)
	}
	keys := b.keys()
	foot := plot.LegendHeight(area.W, b.Theme, keys) + b.size/2
	if foot > area.H/5 {
		foot, keys = 0, nil
	}
	draw := b.drawMaps
	if f.Plan.Landscape().Dim == 1 {
		draw = b.drawStrips
	}
	panels, used := draw(plot.Inset(area, 0, 0, 0, foot))
	plot.CentredLegend(b, render.Rect{X: area.X, Y: used + b.size/2, W: area.W, H: foot}, b.Theme, keys)
	for _, p := range panels {
		b.read(area, p)
	}
	return panels
}

type basins struct {
	drawing
	maps      []study.BasinMap
	watershed *study.Watershed // nil until it is known, and beyond two dimensions
}

// follow returns a run's map. Its stops are some steps apart, which will do in play; at rest it is
// mapped again at the very step shown.
func (b basins) follow(run int) (study.BasinMap, error) {
	step := b.step(run)
	if !b.Live && !b.Playing {
		return study.FollowBasins(b.Results, b.Plan, run, step)
	}
	if b.Playing {
		return study.FollowBasins(b.Results, b.Plan, run, study.WholeRun)
	}
	m, _, err := study.Basins(b.Results, b.Plan, run, study.WholeRun)
	if err != nil || m.First == nil {
		return m, err
	}
	step = min(step, slices.Max(m.First.Stops))
	atStop := slices.Contains(m.First.Stops, step)
	if atStop && m.Progress == 1 {
		return m, nil
	}
	exact, err := study.FollowBasins(b.Results, b.Plan, run, step)
	if exact.First == nil || atStop && exact.Side < m.Side {
		m.Progress = exact.Progress
		return m, err
	}
	return exact, err
}

// stop is the last of a map's stops that the run has passed.
func (b basins) stop(run int) int {
	stop, exact := slices.BinarySearch(b.maps[run].First.Stops, b.step(run))
	if exact {
		return stop
	}
	return max(stop-1, 0)
}

// drawCaption writes a run's name and how it is doing, on two lines if area has room for them.
func (b basins) drawCaption(area render.Rect, run int, p *painting) {
	name, quiet := plot.Body(b.Theme), plot.Small(b.Theme)
	name.Bold = true
	line, wordings := plot.LineHeight(name), []string{""}
	if p != nil {
		share, starts := plot.Percent(p.arrived), plot.Count(p.side)
		after := " after " + numeric.Plural(p.first.Stops[p.stop], "step")
		if len(p.first.Window) == 2 {
			starts += "×" + starts
		}
		wordings = []string{share + " of " + starts + " cells arrived" + after, share + " arrived" + after,
			share + " arrived", share, ""}
	}
	label := render.Shorten(plot.Lettered(b.Theme, run, len(b.maps), b.Plan.Labels[run]), name, area.W)
	at, room := render.Point{X: area.X, Y: area.Y + line/2}, area.W
	b.Text(label, at, name)
	if area.H >= 2*line {
		at.Y += line
	} else {
		at.X, quiet.Align, room = area.Right(), render.Right, room-render.TextWidth(label, name)-b.size/2
	}
	b.Text(plot.Longest(quiet, room, wordings...), at, quiet)
}

// drawMaps draws a map for each run, and returns them and the height that they reach down to.
func (b basins) drawMaps(area render.Rect) (panels []view.Panel, used float64) {
	window := b.Plan.View.Window
	x := plot.Axis{Lo: window[0].Lo, Hi: window[0].Hi, Label: b.axisName(0)}
	y := plot.Axis{Lo: window[1].Lo, Hi: window[1].Hi, Label: b.axisName(1)}
	aspect := (x.Hi - x.Lo) / (y.Hi - y.Lo)
	if aspect < 0.4 || aspect > 2.5 {
		aspect = 1
	}
	left, _, right, bottom := plot.Margins(render.Rect{W: 300, H: 400}, b.Theme, x, y)
	grid := plot.Multiples{
		Count: len(b.maps), Gap: 1.8 * b.size, Left: left, Bottom: bottom,
		Caption: func(float64) float64 { return 2*plot.LineHeight(plot.Body(b.Theme)) + b.size/3 },
		Fit: func(w, h float64) (_, _, size float64) {
			h = min(h, w/aspect)
			return h * aspect, h, h
		},
	}.Arrange(plot.Inset(area, 0, 0, right, 0))
	if grid.Size < b.size {
		return b.instead(area, "There is no room for the maps."), area.Bottom()
	}
	for run := range b.maps {
		p, a := b.painting(run), grid.Axes(run, b.Theme, x, y)
		b.drawCaption(grid.Above(run), run, p)
		a.DrawTicks(b)
		b.Fill(a.Rect.Corners(), b.Theme.Map.Undefined)
		panels = append(panels, panel(run, a, view.Map))
		if inside := b.Clip(a.Rect); p != nil {
			panels[run].Through = p.first.Through
			// A map of another window is drawn where it belongs, until this window's arrives.
			inside.Image(a.Cover(p.first.Window), p.image)
			b.drawMinima(inside, a, p)
			terrain.MarkGoal(inside, a, b.Frame, run == 0)
			b.drawDropped(a, run)
		}
	}
	return panels, grid.Bounds().Bottom() + bottom
}

// drawDropped draws an arrow from each dropped particle's start to where it is.
func (b basins) drawDropped(a *plot.Axes, run int) {
	now, inside := b.Snapshot(run).Dropped, b.Clip(a.Rect)
	for i, start := range b.Plan.View.Dropped {
		if now != nil && i < now.N {
			plot.Arrow(inside, b.pixel(a, start), b.pixel(a, now.Position(i)), b.line(b.Theme.Ink, 0.7))
		}
		plot.Mark(inside, b.pixel(a, start), b.dot(render.Circle, b.Theme.Ink, 0.22))
	}
}

// drawMinima marks the local minima that hold any particle.
func (b basins) drawMinima(c render.Canvas, a *plot.Axes, p *painting) {
	var held []render.Point
	for i, count := range p.held {
		if count > 0 && i >= b.watershed.Globals {
			held = append(held, a.Point(b.watershed.Minima[i].X[0], b.watershed.Minima[i].X[1]))
		}
	}
	c.Dots(held, b.dot(render.Circle, b.Theme.Muted, 0.14))
}

// drawStrips draws f and under it, for each run, a strip of starts across and steps down.
func (b basins) drawStrips(area render.Rect) (panels []view.Panel, used float64) {
	upper, lower := plot.Above(area, 1.7/(2+float64(len(b.maps))), b.size/2)
	a := terrain.Backdrop(b, upper, b.Frame, terrain.Background{Slot: "basins", Window: b.Plan.View.Window})
	if b.watershed != nil {
		colors := b.palette().minima
		for i, m := range b.watershed.Minima {
			if at := a.Point(m.X[0], m.Value); a.Rect.Contains(at) {
				plot.Mark(b, at, render.Dot{Radius: 0.3 * b.size, Fill: colors[i], Edge: b.Theme.Muted})
			}
		}
	}
	style := plot.Small(b.Theme)
	style.Align = render.Right
	for run, cell := range plot.Cells(lower, len(b.maps), 1, b.size/2) {
		cell.X, cell.W = a.Rect.X, a.Rect.W
		p := b.painting(run)
		strip := plot.Inset(cell, 0, 1.55*b.size, 0, 0)
		cell.H -= strip.H
		b.drawCaption(cell, run, p)
		b.Fill(strip.Corners(), b.Theme.Map.Undefined)
		steps := plot.Scale{Hi: 1, From: strip.Y, To: strip.Bottom()}
		if p != nil {
			first := b.maps[run].First
			from, to := a.X.At(first.Window[0].Lo), a.X.At(first.Window[0].Hi)
			b.Clip(strip).Image(render.Rect{X: from, Y: strip.Y, W: to - from, H: strip.H}, p.image)
			steps.Hi = float64(first.Stops[len(first.Stops)-1])
			if now := float64(b.step(run)); now < steps.Hi {
				plot.Segment(b, strip.X, steps.At(now), strip.Right(), steps.At(now), b.line(b.Theme.Ink, 0.55))
			}
			if strip.H > 2*b.size {
				b.Text("step 0", render.Point{X: strip.X - b.size/3, Y: strip.Y + b.size/2}, style)
				b.Text(num(steps.Hi), render.Point{X: strip.X - b.size/3, Y: strip.Bottom() - b.size/2}, style)
			}
		}
		panels = append(panels, view.Panel{Run: run, Rect: strip, X: a.X, Y: steps, Kind: view.Curve})
	}
	return panels, area.Bottom()
}

// read says what has become of the start under the pointer.
func (b basins) read(bounds render.Rect, p view.Panel) {
	pointer, ok := b.pointerIn(p.Rect)
	painted := b.painting(p.Run)
	if !ok || painted == nil {
		return
	}
	m := b.maps[p.Run]
	first, start := m.First, []float64{p.X.Invert(pointer.X), p.Y.Invert(pointer.Y)}
	start = start[:len(first.Window)]
	cell := 0
	for d, r := range slices.Backward(first.Window) {
		along := math.Floor((start[d] - r.Lo) / r.Width() * float64(m.Side))
		cell = cell*m.Side + int(max(0, min(along, float64(m.Side-1))))
	}
	var text string
	switch outcome := painted.outcomes[cell]; {
	case outcome == study.Diverged:
		text = "diverged"
	case outcome >= study.Higher && outcome < study.Outside:
		text = b.rankName(int(outcome - study.Higher))
	case outcome >= study.Arrived && outcome < study.Higher:
		text = "arrived"
		if len(first.Goal.Points) > 0 {
			text += " at " + b.vector(first.Goal.Points[outcome-study.Arrived], 3)
		}
	case first.Basin(b.watershed, outcome) < 0:
		text = "in no basin here"
	default:
		minimum := b.watershed.Minima[first.Basin(b.watershed, outcome)]
		text = "in the basin of the minimum" + b.near(minimum.X) + ", f = " + num(minimum.Value)
	}
	plot.Readout(b, bounds, b.Theme, pointer, []plot.Label{
		{Text: "from " + b.vector(start, 3) + ", after " + numeric.Plural(first.Stops[painted.stop], "step"),
			Color: b.Theme.Muted},
		{Text: text, Color: b.Theme.Ink},
	})
}
