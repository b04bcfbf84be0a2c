package ui

import "mlsgd/render"

// Look is how much a button stands out.
type Look uint8

// The looks of buttons.
const (
	Bare Look = iota
	Outline
	Primary
	Link
	Item // a row of a list
)

// Button is a label, an icon or both. Without Click it is greyed out.
type Button struct {
	ID, Label string
	Icon      *Icon
	Aside     string // quiet text at the right of an Item
	Tip       string
	Look      Look
	On        bool
	Click     func()
}

const padding, iconRoom = 11, 24

// Width is the width that suits the button.
func (b Button) Width() float64 {
	if b.Label == "" {
		return Row
	}
	width := render.TextWidth(b.Label, render.TextStyle{Size: TextSize}) + 2*padding
	if b.Icon != nil {
		width += iconRoom - 3
	}
	return float64(int(width) + 1)
}

// Button draws a button.
func (u *UI) Button(box render.Rect, b Button) {
	theme, t := u.Theme, u.Plain()
	lit, radius := u.hover == b.ID && b.Click != nil, float64(corner)
	var fill render.Color
	switch {
	case b.Click == nil:
		t.Color = u.Tint(theme.Muted, 0.55)
	case b.Look == Primary:
		fill, t.Color = theme.Accent, theme.Paper
		if lit {
			fill = render.Mix(fill, theme.Ink, 0.25)
		}
		if b.Label == "" {
			radius = box.H / 2
		}
	case b.On:
		fill, t.Color = u.Tint(theme.Accent, 0.11), theme.Accent
	case lit:
		fill = u.Tint(theme.Ink, 0.06)
	}
	if b.Look == Link && b.Click != nil {
		t.Color = theme.Accent
	}
	if b.Look == Outline || b.Look == Primary && b.Click == nil {
		u.Plate(box, theme.Paper, u.Tint(theme.Ink, 0.2))
		u.Canvas.Fill(box.Inset(1).Rounded(radius-1), fill)
	} else {
		u.Canvas.Fill(box.Rounded(radius), fill)
	}
	u.face(box, b, t)
	u.Ring(b.ID, box, radius)
	if b.Click != nil {
		u.Add(Widget{ID: b.ID, Box: box, Cursor: Hand, Tip: b.Tip, Click: b.Click})
	}
}

func (u *UI) face(box render.Rect, b Button, t render.TextStyle) {
	if b.Label == "" && b.Icon != nil {
		u.Icon(b.Icon, box.Center(), t.Color)
		return
	}
	box.X, box.W = box.X+padding, box.W-2*padding
	if b.Icon != nil {
		u.Icon(b.Icon, render.Point{X: box.X + 7, Y: box.Center().Y}, t.Color)
		CutLeft(&box, iconRoom-3)
	} else if b.Look != Item {
		t.Align = render.Center
	}
	if b.Aside != "" {
		aside := u.Quiet()
		aside.Align = render.Right
		u.Label(CutRight(&box, render.TextWidth(b.Aside, aside)+8), b.Aside, aside)
	}
	u.Label(box, b.Label, t)
}

// Switch draws an on-off switch at the left of a box.
func (u *UI) Switch(box render.Rect, id string, on bool, set func(bool)) {
	track := Middle(CutLeft(&box, 32), 18)
	fill, knob := u.Tint(u.Theme.Ink, 0.32), render.Point{X: track.X + 9, Y: track.Center().Y}
	if on {
		fill, knob.X = u.Theme.Accent, track.Right()-9
	}
	u.Canvas.Fill(track.Rounded(9), fill)
	u.Canvas.Dots([]render.Point{knob}, render.Dot{Radius: 7, Fill: u.Theme.Paper})
	u.Ring(id, track, 9)
	u.Add(Widget{ID: id, Box: track.Inset(-4), Cursor: Hand, Click: func() { set(!on) }})
}

// Select draws the label of the chosen item, and opens a menu of them all.
func (u *UI) Select(box render.Rect, id, label string, items func() []Button) {
	u.Button(box, Button{ID: id, Look: Outline, Icon: &Icon{}, Click: func() { u.OpenMenu(id, items) }})
	box.X, box.W = box.X+9, box.W-13
	u.Icon(Down, CutRight(&box, 20).Center(), u.Theme.Muted)
	u.Label(box, label, u.Plain())
}
