package still

import (
	"image"

	"mlsgd/render"
	"mlsgd/render/raster"
)

// Text implements render.Canvas.
func (c *Canvas) Text(s string, at render.Point, t render.TextStyle) {
	c.view.Text(s, at, t, func(sprite raster.Sprite, pixel image.Point, color render.Color) {
		c.stamp(c.mask(sprite), pixel, color, render.Color{})
	})
}

// Dots implements render.Canvas.
func (c *Canvas) Dots(at []render.Point, d render.Dot) {
	switch {
	case !(d.Radius > 0):
		return
	case d.Radius > raster.LargestSprite:
		raster.Outlines(c, at, d)
		return
	case len(at) > raster.Crowd:
		d = render.Dot{Radius: d.Radius, Fill: d.Fill}
	}
	stamper := c.view.Stamper(d)
	var masks [raster.Phases * raster.Phases]*raster.Mask
	for _, p := range at {
		if pixel, phase, visible := stamper.Place(p); visible {
			if masks[phase] == nil {
				masks[phase] = c.mask(stamper.Sprite(phase))
			}
			c.stamp(masks[phase], pixel, d.Fill, d.Edge)
		}
	}
}

func (s *target) mask(sprite raster.Sprite) *raster.Mask {
	m := s.masks[sprite]
	if m == nil {
		m = sprite.Mask()
		s.masks[sprite] = m
	}
	return m
}

func (c *Canvas) stamp(m *raster.Mask, at image.Point, body, rim render.Color) {
	placed := m.Rect.Add(at)
	visible := placed.Intersect(c.view.Bounds)
	for y := visible.Min.Y; y < visible.Max.Y; y++ {
		out := c.pixels.Pix[c.pixels.PixOffset(visible.Min.X, y):]
		first := (y-placed.Min.Y)*placed.Dx() + visible.Min.X - placed.Min.X
		for x, coverage := range m.Body[first : first+visible.Dx()] {
			if edge := m.Rim[first+x]; edge > 0 {
				// The rim's share of what the body leaves.
				paint(out[4*x:], rim, uint8(255*int(edge)/(255-int(coverage))))
			}
			if coverage > 0 {
				paint(out[4*x:], body, coverage)
			}
		}
	}
}
