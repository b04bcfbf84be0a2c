// Package panel is the desktop window's controls. Like the web page, it is a
// view of app.State that sends commands. It draws on a render.Canvas and takes
// plain input, so it runs in tests with no display.
package panel

import (
	"reflect"
	"strings"
	"time"

	"mlsgd/core/scene"
	"mlsgd/render"
	"mlsgd/wasm/app"
	"mlsgd/wasm/app/panel/ui"
)

// Panel is the controls around the picture.
type Panel struct {
	ui     ui.UI
	host   Host
	state  app.State
	figure render.Rect

	drawer       bool
	expanded     map[string]bool // the groups whose advanced settings show
	everyRun     bool            // a run's setting is changed in all
	drawerScroll ui.Scroll
	lessonScroll ui.Scroll
	lessonShown  int
	// blamed is the control whose change was last refused, and explained says
	// that this layout has shown the reason beside it.
	blamed    string
	explained bool

	notice    notice
	readNotes string // the scene's notes, once dismissed
	task      *task
	folder    string // the chooser's last
	site      string // the address that links start with
	copied    string // for pasting where the system has no clipboard
	form      exportForm
}

// New returns the controls of a host.
func New(host Host) *Panel {
	p := &Panel{host: host, expanded: map[string]bool{}, folder: ".", site: defaultSite, form: newExportForm()}
	p.ui.Clipboard = systemClipboard{p}
	return p
}

// Update takes one frame's input, in a window of the given size. Keys that no
// control uses go on to the host as the command `key`.
func (p *Panel) Update(window render.Rect, in Input) Output {
	redraw := false
	// Each event meets the controls as the one before left them.
	refresh := func() {
		p.layout(ui.Blank{}, window)
		redraw = true
	}
	progressed, expired := p.poll(), p.notice.expire(time.Now())
	if progressed || expired || window != p.ui.Window || !reflect.DeepEqual(p.state, p.host.State()) {
		refresh()
	}
	if p.ui.Shift = in.Shift; p.ui.Point(in.Pointer, in.Down, in.Wheel) {
		refresh()
	}
	// A frame does not say which came first. Ctrl+A comes before typing, and Enter after.
	press := func(withCtrl bool) {
		for _, key := range in.Keys {
			if strings.HasPrefix(key, "Ctrl+") == withCtrl {
				if !p.ui.Key(key) {
					p.shortcut(key)
				}
				refresh()
			}
		}
	}
	press(true)
	for _, letter := range in.Text {
		if !p.ui.Type(letter) {
			p.shortcut(string(letter))
		}
		refresh()
	}
	press(false)
	taken, cursor := p.ui.Pointing()
	return Output{Figure: p.figure, Taken: taken, Cursor: cursor, Redraw: redraw}
}

// Draw paints the controls. Call it after the picture, which menus overlap.
func (p *Panel) Draw(c render.Canvas) { p.layout(c, p.ui.Window) }

func (p *Panel) layout(c render.Canvas, window render.Rect) {
	p.state, p.explained = p.host.State(), false
	if p.state.Problem == nil {
		p.blamed = ""
		p.ui.Forget()
	}
	p.ui.Layout(c, window, render.ThemeNamed(p.state.Theme), func() {
		const barHeight = 50
		footer := transportHeight(window.W)
		p.bar(p.region(render.Rect{X: window.X, Y: window.Y, W: window.W, H: barHeight}))
		room := render.Rect{X: window.X, Y: window.Y + barHeight, W: window.W, H: max(0, window.H-barHeight-footer)}
		var drawer render.Rect
		if p.drawer {
			drawer = ui.CutRight(&room, min(room.W, 348))
		}
		if p.state.Lesson != nil && room.W > 400 {
			p.lesson(p.region(ui.CutLeft(&room, min(float64(int(0.36*room.W)), 24*p.ui.Theme.TextSize))))
		}
		p.figure = p.viewOptions(p.comparison(p.title(room)))
		p.fitButton()
		p.transport(p.region(render.Rect{X: window.X, Y: window.Bottom() - footer, W: window.W, H: footer}))
		if p.drawer {
			p.settings(p.region(drawer))
		}
		p.toasts()
	})
}

// region papers a part of the window and keeps the pointer there from the picture.
func (p *Panel) region(box render.Rect) render.Rect {
	p.ui.Canvas.Fill(box.Corners(), p.ui.Theme.Paper)
	p.ui.Add(ui.Widget{Box: box})
	return box
}

// send gives the host a command for a control, which is blamed if it is refused.
func (p *Panel) send(control string, c app.Command) (accepted bool) {
	if err := p.host.Do(c); err != nil {
		p.blamed = control
		return false
	}
	p.blamed = ""
	return true
}

// does is the click that sends a command.
func (p *Panel) does(do, value string) func() {
	return func() { p.send("", app.Command{Do: do, Value: value}) }
}

// sets is the click that changes a setting.
func (p *Panel) sets(key, value string) func() {
	return func() { p.send(key, app.Command{Do: "set", Key: key, Value: value}) }
}

// change is the command for a value that is final, or still being dragged or typed.
func change(key, value string, final bool) app.Command {
	if final {
		return app.Command{Do: "set", Key: key, Value: value}
	}
	return app.Command{Do: "adjust", Key: key, Value: value}
}

// control finds a setting that applies now, by its name.
func (p *Panel) control(name string) (c scene.Control, applies bool) {
	for _, c := range p.state.Controls {
		if c.Name == name {
			return c, true
		}
	}
	return c, false
}

// onlyIf is a click, or nil to grey its button out.
func onlyIf(allowed bool, click func()) func() {
	if allowed {
		return click
	}
	return nil
}
