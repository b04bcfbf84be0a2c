package raster

import (
	"image"
	"math"

	"mlsgd/render"
)

// Phases is how many positions within a pixel a sprite can take along an axis.
const Phases = 4

// unit is the fraction of a device pixel to which a sprite's lengths are rounded.
const unit = 16

// Sprite names the picture of a letter or a dot at one size and one position
// within a pixel. It is a key for caches.
type Sprite struct {
	letter          rune  // 0 for a dot
	size, rim, ring int32 // in units
	shape           render.Shape
	phase           uint8
	bold, vertical  bool
}

// Mask is how much of each pixel a sprite covers, row by row. A dot's rim
// covers none of its body.
type Mask struct {
	Rect      image.Rectangle // about the pixel at which the sprite is placed
	Body, Rim []uint8
}

// Mask rasterises the sprite.
func (s Sprite) Mask() *Mask {
	if s.letter == 0 {
		return s.dotMask()
	}
	glyph := render.GlyphMask(s.letter, s.bold, float64(s.size)/unit, float64(s.phase)/Phases)
	if s.rim > 0 {
		glyph = dilate(glyph, float64(s.rim)/unit)
	}
	if s.vertical {
		glyph = turn(glyph)
	}
	return &Mask{Rect: glyph.Rect, Body: glyph.Pix, Rim: make([]uint8, len(glyph.Pix))}
}

// split parts a coordinate into its pixel and its phase.
func split(x float64) (pixel, phase int) {
	fine := nearest(x * Phases)
	phase = fine & (Phases - 1)
	return (fine - phase) / Phases, phase
}

// Text calls stamp for each visible letter of a text, the halo's first.
func (v Viewport) Text(
	text string, at render.Point, t render.TextStyle, stamp func(Sprite, image.Point, render.Color),
) {
	if !at.Finite() || !(t.Size > 0) || v.Bounds.Empty() {
		return
	}
	at = v.place(at)
	t.Size *= v.Scale
	start, drop := 0.0, render.BaselineDrop*t.Size
	if t.Align != render.Left {
		start = -render.TextWidth(text, t) * float64(t.Align) / 2
	}
	bounds := v.padded(2 * t.Size)
	pass := func(rim float64, c render.Color) {
		if c.A == 0 {
			return
		}
		sprite := Sprite{size: int32(t.Size*unit + 0.5), rim: int32(rim * unit), bold: t.Bold, vertical: t.Vertical}
		for g := range render.Glyphs(text, t) {
			pen := render.Point{X: at.X + start + g.X, Y: at.Y + drop}
			if t.Vertical {
				pen = render.Point{X: at.X + drop, Y: at.Y - start - g.X}
			}
			if g.Rune == ' ' || !bounds.Contains(pen) {
				continue
			}
			// The baseline stays on a pixel's edge, which keeps text sharp.
			along, phase := split(pen.X)
			pixel := image.Pt(along, nearest(pen.Y))
			if t.Vertical {
				along, phase = split(-pen.Y)
				pixel = image.Pt(nearest(pen.X), -along)
			}
			sprite.letter, sprite.phase = g.Rune, uint8(phase)
			stamp(sprite, pixel, c)
		}
	}
	pass(t.HaloWidth(), t.Halo)
	pass(0, t.Color)
}

// dilate grows a mask by a radius, with a smooth edge.
func dilate(mask *image.Alpha, radius float64) *image.Alpha {
	if mask.Rect.Empty() {
		return mask
	}
	reach := int(radius + 1)
	grown := image.NewAlpha(mask.Rect.Inset(-reach))
	for dy := -reach; dy <= reach; dy++ {
		for dx := -reach; dx <= reach; dx++ {
			// A pixel of coverage c holds an edge at about c − ½ from its centre.
			gain := int(255 * min(1, radius-math.Hypot(float64(dx), float64(dy))))
			for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y && gain > -255; y++ {
				to := grown.Pix[grown.PixOffset(mask.Rect.Min.X+dx, y+dy):]
				for x, c := range mask.Pix[mask.PixOffset(mask.Rect.Min.X, y):][:mask.Rect.Dx()] {
					if c > 16 {
						to[x] = uint8(max(int(to[x]), min(255, int(c)+gain)))
					}
				}
			}
		}
	}
	return grown
}

// turn rotates a mask a quarter turn anticlockwise about the origin.
func turn(mask *image.Alpha) *image.Alpha {
	r := mask.Rect
	turned := image.NewAlpha(image.Rect(r.Min.Y, -r.Max.X, r.Max.Y, -r.Min.X))
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			turned.SetAlpha(y, -x-1, mask.AlphaAt(x, y))
		}
	}
	return turned
}
