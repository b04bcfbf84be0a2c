package live

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"mlsgd/render"
	"mlsgd/render/raster"
)

// shading is all that the picture of a field depends on, besides the field.
type shading struct {
	area   render.Rect // of the whole field, in device pixels
	pixels image.Rectangle
	scale  float64
}

// Heat shades a field only when it or its place changes, as most frames move
// nothing but the particles.
func (c *canvas) Heat(r render.Rect, h *render.Heat) {
	wanted := shading{c.view.Device(r), c.view.Pixels(r), c.view.Scale}
	if wanted.pixels.Empty() {
		return
	}
	s := c.nextSlot()
	if s.content != h {
		size := image.Pt(max(h.W, len(h.Map.Colors)), h.H+1)
		s.upload(h, pack(h, c.scratch(size), 4*size.X), size)
	}
	if s.shading != wanted {
		s.shading, s.shaded = wanted, atLeast(s.shaded, wanted.pixels.Size())
		c.shade(s, h)
	}
	c.flush()
	var options ebiten.DrawImageOptions
	options.GeoM.Translate(float64(wanted.pixels.Min.X), float64(wanted.pixels.Min.Y))
	c.screen.DrawImage(part(s.shaded, image.Rectangle{Max: wanted.pixels.Size()}), &options)
}

// pack lays out a field as heat.kage reads it.
func pack(h *render.Heat, pixels []byte, stride int) []byte {
	const top = 1<<24 - 1
	levels, _ := raster.Patched(h)
	for y := range h.H {
		out, given := pixels[y*stride:], h.Levels[y*h.W:]
		for x, level := range levels[y*h.W : (y+1)*h.W] {
			texel := uint32(min(max(int64(float64(level)*top), 0), top)) << 8
			if given[x] == level {
				texel |= 255
			}
			binary.BigEndian.PutUint32(out[4*x:], texel)
		}
	}
	for i, c := range h.Map.Colors {
		copy(pixels[h.H*stride+4*i:], []byte{c.R, c.G, c.B, 255})
	}
	return pixels
}

func (r *Renderer) shade(s *slot, h *render.Heat) {
	area, pixels, scale := s.shading.area, s.shading.pixels, s.shading.scale
	across, down := float64(h.W-1)/area.W, float64(h.H-1)/area.H
	span := render.Rect{
		X: (float64(pixels.Min.X) - area.X) * across, W: float64(pixels.Dx()) * across,
		Y: (float64(pixels.Min.Y) - area.Y) * down, H: float64(pixels.Dy()) * down,
	}
	cover(s.shaded, image.Rectangle{Max: pixels.Size()}, span, paint{}, r.heat, &ebiten.DrawTrianglesShaderOptions{
		Blend:  ebiten.BlendCopy,
		Images: [4]*ebiten.Image{s.source},
		Uniforms: map[string]any{
			"Last":         []float64{float64(h.W - 1), float64(h.H - 1)},
			"Density":      []float64{across, down},
			"Corner":       []float64{float64(pixels.Min.X), float64(pixels.Min.Y)},
			"Scale":        scale,
			"Bands":        float64(h.Contours),
			"ContourWidth": raster.ContourWidth * scale,
			"ContourGap":   raster.ContourGap * scale,
			"HatchPeriod":  math.Round(raster.HatchPeriod * scale),
			"Line":         premultiply(h.Map.Line),
			"Undefined":    premultiply(h.Map.Undefined),
			"Hatch":        premultiply(h.Map.Hatch),
		},
	})
}
