package app

import (
	"math"
	"slices"

	"mlsgd/core/scene"
	"mlsgd/render"
	"mlsgd/render/view"
)

// A press within so many pixels of a handle takes hold of it.
const mouseReach, fingerReach = 10, 22

// handleAt returns the handle that a press would take hold of, or nil.
func (a *App) handleAt(at render.Point, touch bool) (nearest *view.Handle) {
	least, panel := float64(mouseReach), a.panelAt(at)
	if touch {
		least = fingerReach
	}
	for _, h := range panel.Handles {
		if distance := math.Hypot(h.At.X-at.X, h.At.Y-at.Y); distance < least && a.flat(panel) {
			nearest, least = &h, distance
		}
	}
	return nearest
}

// Holding reports whether a pointer is pressed on a handle, so that its moves are not the page's to scroll by.
func (a *App) Holding() bool { return len(a.contacts) > 0 && a.dragStart.handle != nil }

// OverHandle reports whether the pointer holds a handle, or could.
func (a *App) OverHandle() bool {
	return a.Holding() || len(a.contacts) == 0 && a.hover != nil && a.handleAt(*a.hover, false) != nil
}

// dragHandle moves a start as far as the pointer has moved. The whole drag is one edit.
func (a *App) dragHandle(at render.Point) error {
	g := &a.dragStart
	from, to := g.plan, render.Point{X: g.handle.At.X + at.X - g.at.X, Y: g.handle.At.Y + at.Y - g.at.Y}
	if from.LandscapeKey != a.plan.LandscapeKey {
		return nil // a key has opened another scene in mid-drag
	}
	held := view.Handle{Particle: g.handle.Particle, Start: slices.Clone(g.handle.Start)}
	for axis, x := range g.panel.Under(to) {
		held.Start[from.View.Slice[axis]] = x
	}
	run, points := from.Runs[0], slices.Clone(from.View.Dropped)
	key, value := "start", scene.Format(held.Start...)
	switch {
	case held.Particle >= run.Particles:
		points[held.Particle-run.Particles] = held.Start
		key, value = "drop", formatPoints(points)
	case run.Start == nil && run.Particles > 1:
		// A random start is the seed's to place, so a dropped particle is drawn out of it.
		points = withDropped(points, held.Start)
		key, value, held.Particle = "drop", formatPoints(points), run.Particles+len(points)-1
	}
	window := scene.FormatBox(g.window)
	a.stir()
	a.held = &held
	err := a.edit("drag a start", func(p *scene.Plan) scene.Scene {
		if key == "start" && p.View.Framed { // or the frame would follow the path, and slide from under the hand
			return p.With(key, value).With("window", window)
		}
		return p.With(key, value)
	})
	if err == nil && key == "start" && a.running {
		a.goTo(float64(a.plan.Length())) // or every move would play it again from its first step
	}
	return err
}
