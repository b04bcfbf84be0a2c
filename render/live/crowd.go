package live

import (
	"image"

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
	span := render.Rect{X: margin, Y: margin, W: float64(bounds.Dx()) / cell, H: float64(bounds.Dy()) / cell}
	blocks := image.Pt(int(span.W)/2+margin+1, int(span.H)/2+margin+1)
	counts := c.scratch(blocks)
	origin := render.Point{X: margin - float64(bounds.Min.X)/cell, Y: margin - float64(bounds.Min.Y)/cell}
	count(counts, blocks, at, origin, c.view.Scale/cell)

	s := c.nextSlot()
	s.upload(nil, counts, blocks)
	c.flush()
	cover(c.screen, bounds, span, premultiply(d.Fill), c.crowd, &ebiten.DrawTrianglesShaderOptions{
		Images:   [4]*ebiten.Image{s.source},
		Uniforms: map[string]any{"Cell": cell, "Radius": radius},
	})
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
