package live

import (
	"image"
	"image/draw"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"mlsgd/render"
)

// slot holds the textures of the n-th field, image or crowd of a frame. One
// frame is much like the last, so a slot usually has them ready, and nothing
// outlives the frame that last drew it.
type slot struct {
	content any           // the *render.Heat or *image.NRGBA that is in source
	source  *ebiten.Image // at least as large as the content
	shading shading       // how a field was drawn into shaded
	shaded  *ebiten.Image
}

func (r *Renderer) nextSlot() *slot {
	if r.used == len(r.slots) {
		r.slots = append(r.slots, &slot{})
	}
	r.used++
	return r.slots[r.used-1]
}

func (s *slot) release() {
	for _, texture := range []*ebiten.Image{s.source, s.shaded} {
		if texture != nil {
			texture.Deallocate()
		}
	}
}

// upload writes pixels of a size into the corner of the slot's source.
func (s *slot) upload(content any, pixels []byte, size image.Point) {
	s.content, s.source, s.shading = content, atLeast(s.source, size), shading{}
	part(s.source, image.Rectangle{Max: size}).WritePixels(pixels)
}

// atLeast returns a texture if it has room for size, or else a new one in its place.
func atLeast(texture *ebiten.Image, size image.Point) *ebiten.Image {
	if texture != nil {
		if (image.Rectangle{Max: size}).In(texture.Bounds()) {
			return texture
		}
		texture.Deallocate()
	}
	const slack = 127 // so that dragging a window's edge seldom needs another
	return newTexture(image.Pt((size.X+slack)&^slack, (size.Y+slack)&^slack))
}

// newTexture keeps off Ebitengine's own atlases, which only grow.
func newTexture(size image.Point) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}

// scratch is room for the bytes of a texture, in no particular state.
func (r *Renderer) scratch(size image.Point) []byte {
	r.bytes = slices.Grow(r.bytes[:0], 4*size.X*size.Y)[:4*size.X*size.Y]
	return r.bytes
}

// cover runs a shader over some pixels of dst. The shader's last argument runs
// across them from the top left corner of span to the bottom right.
func cover(dst *ebiten.Image, pixels image.Rectangle, span render.Rect, color paint,
	shader *ebiten.Shader, options *ebiten.DrawTrianglesShaderOptions) {
	var corners [4]ebiten.Vertex
	for i := range corners {
		v, across, down := &corners[i], i&1, i>>1
		shape(v, float32(pixels.Min.X+across*pixels.Dx()), float32(pixels.Min.Y+down*pixels.Dy()), &color)
		v.Custom0, v.Custom1 = float32(span.X+float64(across)*span.W), float32(span.Y+float64(down)*span.H)
	}
	dst.DrawTrianglesShader32(corners[:], []uint32{0, 1, 2, 1, 3, 2}, shader, options)
}

func (c *canvas) Image(r render.Rect, img *image.NRGBA) {
	pixels, size := c.view.Pixels(r), img.Rect.Size()
	if pixels.Empty() || img.Rect.Empty() {
		return
	}
	s := c.nextSlot()
	if s.content != img {
		premultiplied := &image.RGBA{Pix: c.scratch(size), Stride: 4 * size.X, Rect: img.Rect}
		draw.Draw(premultiplied, img.Rect, img, img.Rect.Min, draw.Src)
		s.upload(img, premultiplied.Pix, size)
	}
	c.flush()
	var options ebiten.DrawImageOptions
	d := c.view.Device(r)
	options.GeoM.Scale(d.W/float64(size.X), d.H/float64(size.Y))
	options.GeoM.Translate(d.X, d.Y)
	part(c.screen, pixels).DrawImage(part(s.source, image.Rectangle{Max: size}), &options)
}
