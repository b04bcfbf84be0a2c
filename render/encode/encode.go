// Package encode writes one picture as a file, in any of the still formats.
package encode

import (
	"image/png"
	"io"

	"mlsgd/render"
	"mlsgd/render/pdf"
	"mlsgd/render/still"
	"mlsgd/render/svg"
)

// Formats are the names of the formats, which are also their files' extensions.
var Formats = []string{"png", "svg", "pdf"}

// Write writes what draw paints, at a size in CSS pixels and with scale image pixels to each.
func Write(w io.Writer, format string, width, height, scale float64, title string, draw func(render.Canvas)) error {
	switch format {
	case "svg":
		return svg.Write(w, width, height, scale, title, draw)
	case "pdf":
		return pdf.Write(w, width, height, scale, title, draw)
	}
	c := still.New(width, height, scale)
	draw(c)
	return png.Encode(w, c.Pixels())
}
