// Package render is what every picture is drawn on: a small Canvas interface,
// the themes and the font. A picture is written once against Canvas, and is then
// shown live (render/live), rasterised (render/still) or written as vectors
// (render/vector).
//
// Units are CSS pixels, with y pointing down. A canvas applies its own scale.
package render

import "image"

// Canvas paints in call order. It keeps no slice that it is given, so callers
// may reuse their buffers. Points that are NaN or infinite are skipped, and
// points far outside the picture are safe.
type Canvas interface {
	// Fill paints a polygon, convex or not, that does not cross itself.
	Fill(polygon []Point, c Color)
	// Stroke paints an open line, with round ends unless it is a hairline. A NaN
	// point breaks the line, so one call can draw many, which is also the
	// fastest way. Repeat the first point to close it.
	Stroke(line []Point, s Stroke)
	// Dots paints the same mark at up to a million points.
	Dots(at []Point, d Dot)
	// Text paints one line of text whose middle is at height at.Y.
	Text(s string, at Point, t TextStyle)
	// Heat stretches a field over r. It is cached by pointer: never change it.
	Heat(r Rect, h *Heat)
	// Image stretches a picture over r without smoothing. It is cached by
	// pointer: never change it.
	Image(r Rect, img *image.NRGBA)
	// Mesh paints triangles in order, three vertices each, blending the
	// vertices' colours. Triangles that share an edge leave no seam.
	Mesh(triangles []Vertex)
	// Clip returns a canvas that paints only inside r and this canvas's clip.
	Clip(r Rect) Canvas
}

// Stroke is the look of a line.
type Stroke struct {
	Color Color
	Width float64
	Dash  []float64 // lengths on and off, in turn; nil is solid
}

// Dot is the look of a mark. Edge, unless transparent, is a thin rim outside
// the shape, which sets it off from whatever is behind.
type Dot struct {
	Shape      Shape
	Radius     float64
	Fill, Edge Color
}

// Align says which part of a text sits at its point.
type Align uint8

// The alignments of text.
const (
	Left Align = iota
	Center
	Right
)

// Share is how much of a text's length lies before its point.
func (a Align) Share() float64 { return float64(a) / 2 }

// TextStyle is the look of text.
type TextStyle struct {
	Size     float64
	Color    Color
	Halo     Color // an outline that keeps text legible over a picture
	Align    Align
	Bold     bool
	Vertical bool // reads upwards, as on a y axis
}

// Heat is a field of W×H samples, at least 1×1, drawn through a colour map. The
// outer samples lie on the edges of its rectangle.
type Heat struct {
	W, H     int
	Levels   []float32 // from 0 to 1, row 0 at the top; NaN is undefined, and hatched
	Contours int       // that many bands: a line at each level k/Contours; 0 for none
	Map      *ColorMap
}

// Vertex is a corner of a triangle of a mesh.
type Vertex struct {
	X, Y  float32
	Color Color
}
