package insight

import (
	"math"
	"slices"
	"strings"

	"mlsgd/core/landscape"
	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/plot"
)

// typesetter sets "_σ" as a subscript, for which Unicode has no letter.
type typesetter struct{ render.Canvas }

func (t typesetter) Clip(r render.Rect) render.Canvas { return typesetter{t.Canvas.Clip(r)} }

func (t typesetter) Text(text string, at render.Point, style render.TextStyle) {
	parts := strings.Split(text, "_σ")
	if len(parts) == 1 {
		t.Canvas.Text(text, at, style)
		return
	}
	small, align := style, style.Align
	small.Size, small.Align, style.Align = 0.74*style.Size, render.Left, render.Left
	width := render.TextWidth(strings.Join(parts, ""), style) + float64(len(parts)-1)*render.TextWidth("σ", small)
	along := -width * float64(align) / 2
	put := func(part string, drop float64, style render.TextStyle) {
		place := render.Point{X: at.X + along, Y: at.Y + drop}
		if style.Vertical {
			place = render.Point{X: at.X + drop, Y: at.Y - along}
		}
		// An SVG viewer would drop the spaces at the start.
		if words := strings.TrimLeft(part, " "); words != "" {
			indent := render.TextWidth(part[:len(part)-len(words)], style)
			if style.Vertical {
				place.Y -= indent
			} else {
				place.X += indent
			}
			t.Canvas.Text(words, place, style)
		}
		along += render.TextWidth(part, style)
	}
	for i, part := range parts {
		if i > 0 {
			put("σ", 0.3*style.Size, small)
		}
		put(part, 0, style)
	}
}

// note is a remark beside a picture: what it is about, and the facts.
type note struct {
	about, text string
	warning     bool
}

// unbroken keeps a value on the line of its sign.
var unbroken = strings.NewReplacer(" = ", "\u00a0=\u00a0", "σ ≈ ", "σ\u00a0≈\u00a0", "= ", "=\u00a0", " f.", "\u00a0f.")

// annotate writes notes in the right margin, or in columns at the foot if area is too narrow for
// one, and returns the rest. Where there is no room for all of them, the last are left out.
func (s sheet) annotate(area render.Rect, notes []note) render.Rect {
	rest, _ := s.annotateSparing(area, notes)
	return rest
}

// annotateSparing is annotate that also returns what is left of the margin, if there is one.
func (s sheet) annotateSparing(area render.Rect, notes []note) (rest, spare render.Rect) {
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
	cells := plot.Cells(place, columns, columns, 1.4*s.size)
	heights := make([]float64, len(notes))
	for i, n := range notes {
		n.text = unbroken.Replace(n.text)
		notes[i], heights[i] = n, plot.LineHeight(head)+plot.LineHeight(body)*float64(len(render.Wrap(n.text, body, cells[0].W)))+gap
	}
	column, tallest := flow(heights, columns)
	for tallest > place.H+gap {
		heights = heights[:len(heights)-1]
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
		if head.Color = s.Theme.Muted; notes[i].warning {
			head.Color = s.Theme.Warn
		}
		plot.Paragraph(s, plot.Paragraph(s, *cell, render.Shorten(notes[i].about, head, cell.W), head), notes[i].text, body)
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

// num writes a number to three digits.
func num(v float64) string { return plot.Number(v, 3) }

// plural writes a count of things.
func plural(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return plot.Count(n) + " " + thing
}

// vector writes a point or a direction: beyond two dimensions, the coordinates of the slice.
func (s sheet) vector(v []float64, digits int) string {
	if len(v) == 1 {
		return plot.Number(v[0], digits)
	}
	parts, rounding := []string{}, 1e-14*study.Norm(v)
	if len(v) > 2 {
		v, parts = s.shown(v), []string{"…"}
	}
	for _, x := range slices.Backward(v) {
		if math.Abs(x) < rounding {
			x = 0
		}
		// Between commas, thousands cannot be set apart by commas too.
		parts = slices.Insert(parts, 0, strings.ReplaceAll(plot.Number(x, digits), ",", ""))
	}
	return "(" + strings.Join(parts, ",\u00a0") + ")"
}

// near writes a place to the precision that the box makes sensible.
func (s sheet) near(x []float64) string {
	if x == nil {
		return ""
	}
	unit, rounded := plot.RoundStep(study.Narrowest(s.Plan.Runs[0].Box)/2000), make([]float64, len(x))
	for d, v := range x {
		if v > unit || v < -unit {
			rounded[d] = v
		}
	}
	return " near " + s.vector(rounded, 3)
}

// region writes a box, in short if all its sides are alike.
func region(box landscape.Box) string {
	side := func(r landscape.Range) string { return "[" + num(r.Lo) + ", " + num(r.Hi) + "]" }
	switch {
	case len(box) == 1:
		return side(box[0])
	case len(box) == 2 && side(box[0]) == side(box[1]):
		return side(box[0]) + "²"
	case len(box) == 2:
		return side(box[0]) + " × " + side(box[1])
	}
	return side(box[0]) + " × …"
}

// axisName is the name of one of the coordinates shown.
func (s sheet) axisName(shown int) string {
	return plot.Variable(s.Plan.Landscape().Axes[s.Plan.View.Slice[shown]])
}

// sliceNote says, beyond two dimensions, that a measurement is of a slice.
func (s sheet) sliceNote() []note {
	if dim := s.Plan.Landscape().Dim; dim > 2 {
		return []note{{about: "A slice", text: "This is the plane of " + s.axisName(0) + " and " + s.axisName(1) +
			" through the global minimum, smoothed within that plane: 2 of " + plot.Count(dim) + " dimensions."}}
	}
	return nil
}

// rowsNote says if some rows of the data stood in for all.
func rowsNote(rows int) []note {
	if rows > 0 {
		return []note{{about: "A sample of the data", text: "f is averaged over " + plural(rows, "row") + " here."}}
	}
	return nil
}

// shown gives the coordinates of a vector that are drawn: the only one, or the slice's two.
func (s sheet) shown(v []float64) []float64 {
	if len(v) == 1 {
		return v
	}
	return []float64{v[s.Plan.View.Slice[0]], v[s.Plan.View.Slice[1]]}
}
