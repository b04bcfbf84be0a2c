//go:build !js

package window

import (
	"runtime"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"mlsgd/render"
	"mlsgd/wasm/app"
	"mlsgd/wasm/app/panel"
)

// A held key repeats after repeatDelay, once in each repeatEvery.
const repeatDelay, repeatEvery = 400 * time.Millisecond, 40 * time.Millisecond

// wheelUnit is the pixels that a browser would report for 1 of ebiten.Wheel. That is a notch
// of the wheel, but on macOS it is ten points of a touchpad's travel: see scrollWheel: in
// Ebitengine's internal/glfw/cocoa_window_darwin.go.
func wheelUnit(system string) float64 {
	if system == "darwin" {
		return 10
	}
	return 100
}

// silentKeys are the keys that type nothing. Ebitengine and the browser give
// them the same names.
var silentKeys = map[ebiten.Key]bool{
	ebiten.KeyArrowLeft: true, ebiten.KeyArrowRight: true, ebiten.KeyArrowUp: true, ebiten.KeyArrowDown: true,
	ebiten.KeyHome: true, ebiten.KeyEnd: true, ebiten.KeyPageUp: true, ebiten.KeyPageDown: true,
	ebiten.KeyTab: true, ebiten.KeyEnter: true, ebiten.KeyEscape: true,
	ebiten.KeyBackspace: true, ebiten.KeyDelete: true,
}

// keyboard repeats the key that was pressed last, while it is held.
type keyboard struct {
	last ebiten.Key
	next time.Time
}

// readInput gathers this frame's input, in CSS pixels.
func (k *keyboard) readInput(scale float64) panel.Input {
	x, y := ebiten.CursorPosition()
	_, wheel := ebiten.Wheel()
	const button = ebiten.MouseButtonLeft
	in := panel.Input{
		Pointer: render.Point{X: float64(x) / scale, Y: float64(y) / scale},
		Down:    ebiten.IsMouseButtonPressed(button) || inpututil.IsMouseButtonJustPressed(button),
		Wheel:   -wheel * wheelUnit(runtime.GOOS),
		Text:    string(ebiten.AppendInputChars(nil)),
		Shift:   held(ebiten.KeyShift),
	}
	// Some keyboards type with Ctrl and Alt together.
	command := (held(ebiten.KeyControl) || held(ebiten.KeyMeta)) && !held(ebiten.KeyAlt)
	if command {
		in.Text = ""
	}
	for key := range ebiten.KeyMax + 1 {
		if !k.struck(key) {
			continue
		}
		if key == ebiten.KeyF11 {
			ebiten.SetFullscreen(!ebiten.IsFullscreen())
		} else if name := keyName(key, command); name != "" {
			in.Keys = append(in.Keys, name)
		}
	}
	return in
}

// held also counts a key that went down and up again between two frames.
func held(key ebiten.Key) bool {
	return ebiten.IsKeyPressed(key) || inpututil.IsKeyJustPressed(key)
}

func (k *keyboard) struck(key ebiten.Key) bool {
	switch {
	case inpututil.IsKeyJustPressed(key):
		if keyName(key, true) != "" {
			k.last, k.next = key, time.Now().Add(repeatDelay)
		}
		return true
	case key == k.last && ebiten.IsKeyPressed(key) && time.Now().After(k.next):
		k.next = time.Now().Add(repeatEvery)
		return true
	}
	return false
}

// keyName names a key as a browser would, or returns "" for one that only types.
func keyName(key ebiten.Key, command bool) string {
	if key == ebiten.KeyNumpadEnter {
		key = ebiten.KeyEnter
	}
	switch {
	case silentKeys[key] && command:
		return "Ctrl+" + key.String()
	case silentKeys[key]:
		return key.String()
	case !command:
		return ""
	}
	// The letter on the key, wherever the layout puts it; on a layout with no
	// Latin letters, the letter that it would have on a US one.
	for _, letter := range []string{ebiten.KeyName(key), strings.ToLower(key.String())} {
		if len(letter) == 1 {
			return "Ctrl+" + letter
		}
	}
	return ""
}

// mouse turns the mouse's state, frame by frame, into the model's events.
type mouse struct {
	at       render.Point
	down     bool
	grabbing bool // the button went down on the picture
}

// forward passes on what the panel has not taken, and reports whether the mouse
// did anything.
func (m *mouse) forward(model *app.App, in panel.Input, taken bool) bool {
	moved, pressed, released := in.Pointer != m.at, in.Down && !m.down, m.down && !in.Down
	m.at, m.down = in.Pointer, in.Down
	send := func(phase app.Phase) { model.Point(app.Pointer{Phase: phase, At: in.Pointer}) }
	if taken && !m.grabbing {
		send(app.Leave)
		return moved || in.Down || in.Wheel != 0
	}
	if moved {
		send(app.Move)
	}
	if pressed {
		m.grabbing = true
		send(app.Press)
	}
	if released && m.grabbing {
		m.grabbing = false
		send(app.Release)
	}
	if in.Wheel != 0 {
		model.Wheel(in.Pointer, in.Wheel)
	}
	return moved || in.Down || in.Wheel != 0
}
