package ui

import (
	"slices"

	"mlsgd/render"
)

// under is the topmost widget at the pointer that is wanted.
func (u *UI) under(wanted func(*Widget) bool) *Widget {
	for i := len(u.widgets) - 1; i >= u.floor; i-- {
		if w := u.widgets[i]; w.Box.Contains(u.pointer) && w.clip.Contains(u.pointer) && wanted(&w) {
			return &w
		}
	}
	return nil
}

// Point takes the pointer's state, and reports whether anything may have changed.
func (u *UI) Point(at render.Point, down bool, wheel float64) (changed bool) {
	moved, pressed, released := at != u.pointer, down && !u.down, u.down && !down
	u.pointer, u.down = at, down
	hover, over := "", u.under(func(*Widget) bool { return true })
	if over != nil && (!down || pressed) {
		hover = over.ID
	}
	changed, u.hover = hover != u.hover || pressed || released, hover
	if wheel != 0 {
		if w := u.under(func(w *Widget) bool { return w.Wheel != nil }); w != nil {
			w.Wheel(wheel)
			changed = true
		}
	}
	held := u.held
	switch {
	case pressed:
		u.press(over)
	case held == nil:
	case released:
		u.held = nil
		if held.Drag != nil {
			held.Drag(at, Release)
		} else if held.Click != nil && over != nil && over.ID == held.ID {
			over.Click()
		}
	case moved && held.Drag != nil:
		held.Drag(at, Move)
		changed = true
	}
	return changed
}

// press leaves the focus only in a text field, so that after a click on a
// button the keys are still the picture's shortcuts.
func (u *UI) press(w *Widget) {
	if u.held = w; w != nil && w.field != nil {
		u.Focus(w.ID)
	} else {
		u.Focus("")
	}
	if w != nil && w.Drag != nil {
		w.Drag(u.pointer, Press)
	}
}

// Pointing reports whether the pointer is the controls', and the shape it should have.
func (u *UI) Pointing() (taken bool, cursor Cursor) {
	w := u.held
	if !u.down {
		w = u.under(func(*Widget) bool { return true })
	}
	if w == nil {
		return false, Arrow
	}
	return true, w.Cursor
}

// Focused is the control that has the keyboard, or "".
func (u *UI) Focused() string { return u.focus }

// Focus gives the keyboard to a control of the last layout, or with "" to
// none. What was typed into the field that had it is applied.
func (u *UI) Focus(id string) {
	if id == u.focus {
		return
	}
	u.Commit()
	u.focus = id
	w := u.find(id)
	if w == nil {
		return
	}
	if w.field != nil {
		u.editor = newEditor(u.shown(w.field))
	}
	if w.scroll != nil {
		w.scroll.reveal(w.Box, w.clip)
	}
}

// Type takes one typed letter, and reports whether a control used it.
func (u *UI) Type(letter rune) bool {
	if w := u.find(u.focus); w != nil && w.field != nil {
		u.edit(w.field, func() { u.editor.insert(string(letter), false) })
		return true
	}
	return u.Key(string(letter))
}

// Key takes one key, and reports whether a control used it. An open popup uses them all.
func (u *UI) Key(name string) bool {
	w := u.find(u.focus)
	switch {
	case w != nil && w.Key != nil && w.Key(name):
	case w != nil && w.Click != nil && (name == "Enter" || name == " "):
		w.Click()
	case name == "Tab" && u.Shift, name == "ArrowUp" && u.popup != nil:
		u.advance(-1)
	case name == "Tab", name == "ArrowDown" && u.popup != nil:
		u.advance(1)
	case name == "Escape" && u.popup != nil:
		u.Close()
	case name == "Escape" && w != nil:
		u.Focus("")
	case u.popup != nil:
		u.popup.scroll.key(name)
	default:
		return w != nil && w.scroll != nil && w.scroll.key(name)
	}
	return true
}

// advance moves the focus on or back, round the controls within reach.
func (u *UI) advance(by int) {
	var ids []string
	for _, w := range u.widgets[u.floor:] {
		if w.focusable() {
			ids = append(ids, w.ID)
		}
	}
	if len(ids) == 0 {
		return
	}
	at := slices.Index(ids, u.focus)
	if at < 0 && by < 0 {
		at = 0
	}
	u.Focus(ids[(at+by+len(ids))%len(ids)])
}
