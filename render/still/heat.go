package still

import (
	"image"
	"image/draw"

	"mlsgd/render"
	"mlsgd/render/raster"
)

// shading is all that the pixels of a heat map depend on.
type shading struct {
	heat *render.Heat
	rect render.Rect
	view raster.Viewport
}

// NextFrame begins a frame of an animation. Heat maps that the last frame had too are then only copied.
func (c *Canvas) NextFrame() {
	c.lastShaded, c.shaded = c.shaded, map[shading]*image.RGBA{}
}

// Heat implements render.Canvas.
func (c *Canvas) Heat(r render.Rect, h *render.Heat) {
	if c.shaded == nil {
		c.view.Shade(c.pixels, r, h)
		return
	}
	key := shading{h, r, c.view}
	pixels := c.lastShaded[key]
	if pixels == nil {
		pixels = image.NewRGBA(c.view.Pixels(r))
		c.view.Shade(pixels, r, h)
	}
	c.shaded[key] = pixels
	draw.Draw(c.pixels, pixels.Rect, pixels, pixels.Rect.Min, draw.Src)
}
