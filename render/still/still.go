// Package still is the Canvas that paints into an image, on gg. It needs no display.
package still

import (
	"image"
	"image/draw"

	"github.com/fogleman/gg"

	"mlsgd/render"
	"mlsgd/render/raster"
)

// Canvas is a render.Canvas over an image that starts transparent.
type Canvas struct {
	*target
	view raster.Viewport
	pen  *gg.Context // on the pixels of view; made when first needed
}

// target is what a canvas shares with its clips.
type target struct {
	pixels *image.RGBA
	tracer raster.Tracer
	masks  map[raster.Sprite]*raster.Mask
	// The heat maps of this frame and of the last; nil unless the canvas is an animation's.
	shaded, lastShaded map[shading]*image.RGBA
}

// New returns a canvas of a size in CSS pixels, with scale image pixels to each.
func New(width, height, scale float64) *Canvas {
	return Over(render.Rect{W: width, H: height}, scale)
}

// Over returns a canvas whose image holds only the given part of a picture.
func Over(area render.Rect, scale float64) *Canvas {
	view := raster.Over(area, scale)
	return &Canvas{target: &target{pixels: image.NewRGBA(view.Bounds), masks: map[raster.Sprite]*raster.Mask{}},
		view: view}
}

// Pixels is the image being painted.
func (c *Canvas) Pixels() *image.RGBA { return c.pixels }

// SavePNG writes the image to a file.
func (c *Canvas) SavePNG(path string) error { return gg.SavePNG(path, c.pixels) }

// Clip implements render.Canvas.
func (c *Canvas) Clip(r render.Rect) render.Canvas {
	return &Canvas{target: c.target, view: c.view.Clip(r)}
}

// trace gives gg a path. It clips by handing gg only the pixels in view, as
// gg's own clipping costs a mask the size of the image.
func (c *Canvas) trace(path []render.Point, color render.Color) *gg.Context {
	corner := c.view.Bounds.Min
	if c.pen == nil {
		part := c.pixels.Pix[c.pixels.PixOffset(corner.X, corner.Y):]
		c.pen = gg.NewContextForRGBA(&image.RGBA{Pix: part, Stride: c.pixels.Stride, Rect: c.view.Bounds.Sub(corner)})
	}
	c.pen.SetColor(color)
	for _, p := range path {
		c.pen.LineTo(p.X-float64(corner.X), p.Y-float64(corner.Y))
	}
	return c.pen
}

// Fill implements render.Canvas.
func (c *Canvas) Fill(polygon []render.Point, color render.Color) {
	polygon = c.tracer.Polygon(c.view, polygon)
	if polygon == nil {
		return
	}
	if box, is := raster.WholePixels(polygon); is && color.A == 255 {
		draw.Draw(c.pixels, box.Intersect(c.view.Bounds), image.NewUniform(color), image.Point{}, draw.Src)
		return
	}
	c.trace(polygon, color).Fill()
}

// Stroke implements render.Canvas.
func (c *Canvas) Stroke(line []render.Point, s render.Stroke) {
	c.tracer.Lines(c.view, line, s, func(piece []render.Point, width float64) {
		pen := c.trace(piece, s.Color)
		pen.SetLineWidth(width)
		pen.SetLineCapButt()
		if s.Width > raster.Hairline {
			pen.SetLineCapRound()
		}
		pen.Stroke()
	})
}

// Image implements render.Canvas.
func (c *Canvas) Image(r render.Rect, img *image.NRGBA) {
	pixels, d, source := c.view.Pixels(r), c.view.Device(r), img.Rect
	if source.Empty() {
		return
	}
	pick := func(pixel int, start, length float64, count int) int {
		return min(max(int((float64(pixel)+0.5-start)/length*float64(count)), 0), count-1)
	}
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		row := source.Min.Y + pick(y, d.Y, d.H, source.Dy())
		for x := pixels.Min.X; x < pixels.Max.X; x++ {
			color := img.NRGBAAt(source.Min.X+pick(x, d.X, d.W, source.Dx()), row)
			paint(c.pixels.Pix[c.pixels.PixOffset(x, y):], color, 255)
		}
	}
}

// paint lays a colour over the part of a pixel given by coverage.
func paint(pixel []uint8, c render.Color, coverage uint8) {
	const whole = 255 * 255
	over := uint32(c.A) * uint32(coverage)
	under := whole - over
	pixel = pixel[:4]
	pixel[0] = uint8((uint32(c.R)*over + uint32(pixel[0])*under + whole/2) / whole)
	pixel[1] = uint8((uint32(c.G)*over + uint32(pixel[1])*under + whole/2) / whole)
	pixel[2] = uint8((uint32(c.B)*over + uint32(pixel[2])*under + whole/2) / whole)
	pixel[3] = uint8((255*over + uint32(pixel[3])*under + whole/2) / whole)
}
