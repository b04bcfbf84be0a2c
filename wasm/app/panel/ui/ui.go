// Package ui is a small kit of controls drawn on a render.Canvas. A layout
// draws its controls afresh each time and registers what they do; input then
// goes to the controls of the last layout.
package ui

import (
	"image"

	"mlsgd/render"
)

// Cursor is the pointer's shape.
type Cursor uint8

// The shapes of the pointer.
const (
	Arrow Cursor = iota
	Hand
	Beam
)

// Phase is a stage of a drag.
type Phase uint8

// The stages of a drag.
const (
	Press Phase = iota
	Move
	Release
)

// Widget is a region that takes input. One with only a Box just shields what is below it.
type Widget struct {
	ID     string // the same in every layout
	Box    render.Rect
	Cursor Cursor
	Tip    string
	Click  func()
	Drag   func(at render.Point, phase Phase)
	Key    func(name string) (used bool)
	Wheel  func(pixels float64)

	field  *Field
	clip   render.Rect
	scroll *Scroll
}

func (w *Widget) focusable() bool { return w.ID != "" && (w.Click != nil || w.Key != nil) }

// UI is the state that outlasts a layout. Set Clipboard before use.
type UI struct {
	Clipboard Clipboard
	Theme     *render.Theme
	Canvas    render.Canvas
	Window    render.Rect
	// Shift is held.
	Shift bool

	widgets []Widget
	clip    render.Rect
	scroll  *Scroll // being laid out
	floor   int     // the first widget of the open popup; those before it are out of reach

	focus, hover string
	held         *Widget // the button went down on it
	pointer      render.Point
	down         bool

	editor  editor
	refused struct{ id, text string }
	popup   *Popup
}

// Layout draws the controls that content makes, then the open popup.
func (u *UI) Layout(c render.Canvas, window render.Rect, theme *render.Theme, content func()) {
	u.Canvas, u.Window, u.Theme, u.clip = c, window, theme, window
	u.widgets, u.floor = u.widgets[:0], 0
	content()
	if u.popup != nil {
		u.layoutPopup()
	}
	if u.find(u.focus) == nil {
		u.focus = ""
	}
	u.tooltip()
}

// Add registers a widget, above those before it.
func (u *UI) Add(w Widget) {
	w.clip, w.scroll = u.clip, u.scroll
	u.widgets = append(u.widgets, w)
}

func (u *UI) find(id string) *Widget {
	for i := u.floor; i < len(u.widgets) && id != ""; i++ {
		if u.widgets[i].ID == id {
			return &u.widgets[i]
		}
	}
	return nil
}

// Where is the place of a control in the last layout, if it is within reach.
func (u *UI) Where(id string) (box render.Rect, found bool) {
	if w := u.find(id); w != nil {
		return w.Box, true
	}
	return box, false
}

// Measure returns what content returns, a height, without drawing it.
func (u *UI) Measure(content func() float64) float64 {
	canvas, count := u.Canvas, len(u.widgets)
	u.Canvas = Blank{}
	height := content()
	u.Canvas, u.widgets = canvas, u.widgets[:count]
	return height
}

// Blank is a canvas that draws nothing, for layouts made only to take input.
type Blank struct{}

// Fill implements render.Canvas.
func (Blank) Fill([]render.Point, render.Color) {}

// Stroke implements render.Canvas.
func (Blank) Stroke([]render.Point, render.Stroke) {}

// Dots implements render.Canvas.
func (Blank) Dots([]render.Point, render.Dot) {}

// Text implements render.Canvas.
func (Blank) Text(string, render.Point, render.TextStyle) {}

// Heat implements render.Canvas.
func (Blank) Heat(render.Rect, *render.Heat) {}

// Image implements render.Canvas.
func (Blank) Image(render.Rect, *image.NRGBA) {}

// Mesh implements render.Canvas.
func (Blank) Mesh([]render.Vertex) {}

// Clip implements render.Canvas.
func (b Blank) Clip(render.Rect) render.Canvas { return b }
