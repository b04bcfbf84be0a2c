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
	"mlsgd/render/view"
	"mlsgd/render/views"
)

// maxZoom bounds the window to so many times narrower or wider than the box.
const maxZoom = 1e6

// centre is the middle of the window, a number for each of its axes.
func (a *App) centre() []float64 {
	var centre []float64
	for _, r := range a.plan.View.Window {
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
	for i, r := range a.plan.View.Window {
		by[i] *= r.Hi - r.Lo
	}
	return a.pan(a.plan.View.Window, by)
}

// zoom comes closer by a factor, keeping one point of the window where it is.
func (a *App) zoom(factor float64, about []float64) error {
	if factor <= 0 {
		return fmt.Errorf("zoom takes a number above 0, not %g", factor)
	}
	if a.orbiting() {
		return a.orbit(0, 0, factor)
	}
	window := slices.Clone(a.plan.View.Window)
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
		window[i] = landscape.Range{Lo: roundTo(r.Lo, grain), Hi: roundTo(r.Hi, grain)}
	}
	return a.move("window", scene.FormatBox(window))
}

// roundTo rounds to the power of ten that is at most grain.
func roundTo(x, grain float64) float64 {
	digits := int(math.Floor(math.Log10(math.Abs(x))) - math.Floor(math.Log10(grain)))
	if x == 0 || !finite(x) || !(grain > 0) {
		return x
	}
	if digits < 0 {
		return 0
	}
	rounded, err := strconv.ParseFloat(strconv.FormatFloat(x, 'e', min(digits, 16), 64), 64)
	if err != nil {
		return x
	}
	return rounded
}

// orbit turns the camera of the surface by degrees, and brings it closer by a factor.
func (a *App) orbit(yaw, pitch, closer float64) error {
	o := a.plan.View.Orbit
	return a.move("orbit", scene.Format(
		roundTo(math.Remainder(o[0]+yaw, 360), 0.1),
		roundTo(max(0, min(o[1]+pitch, 90)), 0.1),
		roundTo(max(0.25, min(o[2]*closer, 8)), 0.001),
	))
}

// drop adds a particle at a point of the window. Its other coordinates, if
// there are any, are those that the slice goes through. The oldest makes way.
func (a *App) drop(at, through []float64) error {
	v := a.plan.View
	point := make([]float64, a.plan.Landscape().Dim)
	for i, r := range a.plan.Runs[0].Box {
		point[i] = (r.Lo + r.Hi) / 2
	}
	copy(point, through)
	for i, r := range v.Window {
		point[v.Slice[i]] = roundTo(at[i], (r.Hi-r.Lo)/1e4)
	}
	var points []string
	for _, p := range v.Dropped[max(0, len(v.Dropped)+1-scene.MaxDropped):] {
		points = append(points, scene.Format(p...))
	}
	if err := a.set("drop", strings.Join(append(points, scene.Format(point...)), ";"), false); err != nil {
		return err
	}
	a.announcement = "Dropped a particle at " + scene.Format(point[v.Slice[0]])
	if len(v.Window) > 1 {
		a.announcement += ", " + scene.Format(point[v.Slice[1]])
	}
	return nil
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
