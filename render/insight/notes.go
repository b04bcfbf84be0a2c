package insight

import (
	"strings"

	"mlsgd/core/numeric"
	"mlsgd/render"
	"mlsgd/render/plot"
)

// note is a remark beside a picture: what it is about, and the facts.
type note struct {
	about, text string
	warning     bool
	small       bool // its text is no larger than its heading
	list        bool // its first lines are worth showing without the rest
}

// shorten leaves out the last line of a list, and reports whether it could.
func (n *note) shorten() bool {
	const mark, fewest = "\n…", 2
	text := strings.TrimSuffix(n.text, mark)
	if !n.list || strings.Count(text, "\n") < fewest {
		return false
	}
	n.text = text[:strings.LastIndex(text, "\n")] + mark
	return true
}

// unbroken keeps a value on the line of its sign.
var unbroken = strings.NewReplacer(" = ", "\u00a0=\u00a0", "σ ≈ ", "σ\u00a0≈\u00a0", "= ", "=\u00a0",
	" ≤ ", "\u00a0≤\u00a0", " f.", "\u00a0f.")

// annotate writes notes in the right margin, or in columns at the foot if area is too narrow for
// one, and returns the rest. Where there is no room for all of them, the last are left out.
func (s drawing) annotate(area render.Rect, notes []note) render.Rect {
	rest, _ := s.annotateSparing(area, notes)
	return rest
}

// annotateSparing is annotate that also returns what is left of the margin, if there is one.
func (s drawing) annotateSparing(area render.Rect, notes []note) (rest, spare render.Rect) {
	head, body := plot.Small(s.Theme), plot.Body(s.Theme)
	head.Bold = true
	rest, place, columns, gap := area, area, 1, 0.7*s.size
	if area.W >= marginFrom*s.size {
		gap = min(1.4*s.size, area.H/30)
		rest, place = plot.Beside(area, 1-23*s.size/area.W, 2.2*s.size)
	} else {
		body.Size = head.Size
		columns = max(min(int(area.W/(17*s.size)), len(notes)), 1)
		place.H = max(min(0.5*area.H, area.H-14*s.size), 0)
	}
	styleOf := func(n note) render.TextStyle {
		style := body
		if n.small {
			style.Size = head.Size
		}
		return style
	}
	cells := plot.Cells(place, columns, columns, 1.4*s.size)
	heights := make([]float64, len(notes))
	measure := func(i int) {
		lines := len(render.Wrap(notes[i].text, styleOf(notes[i]), cells[0].W))
		heights[i] = plot.LineHeight(head) + plot.LineHeight(styleOf(notes[i]))*float64(lines) + gap
	}
	for i := range notes {
		notes[i].text = unbroken.Replace(notes[i].text)
		measure(i)
	}
	column, tallest := flow(heights, columns)
	for tallest > place.H+gap {
		if last := len(heights) - 1; notes[last].shorten() {
			measure(last)
		} else {
			heights = heights[:last]
		}
		column, tallest = flow(heights, columns)
	}
	if rest.W == area.W {
		rest.H -= tallest + 0.2*s.size
		for i := range cells {
			cells[i].Y, cells[i].H = rest.Bottom()+s.size, tallest+s.size
		}
	}
	for i, height := range heights {
		cell := &cells[column[i]]
		head.Color = s.Theme.Muted
		if notes[i].warning {
			head.Color = s.Theme.Warn
		}
		below := plot.Paragraph(s, *cell, render.Shorten(notes[i].about, head, cell.W), head)
		plot.Paragraph(s, below, notes[i].text, styleOf(notes[i]))
		*cell = plot.Inset(*cell, 0, height, 0, 0)
	}
	if rest.W < area.W {
		spare = cells[0]
	}
	return rest, spare
}

// flow deals blocks into columns, in order, so that the tallest column is about as short as can be.
func flow(heights []float64, columns int) (column []int, tallest float64) {
	for limit := 0.0; ; limit += 4 {
		column, tallest = column[:0], 0
		at, filled := 0, 0.0
		for _, height := range heights {
			if filled > 0 && filled+height > limit {
				at, filled = at+1, 0
			}
			filled += height
			column, tallest = append(column, at), max(tallest, filled)
		}
		if at < columns {
			return column, tallest
		}
	}
}

// sliceNote says, beyond two dimensions, that a measurement is of a slice.
func (s drawing) sliceNote() []note {
	if dim := s.Plan.Landscape().Dim; dim > 2 {
		return []note{{about: "A slice", text: "This is the plane of " + s.axisName(0) + " and " + s.axisName(1) +
			" through the global minimum, smoothed within that plane: 2 of " + plot.Count(dim) + " dimensions."}}
	}
	return nil
}

// rowsNote says if some rows of the data stood in for all.
func rowsNote(rows int) []note {
	if rows > 0 {
		return []note{{about: "A sample of the data", text: "f is averaged over " + numeric.Plural(rows, "row") + " here."}}
	}
	return nil
}
