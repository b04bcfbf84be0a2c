package ui

import (
	"strings"

	"mlsgd/render"
)

// Clipboard is the system's clipboard.
type Clipboard interface {
	Copy(text string)
	Paste() string
}

// Field is text to edit.
type Field struct {
	ID, Value, Placeholder string
	// Wraps is set for text that may take several rows. FieldHeight gives the room that it needs.
	Wraps bool
	// Multiline is set if, besides, Enter starts a new line.
	Multiline bool
	// Apply is told the text on Enter and when the field is left. If it refuses,
	// the field keeps the text for mending, until Forget.
	Apply func(text string) (accepted bool)
	// Typing, if set, is told the text after every change.
	Typing func(text string)
	// Revert, if set, takes back what Typing did when the edit is abandoned.
	// It is told what the field held before.
	Revert func(before string)
	// Enter, if set, follows Apply when Enter is pressed.
	Enter func()
	Wrong bool
	Fault int // while Wrong, the letter at fault from 1, or 0
}

// Forget drops the text that a field was refused.
func (u *UI) Forget() { u.refused.id = "" }

func (u *UI) shown(f *Field) string {
	if u.refused.id == f.ID {
		return u.refused.text
	}
	return f.Value
}

// Commit applies what has been typed into the field that has the focus.
func (u *UI) Commit() {
	if w := u.find(u.focus); w != nil && w.field != nil {
		u.commit(w.field)
	}
}

func (u *UI) commit(f *Field) {
	e := &u.editor
	if !e.touched {
		return
	}
	u.Forget()
	e.touched, e.applied = false, string(e.text)
	if !f.Apply(e.applied) {
		u.refused.id, u.refused.text = f.ID, e.applied
	}
}

func (u *UI) edit(f *Field, change func()) {
	before := string(u.editor.text)
	change()
	if after := string(u.editor.text); after != before {
		u.editor.touched = true
		if f.Typing != nil {
			f.Typing(after)
		}
	}
}

func (u *UI) fieldKey(f *Field, name string) (used bool) {
	e := &u.editor
	switch {
	case name == "Enter" && f.Multiline:
		u.edit(f, func() { e.insert("\n", true) })
	case name == "ArrowUp" && f.Wraps:
		e.moveByRows(-1, u.Shift)
	case name == "ArrowDown" && f.Wraps:
		e.moveByRows(1, u.Shift)
	case name == "Enter":
		u.commit(f)
		if f.Enter != nil {
			f.Enter()
		}
	case (name == "Escape" && u.popup == nil || name == "Ctrl+z") && (e.touched || f.Wrong && f.Revert != nil):
		*e = newEditor(e.applied)
		if f.Revert != nil {
			f.Revert(e.applied)
		}
	case name == "Ctrl+v":
		u.edit(f, func() { e.insert(strings.TrimSpace(u.Clipboard.Paste()), f.Multiline) })
	case name == "Ctrl+c" || name == "Ctrl+x":
		if text := e.selected(); text != "" {
			u.Clipboard.Copy(text)
			if name == "Ctrl+x" {
				u.edit(f, func() { e.insert("", false) })
			}
		}
	default:
		u.edit(f, func() { used = e.key(name, u.Shift) })
		// The picture's shortcuts must not fire while the user types.
		return used || u.popup == nil && (name == "ArrowUp" || name == "ArrowDown")
	}
	return true
}

// FieldHeight is the height of a field of a width.
func (u *UI) FieldHeight(f Field, width float64) float64 {
	text := []rune(u.shown(&f))
	if u.focus == f.ID && u.editor.touched {
		text = u.editor.text
	}
	return Row + rowHeight*float64(len(u.wrap(text, width-2*fieldMargin, f.Wraps))-1)
}

// Field draws a text field. Its caret does not blink, so that an idle window sleeps.
func (u *UI) Field(box render.Rect, f Field) {
	t, e, editing := u.Plain(), &u.editor, u.focus == f.ID
	text, inner := u.shown(&f), render.Rect{X: box.X + fieldMargin, Y: box.Y, W: box.W - 2*fieldMargin, H: box.H}
	if editing && !e.touched && e.applied != text {
		*e = newEditor(text)
		e.anchor = e.caret
	}
	border := u.Tint(u.Theme.Ink, 0.2)
	if f.Wrong {
		border = u.Theme.Warn
	} else if editing {
		border = u.Theme.Accent
	}
	if editing {
		text = string(e.text)
		u.Canvas.Fill(box.Inset(-2).Rounded(corner+2), render.Fade(border, 0.3))
	}
	u.Plate(box, u.Theme.Paper, border)
	if text == "" {
		u.Label(inner, f.Placeholder, u.Quiet())
	}
	rows := u.wrap([]rune(text), inner.W, f.Wraps)
	switch {
	case editing:
		e.rows = rows
		u.typed(inner, &f)
	case f.Wraps:
		for i, r := range rows {
			u.Label(rowBox(inner, i, len(rows)), r.text, t)
		}
	default:
		u.Label(inner, text, t)
	}
	u.Add(Widget{
		ID: f.ID, Box: box, Cursor: Beam, field: &f,
		Key:  func(name string) bool { return u.fieldKey(&f, name) },
		Drag: func(at render.Point, phase Phase) { u.pointAt(inner, at, &f, phase) },
	})
}
