package panel

import (
	"mlsgd/core/scene"
	"mlsgd/render"
	"mlsgd/wasm/app"
	"mlsgd/wasm/app/panel/ui"
)

// Host is the model that the panel shows and commands. The panel calls it only
// from Update and Draw.
type Host interface {
	State() app.State
	Do(app.Command) error
	Plan() *scene.Plan
	Scene() scene.Scene // with the moment, if it is paused
}

// Input is what the user did in one frame.
type Input struct {
	Pointer render.Point
	Down    bool    // the left button is held, or was pressed during the frame
	Wheel   float64 // pixels to scroll; positive moves on down a list
	// Keys are the keys pressed or repeated that type nothing, named as by
	// KeyboardEvent.key ("Tab", "ArrowLeft", "Backspace"), with "Ctrl+" before
	// them if it or Command is held ("Ctrl+v").
	Keys  []string
	Text  string // what was typed, spaces included
	Shift bool
}

// Cursor is the pointer's shape.
type Cursor = ui.Cursor

// The shapes of the pointer over a control.
const (
	Hand = ui.Hand
	Beam = ui.Beam
)

// Output is what the window must know after an Update.
type Output struct {
	Figure render.Rect // the room left for the picture
	// Taken is set while the pointer is the panel's: the picture must then
	// ignore its clicks and its wheel.
	Taken  bool
	Cursor Cursor
	Redraw bool // the panel looks different
}
