package live

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"mlsgd/render"
)

// paint is a colour with premultiplied alpha.
type paint [4]float32

func premultiply(c render.Color) paint {
	a := float32(c.A) / 255
	k := a / 255
	return paint{float32(c.R) * k, float32(c.G) * k, float32(c.B) * k, a}
}

// batch is triangles for paint.kage, in device pixels.
type batch struct {
	vertices []ebiten.Vertex
	indices  []uint32
	inner    []render.Point // the rest is room for fill to work in
	edges    []edge
	active   []edge
	cuts     []float64
}

// grow adds n vertices, and returns them with the index of the first. Callers
// set them in place, as copying a vertex is slow in WebAssembly.
func (b *batch) grow(n int) ([]ebiten.Vertex, uint32) {
	first := len(b.vertices)
	b.vertices = slices.Grow(b.vertices, n)[:first+n]
	return b.vertices[first:], uint32(first)
}

// quad joins four vertices given in a Z.
func (b *batch) quad(p, q, r, s uint32) { b.indices = append(b.indices, p, q, r, q, s, r) }

// shape sets a vertex of a plain colour.
func shape(v *ebiten.Vertex, x, y float32, c *paint) {
	v.DstX, v.DstY = x, y
	v.ColorR, v.ColorG, v.ColorB, v.ColorA = c[0], c[1], c[2], c[3]
	v.Custom0, v.Custom1, v.Custom2, v.Custom3 = 0, 0, 1, -1
}

func (b *batch) mesh(triangles []render.Vertex, scale float32) {
	out, first := b.grow(len(triangles))
	for i := range triangles {
		from := &triangles[i]
		color := premultiply(from.Color)
		shape(&out[i], from.X*scale, from.Y*scale, &color)
	}
	for i := 0; i+2 < len(triangles); i += 3 {
		t := triangles[i : i+3]
		if sum := t[0].X + t[0].Y + t[1].X + t[1].Y + t[2].X + t[2].Y; sum-sum == 0 {
			k := first + uint32(i)
			b.indices = append(b.indices, k, k+1, k+2)
		}
	}
}

// stamp places a cell of the atlas, pixel for pixel.
func (b *batch) stamp(c *cell, at image.Point, body, rim paint) {
	if c.size.X == 0 {
		return
	}
	out, first := b.grow(4)
	for i := range out {
		v, x, y := &out[i], (i&1)*c.size.X, (i>>1)*c.size.Y
		v.DstX, v.DstY = float32(at.X+c.offset.X+x), float32(at.Y+c.offset.Y+y)
		v.SrcX, v.SrcY = float32(c.source.X+x), float32(c.source.Y+y)
		v.ColorR, v.ColorG, v.ColorB, v.ColorA = body[0], body[1], body[2], body[3]
		v.Custom0, v.Custom1, v.Custom2, v.Custom3 = rim[0], rim[1], rim[2], rim[3]
	}
	b.quad(first, first+1, first+2, first+3)
}
