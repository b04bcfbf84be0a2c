package panel

import (
	"math"
	"strings"
	"time"

	"mlsgd/render"
	"mlsgd/wasm/app/panel/ui"
)

// notice is a message of the panel's own. Good news goes away by itself.
type notice struct {
	text   string
	bad    bool
	expiry time.Time
}

func (p *Panel) tell(text string) {
	p.notice = notice{text: text, expiry: time.Now().Add(5 * time.Second)}
}

func (p *Panel) warn(err error) { p.notice = notice{text: err.Error(), bad: true} }

func (n *notice) expire(now time.Time) bool {
	if n.text == "" || n.bad || now.Before(n.expiry) {
		return false
	}
	*n = notice{}
	return true
}

// toasts stacks messages and progress over the foot of the picture.
func (p *Panel) toasts() {
	u := &p.ui
	bottom := p.figure.Bottom() - 12
	show := func(text string, color render.Color, b ui.Button) render.Rect {
		t := u.Plain()
		t.Color = color
		width := max(60, min(480, u.Window.W-b.Width()-64, math.Ceil(render.TextWidth(text, t))))
		box := render.Rect{W: width + b.Width() + 34, H: math.Ceil(float64(len(render.Wrap(text, t, width)))*1.5*t.Size) + 24}
		box.X, box.Y = math.Round(max(8, p.figure.Center().X-box.W/2)), bottom-box.H
		bottom -= box.H + 8
		u.Card(box)
		u.Paragraph(&ui.Column{X: box.X + 16, Y: box.Y + 12, W: width}, text, t)
		u.Button(render.Rect{X: box.Right() - b.Width() - 7, Y: box.Y + 7, W: b.Width(), H: ui.Row}, b)
		return box
	}
	dismiss := func(id string, click func()) ui.Button {
		return ui.Button{ID: "dismiss " + id, Icon: ui.Cross, Click: click}
	}
	progress := func(id, text string, share float64, cancel func()) {
		box := show(text, u.Theme.Ink, ui.Button{ID: id, Label: "Cancel", Look: ui.Link, Click: cancel})
		if share > 0 {
			bar := render.Rect{X: box.X + 6, Y: box.Bottom() - 6, W: (box.W - 12) * share, H: 3}
			u.Canvas.Fill(bar.Rounded(1.5), u.Theme.Accent)
		}
	}

	if t := p.task; t != nil {
		progress("cancel", "Writing "+t.name+"…", float64(t.shown)/permille, t.cancel)
	}
	if work := p.state.Progress; work != nil {
		progress("cancel work", work.Label, work.Share, p.does("cancel", ""))
	}
	if p.state.Problem != nil && !p.explained {
		show(p.state.Problem.Message, u.Theme.Warn, dismiss("problem", p.does("dismiss", "")))
	}
	if p.notice.text != "" {
		color := u.Theme.Ink
		if p.notice.bad {
			color = u.Theme.Warn
		}
		show(p.notice.text, color, dismiss("notice", func() { p.notice = notice{} }))
	}
	if notes := strings.Join(p.state.Notes, "\n"); notes != "" && notes != p.readNotes {
		show(notes, u.Theme.Ink, dismiss("notes", func() { p.readNotes = notes }))
	}
	if p.state.Busy && p.state.Progress == nil {
		t := u.Quiet()
		t.Align, t.Halo = render.Right, u.Theme.Paper
		u.Label(render.Rect{X: p.figure.X, Y: p.figure.Bottom() - 26, W: p.figure.W - 16, H: 20}, "Computing…", t)
	}
}
