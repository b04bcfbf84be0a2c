package ui

import (
	"slices"
	"strings"
	"time"
	"unicode"
)

// longestText bounds a field, in letters. It is past the limit of every
// setting, so that text cut here is refused, never applied in part.
const longestText = 1 << 17

// editor is the text being typed, with the selection from anchor to caret.
type editor struct {
	text          []rune
	caret, anchor int
	applied       string  // what the field held when it was last applied
	touched       bool    // since then
	shift         float64 // how far the text is scrolled to the left
	pressed       time.Time
	rows          []row // as last drawn
}

func newEditor(text string) editor {
	runes := []rune(text)
	return editor{text: runes, caret: len(runes), applied: text}
}

func (e *editor) selection() (from, to int) { return min(e.caret, e.anchor), max(e.caret, e.anchor) }

func (e *editor) selected() string {
	from, to := e.selection()
	return string(e.text[from:to])
}

// insert puts text in place of the selection. Unless it is multiline, its line breaks become spaces.
func (e *editor) insert(text string, multiline bool) {
	from, to := e.selection()
	runes := []rune(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && (r != '\n' || !multiline) {
			return ' '
		}
		return r
	}, text))
	runes = runes[:min(len(runes), max(0, longestText-len(e.text)+to-from))]
	e.text = slices.Replace(e.text, from, to, runes...)
	e.moveTo(from+len(runes), false)
}

func (e *editor) moveTo(place int, selecting bool) {
	if e.caret = min(max(place, 0), len(e.text)); !selecting {
		e.anchor = e.caret
	}
}

// word is the far end of the word before the caret (by −1) or after it (by 1).
func (e *editor) word(by int) int {
	place := e.caret
	for _, wanted := range []bool{false, true} {
		for next := place + min(by, 0); next >= 0 && next < len(e.text); next += by {
			if (unicode.IsLetter(e.text[next]) || unicode.IsDigit(e.text[next])) != wanted {
				break
			}
			place += by
		}
	}
	return place
}

// lineEnd is the start (by −1) or the end (by 1) of the caret's line, or of the whole text.
func (e *editor) lineEnd(by int, whole bool) int {
	place := e.caret
	for next := place + min(by, 0); next >= 0 && next < len(e.text) && (whole || e.text[next] != '\n'); next += by {
		place += by
	}
	return place
}

// key moves or deletes, and reports whether it knows the key.
func (e *editor) key(name string, shift bool) bool {
	name, byWord := strings.CutPrefix(name, "Ctrl+")
	back, on := e.caret-1, e.caret+1
	if byWord {
		back, on = e.word(-1), e.word(1)
	}
	from, to := e.selection()
	if from < to && !shift && !byWord {
		back, on = from, to
	}
	switch name {
	case "ArrowLeft":
		e.moveTo(back, shift)
	case "ArrowRight":
		e.moveTo(on, shift)
	case "Home":
		e.moveTo(e.lineEnd(-1, byWord), shift)
	case "End":
		e.moveTo(e.lineEnd(1, byWord), shift)
	case "Backspace", "Delete":
		if from == to && name == "Delete" {
			e.moveTo(on, true)
		} else if from == to {
			e.moveTo(back, true)
		}
		e.insert("", false)
	case "a":
		e.anchor, e.caret = 0, len(e.text)
	default:
		return false
	}
	return true
}
