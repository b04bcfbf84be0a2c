package live

import (
	"image"
	"math"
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

// recentBits sizes the table of a mesh's recent vertices, to hold several rows of a grid.
const recentBits = 12

// batch is triangles for paint.kage, in device pixels.
type batch struct {
	vertices []ebiten.Vertex
	indices  []uint32
	recent   [1 << recentBits]int32 // places in a mesh, from 1, by a hash of the vertex
	inner    []render.Point         // the rest is room for fill to work in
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

// mesh adds triangles. Each vertex of a surface comes six times, and Ebitengine
// copies it thrice, so it pays to spot the repeats.
func (b *batch) mesh(triangles []render.Vertex, scale float32) {
	clear(b.recent[:])
	triangles = triangles[:len(triangles)/3*3]
	start := len(b.indices)
	b.indices = slices.Grow(b.indices, len(triangles))[:start+len(triangles)]
	indices, finite := b.indices[start:], true
	for i := range triangles {
		v := &triangles[i]
		seen := &b.recent[(math.Float32bits(v.X)*0x9e3779b1+math.Float32bits(v.Y)*0x85ebca6b)>>(32-recentBits)]
		if *seen > 0 && triangles[*seen-1] == *v {
			indices[i] = indices[*seen-1]
			continue
		}
		out, index := b.grow(1)
		color := premultiply(v.Color)
		shape(&out[0], v.X*scale, v.Y*scale, &color)
		indices[i], *seen, finite = index, int32(i+1), finite && usable(v)
	}
	for i := 0; !finite && i < len(triangles); i += 3 {
		if !usable(&triangles[i]) || !usable(&triangles[i+1]) || !usable(&triangles[i+2]) {
			clear(indices[i : i+3])
		}
	}
}

func usable(v *render.Vertex) bool { return v.X*0 == 0 && v.Y*0 == 0 }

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
