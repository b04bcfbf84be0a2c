package plot

import (
	"slices"

	"mlsgd/render"
)

// Title is the style of a panel's heading.
func Title(t *render.Theme) render.TextStyle {
	return render.TextStyle{Size: t.TextSize * 1.12, Color: t.Ink, Bold: true}
}

// Body is the style of sentences and readouts.
func Body(t *render.Theme) render.TextStyle { return render.TextStyle{Size: t.TextSize, Color: t.Ink} }

// Small is the style of ticks and remarks.
// Inlined at its many calls, it would show in the browser's download.
//
//go:noinline
func Small(t *render.Theme) render.TextStyle {
	return render.TextStyle{Size: t.TextSize * 0.88, Color: t.Muted}
}

// LineHeight is the distance between lines of text.
func LineHeight(s render.TextStyle) float64 { return 1.35 * s.Size }

// Longest is the first of the wordings that fits width, or else the last, shortened.
func Longest(s render.TextStyle, width float64, wordings ...string) string {
	for _, text := range wordings {
		if render.TextWidth(text, s) <= width {
			return text
		}
	}
	return render.Shorten(wordings[len(wordings)-1], s, width)
}

// Paragraph wraps text into the top of area, as many lines as fit, and returns what is left below.
func Paragraph(c render.Canvas, area render.Rect, text string, s render.TextStyle) render.Rect {
	if text == "" {
		return area
	}
	x, height := area.X+s.Align.Share()*area.W, LineHeight(s)
	lines := render.Wrap(text, s, area.W)
	for i, line := range lines {
		if area.H < height {
			break
		}
		if area.H < 2*height && i < len(lines)-1 {
			line += " …"
		}
		c.Text(render.Shorten(line, s, area.W), render.Point{X: x, Y: area.Y + height/2}, s)
		area = Inset(area, 0, height, 0, 0)
	}
	return area
}

// Heading writes a title and a quiet remark at the top of area, and returns what is left below.
// The remark runs on from the title if one line holds both.
func Heading(c render.Canvas, area render.Rect, t *render.Theme, title, remark string) render.Rect {
	if lead := render.TextWidth(title, Title(t)) + t.TextSize; lead+render.TextWidth(remark, Small(t)) <= area.W {
		c.Text(remark, render.Point{X: area.X + lead, Y: area.Y + LineHeight(Title(t))/2 + 0.09*t.TextSize}, Small(t))
		remark = ""
	}
	area = Paragraph(c, area, render.Shorten(title, Title(t), area.W), Title(t))
	return Inset(Paragraph(c, area, remark, Small(t)), 0, t.TextSize/3, 0, 0)
}

// Notice writes a message in the middle of area, in place of a picture.
func Notice(c render.Canvas, area render.Rect, t *render.Theme, text string) {
	s := Body(t)
	s.Color, s.Halo, s.Align = t.Muted, t.Paper, render.Center
	side := max(area.W-34*s.Size, area.W/10) / 2
	height := LineHeight(s) * float64(len(render.Wrap(text, s, area.W-2*side)))
	Paragraph(c, Inset(area, side, max(area.H-height-1, 0)/2, side, 0), text, s)
}

// Tag writes one line on a slip of paper that keeps it legible over a picture.
// It is placed by at and s.Align, then moved to lie within bounds, and its rectangle is returned.
func Tag(
	c render.Canvas, bounds render.Rect, t *render.Theme, text string, at render.Point, s render.TextStyle,
) render.Rect {
	pad := s.Size / 3
	text = render.Shorten(text, s, bounds.W-2*pad)
	slip := render.Rect{X: at.X, Y: at.Y - LineHeight(s)/2, W: render.TextWidth(text, s) + 2*pad, H: LineHeight(s)}
	if text == "" || slip.H > bounds.H {
		return render.Rect{X: at.X, Y: at.Y}
	}
	slip.X -= s.Align.Share() * slip.W
	slip, s.Align = moveInto(bounds, slip), render.Left
	c.Fill(slip.Rounded(3), render.Fade(t.Paper, 0.86))
	c.Text(text, render.Point{X: slip.X + pad, Y: slip.Y + slip.H/2}, s)
	return slip
}

