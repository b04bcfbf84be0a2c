package ui

import "mlsgd/render"

// The measures of the controls, in CSS pixels.
const (
	TextSize = 13
	Row      = 30 // the height of a button or a field
	corner   = 6
)

// Plain is the style of ordinary text.
func (u *UI) Plain() render.TextStyle { return render.TextStyle{Size: TextSize, Color: u.Theme.Ink} }

// Quiet is the style of hints and captions.
func (u *UI) Quiet() render.TextStyle { return render.TextStyle{Size: 12, Color: u.Theme.Muted} }

// Strong is the style of headings.
func (u *UI) Strong(size float64) render.TextStyle {
	return render.TextStyle{Size: size, Color: u.Theme.Ink, Bold: true}
}

// Tint is the paper with a share of a colour in it.
func (u *UI) Tint(c render.Color, share float64) render.Color {
	return render.Mix(u.Theme.Paper, c, share)
}

// Label draws one line in a box, cut short if it must be.
func (u *UI) Label(box render.Rect, text string, t render.TextStyle) {
	if box.W > 0 {
		at := render.Point{X: box.X + box.W*float64(t.Align)/2, Y: box.Center().Y}
		u.Canvas.Text(render.Shorten(text, t, box.W), at, t)
	}
}

// Column hands out rows from the top down.
type Column struct{ X, Y, W float64 }

// Take returns the next row.
func (c *Column) Take(height float64) render.Rect {
	c.Y += height
	return render.Rect{X: c.X, Y: c.Y - height, W: c.W, H: height}
}

// CutLeft takes a width off the left of a box, and returns it.
func CutLeft(box *render.Rect, width float64) render.Rect {
	box.X, box.W = box.X+width, box.W-width
	return render.Rect{X: box.X - width, Y: box.Y, W: width, H: box.H}
}

// CutRight takes a width off the right of a box, and returns it.
func CutRight(box *render.Rect, width float64) render.Rect {
	box.W -= width
	return render.Rect{X: box.Right(), Y: box.Y, W: width, H: box.H}
}

// Middle is a band of a height across the middle of a box.
func Middle(box render.Rect, height float64) render.Rect {
	return render.Rect{X: box.X, Y: box.Y + (box.H-height)/2, W: box.W, H: height}
}

// Paragraph draws wrapped text in a column.
func (u *UI) Paragraph(c *Column, text string, t render.TextStyle) {
	for _, line := range render.Wrap(text, t, c.W) {
		u.Canvas.Text(line, render.Point{X: c.X, Y: c.Take(1.5 * t.Size).Center().Y}, t)
	}
}

// Plate draws a rounded box with a border one pixel wide.
func (u *UI) Plate(box render.Rect, fill, border render.Color) {
	u.Canvas.Fill(box.Rounded(corner), border)
	u.Canvas.Fill(box.Inset(1).Rounded(corner-1), fill)
}

// Card draws a box that floats above the rest, and shields what is below it.
func (u *UI) Card(box render.Rect) {
	shadow := box
	shadow.Y += 4
	for spread := 1.0; spread <= 10; spread++ {
		u.Canvas.Fill(shadow.Inset(2-spread).Rounded(corner+spread), render.Color{A: 3})
	}
	u.Plate(box, u.Theme.Paper, u.Tint(u.Theme.Ink, 0.16))
	u.Add(Widget{Box: box})
}

// Rule draws a hairline along a box of no width or no height.
func (u *UI) Rule(box render.Rect) {
	box.W, box.H = max(box.W, 1), max(box.H, 1)
	u.Canvas.Fill(box.Corners(), u.Theme.Grid)
}

// Ring outlines a control while it has the focus.
func (u *UI) Ring(id string, box render.Rect, radius float64) {
	if id == u.focus {
		u.Canvas.Stroke(render.Closed(box.Inset(-2).Rounded(radius+2)), render.Stroke{Color: u.Theme.Accent, Width: 2})
	}
}

// tooltip explains the control under the pointer.
func (u *UI) tooltip() {
	w := u.find(u.hover)
	if w == nil || w.Tip == "" || u.down {
		return
	}
	t := render.TextStyle{Size: 12, Color: u.Theme.Paper}
	width := min(260, render.TextWidth(w.Tip, t))
	box := render.Rect{Y: w.Box.Bottom() + 6, W: width + 18, H: float64(len(render.Wrap(w.Tip, t, width)))*1.5*t.Size + 10}
	box.X = max(4, min(w.Box.Center().X-box.W/2, u.Window.Right()-box.W-4))
	if box.Bottom() > u.Window.Bottom() {
		box.Y = w.Box.Y - box.H - 6
	}
	u.Canvas.Fill(box.Rounded(corner), u.Tint(u.Theme.Ink, 0.92))
	u.Paragraph(&Column{box.X + 9, box.Y + 5, width}, w.Tip, t)
}
