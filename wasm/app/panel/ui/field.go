package ui

import (
	"sort"
	"strings"
	"time"

	"mlsgd/render"
)

// Clipboard is the system's clipboard.
type Clipboard interface {
	Copy(text string)
	Paste() string
}

// Field is one line of text.
type Field struct {
	ID, Value, Placeholder string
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
	if e.touched, e.applied = false, string(e.text); !f.Apply(e.applied) {
		u.refused.id, u.refused.text = f.ID, e.applied
	}
}

func (u *UI) edit(f *Field, change func()) {
	before := string(u.editor.text)
	change()
	if after := string(u.editor.text); after != before {
		if u.editor.touched = true; f.Typing != nil {
			f.Typing(after)
		}
	}
}

func (u *UI) fieldKey(f *Field, name string) (used bool) {
	e := &u.editor
	switch {
	case name == "Enter":
		if u.commit(f); f.Enter != nil {
			f.Enter()
		}
	case (name == "Escape" && u.popup == nil || name == "Ctrl+z") && e.touched:
		if *e = newEditor(e.applied); f.Revert != nil {
			f.Revert(e.applied)
		}
	case name == "Ctrl+v":
		u.edit(f, func() { e.insert(strings.TrimSpace(u.Clipboard.Paste())) })
	case name == "Ctrl+c" || name == "Ctrl+x":
		if text := e.selected(); text != "" {
			if u.Clipboard.Copy(text); name == "Ctrl+x" {
				u.edit(f, func() { e.insert("") })
			}
		}
	default:
		u.edit(f, func() { used = e.key(name, u.Shift) })
		// The picture's shortcuts must not fire while the user types.
		return used || u.popup == nil && (name == "ArrowUp" || name == "ArrowDown")
	}
	return true
}

// Field draws a text field. Its caret does not blink, so that an idle window sleeps.
func (u *UI) Field(box render.Rect, f Field) {
	t, e, editing := u.Plain(), &u.editor, u.focus == f.ID
	text, inner := u.shown(&f), render.Rect{X: box.X + 9, Y: box.Y, W: box.W - 18, H: box.H}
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
	if editing {
		u.typed(inner, text, &f)
	} else {
		u.Label(inner, text, t)
	}
	u.Add(Widget{
		ID: f.ID, Box: box, Cursor: Beam, field: &f,
		Key:  func(name string) bool { return u.fieldKey(&f, name) },
		Drag: func(at render.Point, phase Phase) { u.pointAt(at.X-inner.X, phase) },
	})
}

// gaps are the places of the caret: before each letter, and after the last.
func (u *UI) gaps() []float64 {
	gaps := []float64{0}
	for g := range render.Glyphs(string(u.editor.text), u.Plain()) {
		gaps = append(gaps, g.X+g.Advance)
	}
	return gaps
}

// typed draws the text being edited, scrolled so that the caret shows.
func (u *UI) typed(inner render.Rect, text string, f *Field) {
	e, gaps := &u.editor, u.gaps()
	e.shift = max(0, gaps[e.caret]-inner.W, min(e.shift, gaps[e.caret], gaps[len(gaps)-1]-inner.W))
	c, line := u.Canvas.Clip(inner.Inset(-2)), Middle(inner, 17)
	span := func(from, to int, least float64) render.Rect {
		return render.Rect{X: inner.X - e.shift + gaps[from], Y: line.Y, W: max(least, gaps[to]-gaps[from]), H: line.H}
	}
	if f.Wrong && f.Fault > 0 {
		at := min(f.Fault-1, len(e.text))
		c.Fill(span(at, min(at+1, len(e.text)), 7).Corners(), render.Fade(u.Theme.Warn, 0.3))
	}
	if from, to := e.selection(); from < to {
		c.Fill(span(from, to, 0).Corners(), u.Tint(u.Theme.Accent, 0.26))
	} else {
		c.Fill(span(from, to, 1).Corners(), u.Theme.Ink)
	}
	c.Text(text, render.Point{X: inner.X - e.shift, Y: inner.Center().Y}, u.Plain())
}

// pointAt puts the caret at x. A drag selects, and a double click selects all.
func (u *UI) pointAt(x float64, phase Phase) {
	const doubleClick = 400 * time.Millisecond
	e, gaps := &u.editor, u.gaps()
	place := sort.Search(len(e.text), func(i int) bool { return (gaps[i]+gaps[i+1])/2 > x+e.shift })
	switch {
	case phase == Press && place == e.caret && time.Since(e.pressed) < doubleClick:
		e.anchor, e.caret = 0, len(e.text)
	case phase == Press:
		e.moveTo(place, u.Shift)
		e.pressed = time.Now()
	case phase == Move:
		e.moveTo(place, true)
	}
}
