package app

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"mlsgd/core/landscape"
	"mlsgd/core/scene"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
	"mlsgd/render/views"
)

// maxZoom bounds the window to so many times narrower or wider than the box.
const maxZoom = 1e6

// window is the part of the landscape in sight, which for a framed path only the picture knows.
func (a *App) window() landscape.Box {
	for _, p := range a.panels {
		if a.plan.View.Framed && len(p.Window) == 2 {
			return p.Window
		}
	}
	return a.plan.View.Window
}

// centre is the middle of the window, a number for each of its axes.
func (a *App) centre() []float64 {
	var centre []float64
	for _, r := range a.window() {
		centre = append(centre, (r.Lo+r.Hi)/2)
	}
	return centre
}

// pan shifts the window by a distance along each of its axes.
func (a *App) pan(from landscape.Box, by []float64) error {
	window := slices.Clone(from)
	for i := range window {
		window[i].Lo += by[i]
		window[i].Hi += by[i]
	}
	return a.look(window)
}

func (a *App) panShare(right, up float64) error {
	by := []float64{right, up}
	for i, r := range a.window() {
		by[i] *= r.Hi - r.Lo
	}
	return a.pan(a.window(), by)
}

// zoom comes closer by a factor, keeping one point of the window where it is.
func (a *App) zoom(factor float64, about []float64) error {
	if factor <= 0 {
		return fmt.Errorf("zoom takes a number above 0, not %g", factor)
	}
	if a.orbiting() {
		return a.orbit(0, 0, factor)
	}
	window := slices.Clone(a.window())
	for i, r := range window {
		window[i] = landscape.Range{Lo: about[i] + (r.Lo-about[i])/factor, Hi: about[i] + (r.Hi-about[i])/factor}
	}
	box := a.plan.Runs[0].Box[a.plan.View.Slice[0]]
	magnified := (box.Hi - box.Lo) / (window[0].Hi - window[0].Lo)
	if factor > 1 && magnified > maxZoom || factor < 1 && magnified < 1/maxZoom {
		return nil
	}
	return a.look(window)
}

// look sets the window, in no more digits than a screen can show.
func (a *App) look(window landscape.Box) error {
	if a.plan.View.Principal || views.Of(a.plan).NoLandscape {
		return nil // the picture frames itself
	}
	for i, r := range window {
		grain := (r.Hi - r.Lo) / 1e4
		window[i] = landscape.Range{Lo: plot.RoundTo(r.Lo, grain), Hi: plot.RoundTo(r.Hi, grain)}
	}
	return a.move("window", scene.FormatBox(window))
}

// orbit turns the camera of the surface by degrees, and brings it closer by a factor.
func (a *App) orbit(yaw, pitch, closer float64) error {
	o := a.plan.View.Orbit
	return a.move("orbit", scene.Format(
		plot.RoundTo(math.Remainder(o[0]+yaw, 360), 0.1),
		plot.RoundTo(max(0, min(o[1]+pitch, 90)), 0.1),
		plot.RoundTo(max(0.25, min(o[2]*closer, 8)), 0.001),
	))
}

// drop adds a particle at a point of the window. Its other coordinates, if
// there are any, are those that the slice goes through.
func (a *App) drop(at, through []float64) error {
	v := a.plan.View
	point := make([]float64, a.plan.Landscape().Dim)
	for i, r := range a.plan.Runs[0].Box {
		point[i] = (r.Lo + r.Hi) / 2
	}
	copy(point, through)
	for i, r := range a.window() {
		point[v.Slice[i]] = plot.RoundTo(at[i], (r.Hi-r.Lo)/1e4)
	}
	if err := a.set("drop", formatPoints(withDropped(v.Dropped, point)), false); err != nil {
		return err
	}
	a.announcement = "Dropped a particle at " + scene.Format(point[v.Slice[0]])
	if len(v.Window) > 1 {
		a.announcement += ", " + scene.Format(point[v.Slice[1]])
	}
	return nil
}

// withDropped adds a point to the dropped ones, of which the oldest makes way.
func withDropped(points [][]float64, point []float64) [][]float64 {
	return append(slices.Clip(points[max(0, len(points)+1-scene.MaxDropped):]), point)
}

func formatPoints(points [][]float64) string {
	var texts []string
	for _, p := range points {
		texts = append(texts, scene.Format(p...))
	}
	return strings.Join(texts, ";")
}

func (a *App) pick(run, particle int) error {
	err := a.edit("", func(p *scene.Plan) scene.Scene {
		s := p.Scene.With("particle", strconv.Itoa(particle))
		if run != p.View.Run {
			s = s.With("focus", strconv.Itoa(run+1))
		}
		return s
	})
	if err == nil {
		a.announcement = fmt.Sprintf("Particle %d of %s", particle, a.plan.Labels[run])
	}
	return err
}

// nearest returns the particle of a panel that is drawn closest to a point, or -1.
func (a *App) nearest(panel view.Panel, at render.Point) int {
	picture := a.shown.Picture
	if picture == nil || !picture.Serves(a.plan) || panel.Run >= len(picture.Runs) {
		return -1
	}
	snapshot, axes := picture.Runs[panel.Run], a.plan.View.Slice
	best, least := -1, math.Inf(1)
	for _, b := range append(slices.Clip(snapshot.Blocks), snapshot.Dropped) {
		for i := 0; b != nil && i < b.N; i++ {
			dx, dy := panel.X.At(b.X[axes[0]*b.N+i])-at.X, 0.0
			if panel.Kind == view.Map {
				dy = panel.Y.At(b.X[axes[1]*b.N+i]) - at.Y
			}
			if distance := dx*dx + dy*dy; distance < least {
				best, least = b.First+i, distance
			}
		}
	}
	return best
}

// orbiting reports whether the view has a camera rather than a window.
func (a *App) orbiting() bool { return views.Of(a.plan).Orbits && a.plan.Landscape().Dim > 1 }
