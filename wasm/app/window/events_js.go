package window

import (
	"syscall/js"

	"mlsgd/core/cooperate"
	"mlsgd/render"
	"mlsgd/wasm/app"
)

// canvas is Ebitengine's, which its package has just appended to the body. The
// page moves it once the program is under way.
var canvas = js.Global().Get("document").Get("body").Get("lastElementChild")

var phases = map[string]app.Phase{
	"pointerdown": app.Press, "pointermove": app.Move, "pointerup": app.Release,
	"pointercancel": app.Cancel, "pointerout": app.Leave,
}

// listen takes the pointer from the page's events. Ebitengine's own input is
// read only in frames, and an idle page has none.
func (g *page) listen() {
	for name, phase := range phases {
		canvas.Call("addEventListener", name, g.callback(func(args []js.Value) any {
			event := args[0]
			if phase == app.Press {
				if number(event.Get("button")) != 0 {
					return nil
				}
				if event.Get("isTrusted").Truthy() {
					canvas.Call("setPointerCapture", event.Get("pointerId"))
				}
			}
			g.model.Point(app.Pointer{
				Phase: phase, ID: int(number(event.Get("pointerId"))), At: position(event),
				Touch: text(event.Get("pointerType")) == "touch",
			})
			return nil
		}))
	}
	js.Global().Call("addEventListener", "wheel", g.callback(func(args []js.Value) any {
		event := args[0]
		if !event.Get("target").Equal(canvas) {
			return nil
		}
		if g.host.Get("takesWheel").Truthy() && !g.host.Call("takesWheel", event).Truthy() {
			return nil
		}
		if g.model.Wheel(position(event), wheelPixels(event)) {
			event.Call("preventDefault")
		}
		return nil
	}), map[string]any{"capture": true, "passive": false})
}

func position(event js.Value) render.Point {
	return render.Point{X: number(event.Get("offsetX")), Y: number(event.Get("offsetY"))}
}

// wheelPixels makes a notch of the wheel about 100 in every browser.
func wheelPixels(event js.Value) float64 {
	const lines, pages = 1, 2 // WheelEvent.deltaMode
	delta := number(event.Get("deltaY"))
	switch mode := number(event.Get("deltaMode")); {
	case mode == lines:
		return delta * 33
	case mode == pages:
		return delta * 100
	case event.Get("ctrlKey").Truthy():
		// A pinch on a touchpad comes as small turns with Ctrl held.
		return max(-100, min(delta*5, 100))
	}
	return delta
}

// callback wraps a function that may change the model.
func (g *page) callback(f func(args []js.Value) any) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		defer cooperate.Hold()()
		g.meter.begin()
		defer g.wake()
		return f(args)
	})
}
