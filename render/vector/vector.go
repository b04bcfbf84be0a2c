// Package vector is the Canvas of the SVG and PDF exports. It reduces a picture to the few things
// that a Document can hold: text stays text, and lines, marks and contours are vectors. Only colour
// fields, meshes and huge swarms are embedded as pictures.
package vector

import (
	"image"
	"slices"

	"mlsgd/render"
	"mlsgd/render/raster"
	"mlsgd/render/still"
)

// Document is a file being written. It is given only finite points, in CSS pixels.
type Document interface {
	// Clip replaces the clip of all that follows. Clips do not nest.
	Clip(r render.Rect)
	Polygon(corners []render.Point, c render.Color)
	Lines(lines [][]render.Point, s render.Stroke)
	Marks(at []render.Point, d render.Dot)
	// Text reports whether it has written the text. If not, it is given a picture of it.
	Text(s string, at render.Point, t render.TextStyle) bool
	Picture(r render.Rect, img image.Image)
}

// New returns a canvas that writes a page to a document. Embedded pictures get scale pixels to a CSS pixel.
func New(d Document, page render.Rect, scale float64) render.Canvas {
	return canvas{&target{document: d, scale: scale, clip: page, tracer: raster.Tracer{Exact: true}}, page}
}

// target is what a canvas shares with its clips.
type target struct {
	document Document
	scale    float64
	clip     render.Rect // that the document is under
	tracer   raster.Tracer
}

type canvas struct {
	*target
	area render.Rect
}

// enter returns the document, under this canvas's clip.
func (c canvas) enter() Document {
	if c.clip != c.area {
		c.clip = c.area
		c.document.Clip(c.area)
	}
	return c.document
}

func (c canvas) Clip(r render.Rect) render.Canvas {
	r = c.area.Intersect(r)
	if r.Empty() {
		r = render.Rect{}
	}
	return canvas{c.target, r}
}

// fine is how many of the tracer's pixels make one CSS pixel: enough to zoom in on.
const fine = 8

// inCSSPixels copies points that the tracer has given.
func inCSSPixels(traced []render.Point) []render.Point {
	points := make([]render.Point, len(traced))
	for i, p := range traced {
		points[i] = render.Point{X: p.X / fine, Y: p.Y / fine}
	}
	return points
}

func (c canvas) Fill(polygon []render.Point, color render.Color) {
	polygon = c.tracer.Polygon(raster.Over(c.area, fine), polygon)
	if polygon != nil && color.A > 0 {
		c.enter().Polygon(inCSSPixels(polygon), color)
	}
}

func (c canvas) Stroke(line []render.Point, s render.Stroke) {
	solid := render.Stroke{Color: s.Color, Width: s.Width} // the document does the dashing
	var pieces [][]render.Point
	c.tracer.Lines(raster.Over(c.area, fine), line, solid, func(piece []render.Point, _ float64) {
		pieces = append(pieces, inCSSPixels(piece))
	})
	if pieces != nil {
		c.enter().Lines(pieces, s)
	}
}

func (c canvas) Text(s string, at render.Point, t render.TextStyle) {
	if s == "" || !at.Finite() || !(t.Size > 0) || c.enter().Text(s, at, t) {
		return
	}
	reach := render.Rect{X: at.X, Y: at.Y}.Inset(-render.TextWidth(s, t) - t.Size)
	c.rasterise(reach, func(picture *still.Canvas) { picture.Text(s, at, t) })
}

// mostMarks is how many dots of one call stay vectors; viewers choke on more.
const mostMarks = 100_000

func (c canvas) Dots(at []render.Point, d render.Dot) {
	if !(d.Radius > 0) {
		return
	}
	if len(at) > mostMarks {
		c.rasterise(c.area, func(s *still.Canvas) { s.Dots(at, d) })
		return
	}
	if len(at) > raster.Crowd {
		d = render.Dot{Radius: d.Radius, Fill: d.Fill}
	}
	visible := c.area.Inset(-2*d.Radius - 2)
	at = slices.DeleteFunc(slices.Clone(at), func(p render.Point) bool { return !visible.Contains(p) })
	if len(at) > 0 {
		c.enter().Marks(at, d)
	}
}
