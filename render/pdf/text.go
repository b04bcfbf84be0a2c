package pdf

import (
	"slices"

	"mlsgd/render"
)

// inBasicPlane keeps a letter within the 16 bits that fpdf writes. The fonts have one letter beyond
// them, 𝔼, which they also list at a private code.
func inBasicPlane(r rune) rune {
	switch {
	case r == '𝔼':
		return '\ue000'
	case r > 0xffff:
		return '?'
	}
	return r
}

// span is letters of one font that follow each other with no kerning.
type span struct {
	font     render.Font
	text     string
	from, to float64
}

// spansOf sets a text as every canvas does. It fails if the embedded fonts lack a letter.
func spansOf(text string, style render.TextStyle) (spans []span, ok bool) {
	for g := range render.Glyphs(text, style) {
		font, found := render.FontOf(g.Rune, style.Bold)
		if !found {
			return nil, false
		}
		if n := len(spans); n == 0 || spans[n-1].font.Name != font.Name || spans[n-1].to != g.X {
			spans = append(spans, span{font: font, from: g.X})
		}
		last := &spans[len(spans)-1]
		last.text += string(inBasicPlane(g.Rune))
		last.to = g.X + g.Advance
	}
	return spans, true
}

func (d *document) embed(font render.Font) {
	if !d.fonts[font.Name] {
		d.fonts[font.Name] = true
		d.file.AddUTF8FontFromBytes(font.Name, "", slices.Clone(font.File)) // fpdf pads tables in place
	}
}

// PDF's modes of painting text.
const filled, stroked = 0, 1

func (d *document) Text(text string, at render.Point, style render.TextStyle) bool {
	spans, ok := spansOf(text, style)
	if !ok {
		return false
	}
	if style.Vertical {
		d.file.TransformBegin()
		d.file.TransformRotate(90, at.X*points, at.Y*points)
		defer d.file.TransformEnd()
	}
	left := at.X - style.Align.Share()*render.TextWidth(text, style)
	baseline := at.Y + render.BaselineDrop*style.Size
	write := func(mode int) {
		d.file.SetTextRenderingMode(mode)
		for _, s := range spans {
			d.embed(s.font)
			d.file.SetFont(s.font.Name, "", style.Size*points)
			d.file.Text((left+s.from)*points, baseline*points, s.text)
		}
	}
	if style.Halo.A > 0 {
		d.setStroke(render.Stroke{Color: style.Halo, Width: 2 * style.HaloWidth()})
		write(stroked)
	}
	d.setColor(style.Color)
	write(filled)
	return true
}
