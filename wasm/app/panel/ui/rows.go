package ui

import (
	"math"
	"slices"
	"sort"
	"time"

	"mlsgd/render"
)

const fieldMargin, rowHeight = 9, 19

// row is the part of a field's text that is drawn on one line.
type row struct {
	first int // the place of its first letter in the whole text
	text  string
	gaps  []float64 // where the caret may be: before each letter, and after the last
}

func (r row) last() int { return r.first + len(r.gaps) - 1 }

// x is where a place in the whole text is, or the nearer end of the row.
func (r row) x(place int) float64 { return r.gaps[min(max(place, r.first), r.last())-r.first] }

func (r row) placeAt(x float64) int {
	return r.first + sort.Search(len(r.gaps)-1, func(i int) bool { return (r.gaps[i]+r.gaps[i+1])/2 > x })
}

// wrap cuts text that wraps into rows: at its line breaks, and after the last space that fits a width.
func (u *UI) wrap(text []rune, width float64, wraps bool) (rows []row) {
	for first := 0; first <= len(text); {
		r, rest := row{first: first, gaps: []float64{0}}, text[first:]
		if end := slices.Index(rest, '\n'); wraps && end >= 0 {
			rest = rest[:end]
		}
		first += len(rest) + 1
		afterSpace := 0
		for g := range render.Glyphs(string(rest), u.Plain()) {
			count := len(r.gaps) - 1
			if wraps && count > 0 && g.X+g.Advance > width {
				if afterSpace > 0 {
					count = afterSpace
				}
				rest, r.gaps, first = rest[:count], r.gaps[:count+1], r.first+count
				break
			}
			if rest[count] == ' ' {
				afterSpace = count + 1
			}
			r.gaps = append(r.gaps, g.X+g.Advance)
		}
		r.text = string(rest)
		rows = append(rows, r)
	}
	return rows
}

// rowBox is where the i-th of some rows goes, when together they are in the middle of a field.
func rowBox(inner render.Rect, i, count int) render.Rect {
	top := inner.Center().Y + rowHeight*(float64(i)-float64(count)/2)
	return render.Rect{X: inner.X, Y: top, W: inner.W, H: rowHeight}
}

func (e *editor) rowOf(place int) int {
	return max(sort.Search(len(e.rows), func(i int) bool { return e.rows[i].first > place })-1, 0)
}

func (e *editor) moveByRows(by int, selecting bool) {
	from := e.rowOf(e.caret)
	if to := from + by; to >= 0 && to < len(e.rows) {
		e.moveTo(e.rows[to].placeAt(e.rows[from].x(e.caret)), selecting)
	}
}

// typed draws the text being edited, scrolled so that the caret shows.
func (u *UI) typed(inner render.Rect, f *Field) {
	e, c := &u.editor, u.Canvas.Clip(inner.Inset(-2))
	current := e.rows[e.rowOf(e.caret)]
	caret := current.x(e.caret)
	e.shift = max(0, caret-inner.W, min(e.shift, caret, current.x(current.last())-inner.W))
	span := func(i, from, to int, least float64) []render.Point {
		r, box := e.rows[i], Middle(rowBox(inner, i, len(e.rows)), 17)
		box.X, box.W = box.X-e.shift+r.x(from), max(least, r.x(to)-r.x(from))
		return box.Corners()
	}
	if f.Wrong && f.Fault > 0 {
		c.Fill(span(e.rowOf(f.Fault-1), f.Fault-1, f.Fault, 7), render.Fade(u.Theme.Warn, 0.3))
	}
	from, to := e.selection()
	if from == to {
		c.Fill(span(e.rowOf(from), from, to, 1), u.Theme.Ink)
	}
	for i, r := range e.rows {
		if r.x(from) < r.x(to) {
			c.Fill(span(i, from, to, 0), u.Tint(u.Theme.Accent, 0.26))
		}
		c.Text(r.text, render.Point{X: inner.X - e.shift, Y: rowBox(inner, i, len(e.rows)).Center().Y}, u.Plain())
	}
}

// pointAt puts the caret at a point. A drag selects, and a double click selects all.
func (u *UI) pointAt(inner render.Rect, at render.Point, f *Field, phase Phase) {
	const doubleClick = 400 * time.Millisecond
	e := &u.editor
	rows := u.wrap(e.text, inner.W, f.Wraps)
	i := int(math.Floor((at.Y - rowBox(inner, 0, len(rows)).Y) / rowHeight))
	place := rows[min(max(i, 0), len(rows)-1)].placeAt(at.X - inner.X + e.shift)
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
