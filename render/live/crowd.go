package live

import (
	"image"
	"iter"
	"unsafe"

	"github.com/hajimehoshi/ebiten/v2"

	"mlsgd/render"
)

// drawCrowd costs one byte's increment for each dot: it counts them on a grid
// finer than a dot, and leaves the drawing to crowd.kage.
func (c *canvas) drawCrowd(at []render.Point, d render.Dot) {
	bounds := c.view.Bounds
	if bounds.Empty() || d.Fill.A == 0 {
		return
	}
	const margin = 2 // cells, as far as a dot reaches
	radius := d.Radius * c.view.Scale
	cell := max(1, (radius+0.5)/margin)
	blocks := image.Pt(int(float64(bounds.Dx())/cell)/2+margin+1, int(float64(bounds.Dy())/cell)/2+margin+1)
	counts := c.scratch(blocks)
	origin := render.Point{X: margin - float64(bounds.Min.X)/cell, Y: margin - float64(bounds.Min.Y)/cell}
	count(counts, blocks, at, origin, c.view.Scale/cell)

	s := c.nextSlot()
	s.upload(nil, counts, blocks)
	c.flush()
	options := &ebiten.DrawTrianglesShaderOptions{
		Images:   [4]*ebiten.Image{s.source},
		Uniforms: map[string]any{"Cell": cell, "Radius": radius},
	}
	pixel := func(block image.Point) image.Point {
		return bounds.Min.Add(image.Pt(int(float64(2*block.X-margin)*cell), int(float64(2*block.Y-margin)*cell)))
	}
	// A swarm soon leaves most of the ground empty, and without a GPU the shader is dear.
	for patch := range inhabited(counts, blocks) {
		pixels := image.Rectangle{Min: pixel(patch.Min), Max: pixel(patch.Max)}.Intersect(bounds)
		span := render.Rect{
			X: origin.X + float64(pixels.Min.X)/cell, W: float64(pixels.Dx()) / cell,
			Y: origin.Y + float64(pixels.Min.Y)/cell, H: float64(pixels.Dy()) / cell,
		}
		if !pixels.Empty() {
			cover(c.screen, pixels, span, premultiply(d.Fill), c.crowd, options)
		}
	}
}

// inhabited yields disjoint rectangles that hold every block with a count, and its neighbours.
func inhabited(counts []byte, blocks image.Point) iter.Seq[image.Rectangle] {
	const side = 16 // of a tile
	words := unsafe.Slice((*uint32)(unsafe.Pointer(unsafe.SliceData(counts))), len(counts)/4)
	empty := func(left, top int) bool {
		from, to := max(left-1, 0), min(left+side+1, blocks.X)
		for y := max(top-1, 0); y < min(top+side+1, blocks.Y); y++ {
			for _, block := range words[y*blocks.X+from : y*blocks.X+to] {
				if block != 0 {
					return false
				}
			}
		}
		return true
	}
	return func(yield func(image.Rectangle) bool) {
		for top := 0; top < blocks.Y; top += side {
			for left := 0; left < blocks.X; left += side {
				first := left
				for left < blocks.X && !empty(left, top) {
					left += side
				}
				if left > first && !yield(image.Rect(first, top, left, top+side)) {
					return
				}
			}
		}
	}
}

// count tallies the points, up to 255 a cell, in blocks of 2×2 cells. A point p
// falls in the cell origin + p·density.
func count(counts []byte, blocks image.Point, at []render.Point, origin render.Point, density float64) {
	clear(counts)
	width, height := float64(2*blocks.X), float64(2*blocks.Y)
	for _, p := range at {
		x, y := origin.X+p.X*density, origin.Y+p.Y*density
		if x >= 0 && x < width && y >= 0 && y < height {
			column, row := int(x), int(y)
			tally := &counts[4*((row>>1)*blocks.X+column>>1)+2*(row&1)+column&1]
			*tally += 1 - byte((int(*tally)+1)>>8)
		}
	}
}
