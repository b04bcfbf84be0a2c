package render

import "image"

// Discard is a canvas that paints nothing.
var Discard Canvas = discard{}

type discard struct{}

func (discard) Fill([]Point, Color)           {}
func (discard) Stroke([]Point, Stroke)        {}
func (discard) Dots([]Point, Dot)             {}
func (discard) Text(string, Point, TextStyle) {}
func (discard) Heat(Rect, *Heat)              {}
func (discard) Image(Rect, *image.NRGBA)      {}
func (discard) Mesh([]Vertex)                 {}
func (discard) Clip(Rect) Canvas              { return Discard }
