package app

import (
	"math"
	"slices"
	"strconv"

	"mlsgd/core/landscape"
	"mlsgd/core/numeric"
	"mlsgd/core/scene"
	"mlsgd/render"
	"mlsgd/render/view"
	"mlsgd/render/views"
)

const (
	// A press that moves less than this many pixels is a click.
	clickSlop, tapSlop = 4, 10
	degreesPerPixel    = 0.4
	zoomPerPixel       = 0.0018 // a notch of the wheel, 100 pixels, zooms by a fifth
)

// Phase is what a pointer does.
type Phase int

// The phases of a pointer.
const (
	Move Phase = iota
	Press
	Release
	Cancel // the system has taken the pointer, as to scroll a page
	Leave
)

// Pointer is an event of a mouse, a pen or one finger.
type Pointer struct {
	Phase Phase
	ID    int
	At    render.Point
	Touch bool
}

// pointers is the state of the pointers over the picture.
type pointers struct {
	hover     *render.Point
	contacts  []Pointer // those pressed, two at most, where they last were
	dragStart dragStart
	held      *view.Handle // the start that is being dragged, where it now is
}

// dragStart is the picture as it was when a drag began. Moves are measured from there,
// since the panels that were last drawn lag behind the scene.
type dragStart struct {
	plan     *scene.Plan
	panel    view.Panel
	handle   *view.Handle // nil unless the press was on one
	window   landscape.Box
	at       render.Point
	spread   float64 // between two fingers
	dragging bool
}

// Point takes an event of a pointer: a click drops or picks a particle, a drag
// moves a start or else pans or orbits, and two fingers zoom.
func (a *App) Point(p Pointer) {
	if p.Phase == Leave && (a.hover == nil || p.Touch) {
		return // a finger's readout stays, to be read once the finger is out of the way
	}
	a.changed.Store(true)
	a.hover = &p.At
	next := &action{do: func() error { return a.followPointer(p) }}
	switch p.Phase {
	case Leave:
		a.hover = nil
		return
	case Move:
		next.series = "pointer " + strconv.Itoa(p.ID)
	}
	a.enqueue(next)
}

func (a *App) followPointer(p Pointer) (err error) {
	held := slices.IndexFunc(a.contacts, func(c Pointer) bool { return c.ID == p.ID })
	switch {
	case p.Phase == Press && held < 0 && len(a.contacts) < 2:
		a.contacts = append(a.contacts, p)
		a.startDrag(len(a.contacts) > 1)
	case held < 0:
	case p.Phase == Move:
		before, spread := a.middle()
		a.contacts[held] = p
		err = a.drag(before, spread)
	case p.Phase == Release || p.Phase == Cancel:
		if p.Phase == Release && !a.dragStart.dragging {
			err = a.click(a.dragStart.panel, a.dragStart.at)
		}
		if p.Touch && a.flat(a.dragStart.panel) && (p.Phase == Cancel || a.dragStart.dragging) {
			a.hover = nil // the finger was not pointing, and a readout would only cover the map
		}
		a.contacts, a.held = slices.Delete(a.contacts, held, held+1), nil
		if len(a.contacts) > 0 {
			a.startDrag(true)
		} else if a.dragStart.dragging {
			a.endGesture()
		}
	}
	return err
}

// middle returns the point between the contacts, and their distance.
func (a *App) middle() (render.Point, float64) {
	p, q := a.contacts[0].At, a.contacts[len(a.contacts)-1].At
	return render.Point{X: (p.X + q.X) / 2, Y: (p.Y + q.Y) / 2}, math.Hypot(p.X-q.X, p.Y-q.Y)
}

func (a *App) startDrag(dragging bool) {
	at, spread := a.middle()
	a.held = nil
	a.dragStart = dragStart{plan: a.drawn, panel: a.panelAt(a.contacts[0].At), window: a.window(), at: at,
		spread: spread, dragging: dragging}
	if !dragging {
		a.dragStart.handle = a.handleAt(at, a.contacts[0].Touch)
	}
}

