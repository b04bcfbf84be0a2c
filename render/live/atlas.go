package live

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"mlsgd/render/raster"
)

const smallestAtlas = 512

// largestAtlas is known only once the game runs, as the device has a say.
func largestAtlas() int { return min(4096, ebiten.MaxImageSize()) }

// atlas packs sprites onto shelves in one texture. When it is full it forgets
// them all, and it grows only if it fills again within a few frames.
type atlas struct {
	image      *ebiten.Image
	side       int
	cells      map[raster.Sprite]*cell
	next       image.Point // the free corner of the open shelf
	shelf      int         // its height
	generation int         // how often it has forgotten
	age        int         // frames since then
}

// cell is where a sprite lies in the atlas.
type cell struct {
	source, size image.Point
	offset       image.Point // of its corner from the pixel at which it is placed
	generation   int
}

func (a *atlas) texture() *ebiten.Image {
	if a.image == nil {
		a.side = max(a.side, smallestAtlas)
		a.image, a.cells = newTexture(image.Pt(a.side, a.side)), map[raster.Sprite]*cell{}
	}
	return a.image
}

// reserve finds room of a size, if there is any.
func (a *atlas) reserve(size image.Point) (corner image.Point, found bool) {
	if a.next.X+size.X > a.side {
		a.next, a.shelf = image.Pt(0, a.next.Y+a.shelf), 0
	}
	if size.X > a.side || a.next.Y+size.Y > a.side {
		return corner, false
	}
	corner = a.next
	a.next.X, a.shelf = a.next.X+size.X, max(a.shelf, size.Y)
	return corner, true
}

func (a *atlas) forget() {
	const thrashing = 10 // frames
	if a.age < thrashing && a.side < largestAtlas() {
		a.image.Deallocate()
		a.image, a.side = nil, 2*a.side
	}
	clear(a.cells)
	a.next, a.shelf, a.age = image.Point{}, 0, 0
	a.generation++
	a.texture()
}

// find returns a sprite's cell, and rasterises it if it is new.
func (r *Renderer) find(sprite raster.Sprite) *cell {
	a := &r.atlas
	if c := a.cells[sprite]; c != nil {
		return c
	}
	a.texture()
	mask := sprite.Mask()
	size := mask.Rect.Size()
	if mask.Rect.Empty() || max(size.X, size.Y) > largestAtlas() {
		size = image.Point{}
	}
	corner, found := a.reserve(size)
	for ; !found; corner, found = a.reserve(size) {
		r.flush() // the waiting triangles read the old cells
		a.forget()
	}
	if size.X > 0 {
		pixels := r.scratch(size)
		for i, body := range mask.Body {
			pixels[4*i], pixels[4*i+1], pixels[4*i+2], pixels[4*i+3] = body, mask.Rim[i], 0, 255
		}
		part(a.image, image.Rectangle{corner, corner.Add(size)}).WritePixels(pixels)
	}
	c := &cell{source: corner, size: size, offset: mask.Rect.Min, generation: a.generation}
	a.cells[sprite] = c
	return c
}
