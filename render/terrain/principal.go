package terrain

import (
	"fmt"
	"math"
	"slices"

	"mlsgd/core/jobs"
	"mlsgd/core/landscape"
	"mlsgd/core/numeric"
	"mlsgd/core/scene"
	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// DrawMap draws the runs on their landscape: on each one's principal plane if the scene has them, or else as Draw.
func DrawMap(c render.Canvas, area render.Rect, f *view.Frame) (panels []view.Panel) {
	if !f.Plan.View.Principal {
		return Draw(c, area, f)
	}
	t, foot := f.Theme, NewFoot(area, f, principalKeys(f))
	// Each run has a plane of its own, and so its own axes and colours.
	left, below, right := 4*t.TextSize, 3*t.TextSize, barBeside*t.TextSize
	grid := plot.Multiples{
		Count: len(f.Plan.Runs), Gap: t.TextSize,
		Caption: func(width float64) float64 { return CaptionHeight(t, width-left) },
		Fit: func(w, h float64) (_, _, size float64) {
			w, h = w-left-right, h-below
			size = min(w, h)
			if showsDataBeside(f.Plan) {
				size = max(min(w/2-left, h), min(w, h/2-below))
				return min(w, 3*h) + left + right, min(h, 2.4*w) + below, size
			}
			return min(w, mostStretch*h) + left + right, min(h, mostStretch*w) + below, size
		},
	}.Arrange(foot.Above)
	if grid.Size < 3*t.TextSize {
		return nil
	}
	c = plot.Subscripts{Canvas: c}
	foot.Draw(c, grid.Bounds().Bottom())
	for run := range f.Plan.Runs {
		body, data := grid.Plot(run), render.Rect{}
		if showsDataBeside(f.Plan) {
			body, data = splitForData(body, t)
		}
		rect := plot.Inset(body, left, 0, right, below)
		panels = append(panels, drawPrincipal(c, rect, f, run))
		Caption(c, plot.Inset(grid.Above(run), left, 0, 0, 0), rect, f, run)
		if !data.Empty() {
			panels = append(panels, drawData(c, data, rect, f, []int{run}, run))
		}
	}
	return panels
}

// showsDataBeside is false for a network, whose predictions are too costly to make while drawing.
func showsDataBeside(plan *scene.Plan) bool { return plan.Landscape().Data != nil && !isNetwork(plan) }

func isNetwork(plan *scene.Plan) bool {
	return plan.Landscape().Data != nil && plan.Landscape().Data.Network != nil
}

func principalKeys(f *view.Frame) []plot.Key {
	t, l := f.Theme, f.Plan.Landscape()
	keys := []plot.Key{
		{Text: fmt.Sprint("path of particle ", f.Plan.View.Particle, ", projected"), Stroke: pathStroke(t)},
		{Text: plot.Count(l.Dim) + " dimensions, cut along the path's main two"},
	}
	if goal, _ := goalOf(f); len(goal.Points) > 0 {
		keys = append(keys, plot.Key{Text: goalName(goal) + ", projected like the swarm", Dot: goalDot(t)})
	}
	if showsDataBeside(f.Plan) && slices.ContainsFunc(f.Plan.Runs, drawsBatches) {
		keys = append(keys, plot.Key{Text: "this step's batch", Dot: batchDot(t, t.Muted)})
	}
	if stated := Arrival(f); stated != "" {
		keys = append(keys, plot.Key{Text: "arrived: " + stated})
	}
	return keys
}

func pathStroke(t *render.Theme) render.Stroke {
	return render.Stroke{Color: t.Ink, Width: t.LineWidth}
}

// drawPrincipal draws the landscape on the plane of the picked particle's path in a run, with a bar to its right.
func drawPrincipal(c render.Canvas, rect render.Rect, f *view.Frame, run int) view.Panel {
	t, panel := f.Theme, view.Panel{Run: run, Rect: rect, Kind: view.Other}
	job := &study.Trajectory{Run: run, Particle: study.Picked(f.Plan)}
	path, err := jobs.Follow(f.Results, fmt.Sprint("terrain/trajectory", run), job)
	if err != nil || path.Window == nil || rect.Empty() {
		text := "Following the path to its end…"
		if err != nil {
			text = err.Error()
		}
		c.Fill(rect.Corners(), t.Map.At(0.3))
		plot.Notice(c, rect, t, text)
		return panel
	}
	w, plane := widthOf(f, run), &path.Plane
	g := Background{Slot: fmt.Sprint("terrain/", run), Run: run, Sigma: w.sigma, passing: w.passing, plane: plane}
	window := landscape.Box{widened(path.Window[0], rect.W/rect.H), widened(path.Window[1], rect.H/rect.W)}
	share := plot.Percent(plane.Shares[0])
	first := plot.Longest(plot.Small(t), rect.W-t.TextSize, "first direction, "+share, "first, "+share)
	a := plot.AxesAt(rect, t,
		plot.Axis{Lo: window[0].Lo, Hi: window[0].Hi, Label: first},
		plot.Axis{Lo: window[1].Lo, Hi: window[1].Hi, Label: "second, " + plot.Percent(plane.Shares[1])})
	field := g.drawMap(c, a, f)
	bar := maps{bar: render.Rect{X: rect.Right(), Y: rect.Y, W: barBeside * t.TextSize, H: rect.H}}
	bar.drawBar(c, f, field)

	inside := c.Clip(rect)
	// Networks that predict alike lie anywhere, so the others' places on this plane would mean nothing.
	if !isNetwork(f.Plan) {
		points := drawProjected(inside, a, f, run, plane)
		panel.Kind, panel.ParticleAt = view.Particles, func(at render.Point) int { return nearest(points, at) }
	}
	drawTrajectory(inside, a, f, run, path)
	noteField(inside, rect, f, field, describePlane(f, rect, run, path)...)
	return panel
}

// describePlane says how much of the path the plane holds.
func describePlane(f *view.Frame, rect render.Rect, run int, path *study.Trajectory) (notes []string) {
	share := plot.Percent(min(path.Plane.Shares[0]+path.Plane.Shares[1], 1))
	held := plot.Longest(plot.Small(f.Theme), rect.W-2*f.Theme.TextSize,
		"this plane holds "+share+" of the path's variance", share+" of the path's variance", share+" of the variance",
		"holds "+share)
	if path.Plane.Shares[0] == 0 {
		held = "the particle has not moved"
	}
	notes = append(notes, held)
	if last := path.Stops[len(path.X)-1]; last < f.Plan.Runs[run].Steps() {
		notes = append(notes, "followed for "+numeric.Plural(last, "step"))
	}
	return notes
}

// drawProjected draws the swarm and the goal at their feet on a plane, and gives the pixel of each particle drawn.
func drawProjected(c render.Canvas, a *plot.Axes, f *view.Frame, run int, plane *study.Plane) (points []render.Point) {
	const mostCoordinates = 100_000
	for b, n := range shown(f, run) {
		for i := range min(n, mostCoordinates/b.Dim-len(points)) {
			at := render.Break
			if !diverged(b, i) {
				at = a.Point(plane.Project(b.Position(i)))
			}
			points = append(points, at)
		}
	}
	c.Dots(points, particleDot(f, run, a.Rect))
	if goal, _ := goalOf(f); len(goal.Points) > 0 {
		nearest, _ := goal.Nearest(plane.Origin)
		plot.Mark(c, a.Point(plane.Project(goal.Points[nearest])), goalDot(f.Theme))
	}
	return points
}

// nearest is the index of the point closest to a pixel, or -1.
func nearest(points []render.Point, at render.Point) int {
	best, least := -1, math.Inf(1)
	for i, p := range points {
		if distance := math.Hypot(p.X-at.X, p.Y-at.Y); distance < least {
			best, least = i, distance
		}
	}
	return best
}

// drawTrajectory draws the way that the particle has come, over a faint line for the way that it will go.
func drawTrajectory(c render.Canvas, a *plot.Axes, f *view.Frame, run int, path *study.Trajectory) {
	t, snapshot := f.Theme, f.Snapshot(run)
	line := mapProjector(a).project(nil, path.X, path.Y)
	c.Stroke(line, render.Stroke{Color: render.Fade(t.Ink, 0.25), Width: 0.6 * t.LineWidth})
	start := line[0]
	past, _ := slices.BinarySearch(path.Stops[:len(line)], snapshot.Step)
	line = line[:past]
	b, i := snapshot.Locate(path.Particle.Index)
	if b != nil && !diverged(b, i) {
		line = append(line, a.Point(path.Plane.Project(b.Position(i))))
	}
	plot.StrokeWithin(c, a.Rect, line, pathStroke(t))
	plot.Mark(c, start, render.Dot{Radius: 0.25 * t.TextSize, Fill: t.Paper, Edge: t.Ink})
	if len(line) > past {
		plot.Mark(c, line[past], render.Dot{Radius: 0.36 * t.TextSize, Fill: t.Runs[run], Edge: t.Ink})
	}
}