func (a *App) drag(before render.Point, spreadBefore float64) error {
	g := &a.dragStart
	at, spread := a.middle()
	slop := float64(clickSlop)
	if a.contacts[0].Touch {
		slop = tapSlop
	}
	if g.dragging = g.dragging || math.Hypot(at.X-g.at.X, at.Y-g.at.Y) > slop; !g.dragging {
		return nil
	}
	if g.handle != nil {
		return a.dragHandle(at)
	}
	if g.panel.Kind == view.Surface {
		return a.orbit((at.X-before.X)*degreesPerPixel, (at.Y-before.Y)*degreesPerPixel, ratio(spread, spreadBefore))
	}
	if !a.flat(g.panel) || len(g.window) != len(a.plan.View.Window) {
		return nil
	}
	// The point that was under the pointer is brought to where the pointer is.
	held, under, factor := invert(g.panel, g.at), invert(g.panel, at), ratio(spread, g.spread)
	window := slices.Clone(g.window)
	for i, r := range window {
		window[i] = landscape.Range{Lo: held[i] + (r.Lo-under[i])/factor, Hi: held[i] + (r.Hi-under[i])/factor}
	}
	return a.look(window)
}

// ratio is how much two fingers have spread; 1 for a single pointer.
func ratio(now, before float64) float64 {
	const touching = 10 // pixels, below which a distance is mostly noise
	return max(now, touching) / max(before, touching)
}

func (a *App) click(panel view.Panel, at render.Point) error {
	switch {
	case panel.Kind == view.Scenes:
		return a.playScene(panel.SceneAt(at))
	case panel.Kind == view.Particles && panel.ParticleAt(at) >= 0:
		return a.pick(panel.Run, panel.ParticleAt(at))
	case !a.flat(panel):
		return nil
	case a.dragStart.handle != nil && a.plan.View.Hessian:
		return a.pick(panel.Run, a.dragStart.handle.Particle)
	case views.Of(a.plan).Click == views.Drop:
		return a.drop(invert(panel, at), panel.Through)
	}
	if particle := a.nearest(panel, at); particle >= 0 {
		return a.pick(panel.Run, particle)
	}
	return nil
}

func (a *App) playScene(s scene.Scene, err error) error {
	if err == nil {
		err = a.open(s)
	}
	if err == nil {
		a.play()
	}
	return err
}

// Wheel zooms about a point, and reports whether there was anything to zoom.
func (a *App) Wheel(at render.Point, pixels float64) bool {
	panel := a.panelAt(at)
	if pixels == 0 || !numeric.Finite(pixels) || !a.flat(panel) && panel.Kind != view.Surface {
		return false
	}
	about := a.centre()
	if a.flat(panel) {
		// The panel may be of an earlier turn of the wheel: what counts is the
		// share of its window at which the pointer is.
		under := invert(panel, at)
		drawn := a.drawn.View.Window
		if panel.Window != nil {
			drawn = panel.Window
		}
		for i, now := range a.window() {
			then := drawn[i]
			about[i] = now.Lo + (under[i]-then.Lo)/(then.Hi-then.Lo)*(now.Hi-now.Lo)
		}
	}
	factor := math.Exp(-max(-400, min(pixels, 400)) * zoomPerPixel)
	a.enqueue(&action{do: func() error {
		if len(about) != len(a.plan.View.Window) {
			return nil // another scene has opened since
		}
		return a.zoom(factor, about)
	}})
	return true
}

// Under returns the kind of panel under the pointer, and whether it is being dragged.
func (a *App) Under() (kind view.PanelKind, dragging bool) {
	switch {
	case len(a.contacts) > 0:
		return a.dragStart.panel.Kind, a.dragStart.dragging
	case a.hover != nil:
		return a.panelAt(*a.hover).Kind, false
	}
	return view.Other, false
}

// flat reports whether a panel shows the window, so that its points are the landscape's.
func (a *App) flat(p view.Panel) bool {
	axes := len(a.plan.View.Window)
	return (p.Kind == view.Map && axes == 2 || p.Kind == view.Curve && axes == 1) && len(a.drawn.View.Window) == axes
}

func (a *App) panelAt(at render.Point) view.Panel {
	for _, p := range slices.Backward(a.panels) {
		if p.Rect.Contains(at) {
			return p
		}
	}
	return view.Panel{Kind: view.Other}
}

func (a *App) focusedPanel() view.Panel {
	for _, p := range a.panels {
		if p.Run == a.plan.View.Run && p.Kind != view.Other {
			return p
		}
	}
	return view.Panel{Kind: view.Other}
}

func invert(p view.Panel, at render.Point) []float64 {
	return []float64{p.X.Invert(at.X), p.Y.Invert(at.Y)}
}