// Label is a piece of coloured text that belongs at a point.
type Label struct {
	Text  string
	At    render.Point
	Color render.Color
}

// Tags stacks tags in a corner of bounds: down from the top left, or up from the bottom right. Their
// points are ignored.
func Tags(c render.Canvas, bounds render.Rect, t *render.Theme, align render.Align, tags []Label) {
	s := Small(t)
	for _, tag := range tags {
		s.Color = tag.Color
		if align == render.Left {
			bounds = Inset(bounds, 0, Tag(c, bounds, t, tag.Text, render.Point{X: bounds.X, Y: bounds.Y}, s).H+2, 0, 0)
		} else {
			bounds = Inset(bounds, 0, 0, 0, Tag(c, bounds, t, tag.Text,
				render.Point{X: bounds.Right(), Y: bounds.Bottom()}, s).H+2)
		}
	}
}

// Labels writes each label from its point, moved up or down as little as keeps
// them apart and within bounds. It names lines on the lines themselves.
func Labels(c render.Canvas, bounds render.Rect, t *render.Theme, given []Label) {
	s := Small(t)
	s.Halo = t.Paper
	line := 1.2 * s.Size
	var labels []Label // from the top down
	for _, l := range given {
		if l.Text != "" && l.At.Finite() && float64(len(labels)+1)*line <= bounds.H {
			labels = append(labels, l)
			for i := len(labels) - 1; i > 0 && labels[i-1].At.Y > l.At.Y; i-- {
				labels[i-1], labels[i] = l, labels[i-1]
			}
		}
	}
	limit := bounds.Y + line/2
	for i := range labels {
		labels[i].At.Y = max(labels[i].At.Y, limit)
		limit = labels[i].At.Y + line
	}
	limit = bounds.Y + bounds.H - line/2
	for _, l := range slices.Backward(labels) {
		text := render.Shorten(l.Text, s, bounds.W)
		box := render.Rect{X: l.At.X, Y: min(l.At.Y, limit), W: render.TextWidth(text, s)}
		s.Color, limit = l.Color, box.Y-line
		c.Text(text, render.Point{X: moveInto(bounds, box).X, Y: box.Y}, s)
	}
}

// Readout shows lines of text in a box beside the pointer, within bounds. Their points are ignored.
func Readout(c render.Canvas, bounds render.Rect, t *render.Theme, pointer render.Point, lines []Label) {
	s := Small(t)
	pad, line := s.Size/2, LineHeight(s)
	lines = lines[:max(min(len(lines), int((bounds.H-pad)/line)), 0)]
	box := render.Rect{X: pointer.X + 14, Y: pointer.Y + 14, H: line*float64(len(lines)) + pad}
	for _, l := range lines {
		box.W = min(max(box.W, render.TextWidth(l.Text, s)+2*pad), bounds.W)
	}
	if box.X+box.W > bounds.X+bounds.W {
		box.X = pointer.X - 14 - box.W
	}
	box = moveInto(bounds, box)
	c.Fill(box.Rounded(3), render.Fade(t.Paper, 0.94))
	c.Stroke(render.Closed(box.Rounded(3)), render.Stroke{Color: t.Grid, Width: 1})
	for i, l := range lines {
		s.Color = l.Color
		c.Text(render.Shorten(l.Text, s, box.W-2*pad+0.5),
			render.Point{X: box.X + pad, Y: box.Y + pad/2 + line*(float64(i)+0.5)}, s)
	}
}

// Lettered is the name of the i-th of count panels, led by its letter if the theme is for print.
func Lettered(t *render.Theme, i, count int, name string) string {
	if !t.Printed || count < 2 {
		return name
	}
	return "(" + string(rune('a'+i)) + ") " + name
}
