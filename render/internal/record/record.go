// Package record is a Canvas that notes what is drawn on it, for tests to examine.
package record

import (
	"image"
	"slices"
	"strings"

	"mlsgd/render"
)

// Text is a line of text and the box that it covers.
type Text struct {
	Text string
	Box  render.Rect
}

// Marks is one call of Dots, less the points that it skips.
type Marks struct {
	At  []render.Point
	Dot render.Dot
}

// Line is one call of Stroke, with its breaks.
type Line struct {
	Points []render.Point
	Stroke render.Stroke
}

// Polygon is one call of Fill.
type Polygon struct {
	Points []render.Point
	Color  render.Color
}

// Field is one call of Heat.
type Field struct {
	Rect render.Rect
	Heat *render.Heat
}

// Canvas holds everything drawn on it, in order and unclipped. The zero value is ready to use.
type Canvas struct {
	Texts    []Text
	Marks    []Marks
	Lines    []Line
	Polygons []Polygon
	Fields   []Field
	Images   []*image.NRGBA
	Meshes   [][]render.Vertex
}

// Fill notes a polygon.
func (c *Canvas) Fill(polygon []render.Point, color render.Color) {
	c.Polygons = append(c.Polygons, Polygon{slices.Clone(polygon), color})
}

// Stroke notes a line.
func (c *Canvas) Stroke(line []render.Point, s render.Stroke) {
	c.Lines = append(c.Lines, Line{slices.Clone(line), s})
}

// Dots notes marks.
func (c *Canvas) Dots(at []render.Point, d render.Dot) {
	at = slices.DeleteFunc(slices.Clone(at), func(p render.Point) bool { return !p.Finite() })
	if len(at) > 0 {
		c.Marks = append(c.Marks, Marks{at, d})
	}
}

// Text notes a text that is not empty.
func (c *Canvas) Text(s string, at render.Point, t render.TextStyle) {
	width := render.TextWidth(s, t)
	before := map[render.Align]float64{render.Center: width / 2, render.Right: width}[t.Align]
	box := render.Rect{X: at.X - before, Y: at.Y - 0.4*t.Size, W: width, H: 0.8 * t.Size}
	if t.Vertical {
		box = render.Rect{X: at.X - 0.4*t.Size, Y: at.Y + before - width, W: 0.8 * t.Size, H: width}
	}
	if s != "" {
		c.Texts = append(c.Texts, Text{s, box})
	}
}

// Heat notes a field.
func (c *Canvas) Heat(r render.Rect, h *render.Heat) { c.Fields = append(c.Fields, Field{r, h}) }

// Image notes a picture.
func (c *Canvas) Image(_ render.Rect, img *image.NRGBA) { c.Images = append(c.Images, img) }

// Mesh notes triangles.
func (c *Canvas) Mesh(triangles []render.Vertex) {
	c.Meshes = append(c.Meshes, slices.Clone(triangles))
}

// Clip returns the canvas itself.
func (c *Canvas) Clip(render.Rect) render.Canvas { return c }

// Says reports whether any text contains part.
func (c *Canvas) Says(part string) bool {
	return slices.ContainsFunc(c.Texts, func(t Text) bool { return strings.Contains(t.Text, part) })
}

// Shaped returns the places of all marks of a shape.
func (c *Canvas) Shaped(shape render.Shape) (at []render.Point) {
	for _, marks := range c.Marks {
		if marks.Dot.Shape == shape {
			at = append(at, marks.At...)
		}
	}
	return at
}
