package vector

import (
	"image"

	"mlsgd/render"
	"mlsgd/render/raster"
	"mlsgd/render/still"
)

// rasterise embeds what draw paints inside r as a picture.
func (c canvas) rasterise(r render.Rect, draw func(*still.Canvas)) {
	r = r.Intersect(c.area)
	if r.Empty() {
		return
	}
	s := still.Over(r, c.scale)
	draw(s)
	if b := s.Pixels().Rect; !b.Empty() {
		c.enter().Picture(render.Rect{
			X: float64(b.Min.X) / c.scale, W: float64(b.Dx()) / c.scale,
			Y: float64(b.Min.Y) / c.scale, H: float64(b.Dy()) / c.scale,
		}, s.Pixels())
	}
}

// Image enlarges the picture itself, as viewers differ on how not to smooth one.
func (c canvas) Image(r render.Rect, img *image.NRGBA) {
	c.rasterise(r, func(s *still.Canvas) { s.Image(r, img) })
}

// Mesh embeds a picture, since SVG cannot blend three colours over a triangle.
func (c canvas) Mesh(triangles []render.Vertex) {
	low, high := render.Point{X: c.area.Right(), Y: c.area.Bottom()}, render.Point{X: c.area.X, Y: c.area.Y}
	for _, v := range triangles {
		if p := (render.Point{X: float64(v.X), Y: float64(v.Y)}); p.Finite() {
			low = render.Point{X: min(low.X, p.X), Y: min(low.Y, p.Y)}
			high = render.Point{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
		}
	}
	bounds := render.Rect{X: low.X, Y: low.Y, W: high.X - low.X, H: high.Y - low.Y}
	c.rasterise(bounds, func(s *still.Canvas) { s.Mesh(triangles) })
}

// Heat embeds the colours as a picture, and traces the contours over it.
func (c canvas) Heat(r render.Rect, h *render.Heat) {
	plain := *h
	plain.Contours = 0
	c.rasterise(r, func(s *still.Canvas) { s.Heat(r, &plain) })
	if h.Contours > 1 {
		inside := c.Clip(r).(canvas)
		inside.Stroke(contours(h, r, inside.area), render.Stroke{Color: h.Map.Line, Width: raster.ContourWidth})
	}
}
