package ui

import (
	"math"

	"mlsgd/render"
)

// Popup is a menu or a dialog. While one is open it takes all input.
type Popup struct {
	Title   string // makes it a dialog, in the middle of the window
	Width   float64
	Content func(*Column)
	// First is the control that takes the focus.
	First string

	anchor render.Rect // a menu hangs from it
	opener string      // gets the focus back
	scroll Scroll
	fresh  bool
}

// Open shows a popup, in place of any other.
func (u *UI) Open(p Popup) {
	u.Close()
	p.opener, p.fresh = u.focus, true
	u.Focus("")
	u.popup = &p
}

// Close closes the popup, if one is open.
func (u *UI) Close() {
	if u.popup != nil {
		u.focus, u.popup, u.editor = u.popup.opener, nil, editor{}
	}
}

// OpenMenu shows a list of items under a control. An item without a label is a
// rule, and one without an ID a heading. Choosing one closes the menu.
func (u *UI) OpenMenu(under string, items func() []Button) {
	anchor, _ := u.Where(under)
	p := Popup{anchor: anchor, Width: max(anchor.W, 110)}
	for _, item := range items() {
		p.Width = max(p.Width, item.Width()+render.TextWidth(item.Aside, u.Quiet())+36)
		if u.focus != "" && item.Click != nil && (p.First == "" || item.On) {
			p.First = item.ID
		}
	}
	p.Content = func(c *Column) {
		for _, item := range items() {
			if item.Label == "" {
				u.Rule(Middle(c.Take(11), 1))
				continue
			}
			if item.ID == "" {
				heading := c.Take(Row - 4)
				CutLeft(&heading, padding)
				u.Label(heading, item.Label, u.Strong(TextSize-1.5))
				continue
			}
			if choose := item.Click; choose != nil {
				item.Click = func() {
					u.Close()
					choose()
				}
			}
			item.Look = Item
			u.Button(c.Take(Row), item)
		}
	}
	u.Open(p)
}

func (u *UI) layoutPopup() {
	p, room := u.popup, u.Window.Inset(8)
	u.floor = len(u.widgets)
	u.Add(Widget{Box: u.Window, Click: u.Close})
	margin, heading := 6.0, 0.0
	if p.Title != "" {
		margin, heading = 20, 36
		u.Canvas.Fill(u.Window.Corners(), render.Color{R: 10, G: 14, B: 22, A: 90})
	}
	box := render.Rect{W: math.Ceil(min(p.Width, room.W))}
	box.H = math.Ceil(min(room.H, heading+2*margin+u.Measure(func() float64 {
		c := Column{W: box.W - 2*margin}
		p.Content(&c)
		return c.Y
	})))
	box.X, box.Y = math.Round(room.Center().X-box.W/2), math.Round(room.Y+min(0.14*room.H, (room.H-box.H)/2))
	if p.Title == "" {
		box = hang(box, p.anchor, room)
	}
	u.Card(box)
	body := render.Rect{X: box.X, Y: box.Y + heading + 1, W: box.W, H: box.H - heading - 2}
	u.Scroll(body, margin-1, &p.scroll, p.Content)
	if p.Title != "" {
		top := render.Rect{X: box.X + margin - 1, Y: box.Y + 13, W: box.W - margin - 11, H: Row}
		u.Button(CutRight(&top, Row), Button{ID: "close", Icon: Cross, Click: u.Close})
		u.Label(top, p.Title, u.Strong(15))
	}
	if p.fresh {
		p.fresh = false
		u.Focus(p.First)
	}
}

// hang places a menu below its anchor, or above if there is more room there.
func hang(box, anchor, room render.Rect) render.Rect {
	const gap = 4
	below, above := room.Bottom()-anchor.Bottom()-gap, anchor.Y-gap-room.Y
	box.X, box.Y = max(room.X, min(anchor.X, room.Right()-box.W)), anchor.Bottom()+gap
	if box.H > below && above > below {
		box.H = min(box.H, above)
		box.Y = anchor.Y - gap - box.H
	} else {
		box.H = min(box.H, below)
	}
	return box
}
