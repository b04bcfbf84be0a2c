package plot

import (
	"strings"

	"mlsgd/render"
)

// Subscripts is a canvas that sets "_σ" in a text as a subscript, for which Unicode has no letter.
type Subscripts struct{ render.Canvas }

// Clip implements render.Canvas.
func (c Subscripts) Clip(r render.Rect) render.Canvas { return Subscripts{c.Canvas.Clip(r)} }

// Text implements render.Canvas.
func (c Subscripts) Text(text string, at render.Point, style render.TextStyle) {
	count := strings.Count(text, "_σ")
	if count == 0 {
		c.Canvas.Text(text, at, style)
		return
	}
	small, align := style, style.Align
	small.Size, small.Align, style.Align = 0.74*style.Size, render.Left, render.Left
	width := render.TextWidth(text, style) + float64(count)*(render.TextWidth("σ", small)-render.TextWidth("_σ", style))
	along := -width * align.Share()
	put := func(part string, drop float64, style render.TextStyle) {
		along += render.TextWidth(part, style)
		words := strings.TrimLeft(part, " ") // an SVG viewer would drop the spaces at the start
		switch start := along - render.TextWidth(words, style); {
		case words == "":
		case style.Vertical:
			c.Canvas.Text(words, render.Point{X: at.X + drop, Y: at.Y - start}, style)
		default:
			c.Canvas.Text(words, render.Point{X: at.X + start, Y: at.Y + drop}, style)
		}
	}
	for more := true; more; {
		var part string
		part, text, more = strings.Cut(text, "_σ")
		put(part, 0, style)
		if more {
			put("σ", 0.3*style.Size, small)
		}
	}
}
