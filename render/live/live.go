// Package live is the Canvas on Ebitengine.
//
// Lines, polygons, letters, dots and meshes all become triangles for one shader
// over one atlas, so a frame takes about one draw call for each clip. Fields,
// images and crowds of dots have textures of their own.
package live

import (
	_ "embed"
	"errors"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"mlsgd/render"
	"mlsgd/render/raster"
)

var (
	//go:embed paint.kage
	paintSource []byte
	//go:embed heat.kage
	heatSource []byte
	//go:embed crowd.kage
	crowdSource []byte
)

// Renderer holds the textures and buffers that last from frame to frame. It
// keeps no more than the last frame used.
type Renderer struct {
	paint, heat, crowd *ebiten.Shader

	screen *ebiten.Image
	clip   image.Rectangle // of the triangles that wait in the batch
	batch
	tracer raster.Tracer
	atlas  atlas
	slots  []*slot
	used   int    // how many slots this frame has taken
	bytes  []byte // on their way to a texture
}

// New compiles the shaders.
func New() (*Renderer, error) {
	paint, paintErr := ebiten.NewShader(paintSource)
	heat, heatErr := ebiten.NewShader(heatSource)
	crowd, crowdErr := ebiten.NewShader(crowdSource)
	if err := errors.Join(paintErr, heatErr, crowdErr); err != nil {
		return nil, err
	}
	return &Renderer{paint: paint, heat: heat, crowd: crowd}, nil
}

// Frame calls draw with a canvas on screen, which has scale device pixels to a CSS pixel.
func (r *Renderer) Frame(screen *ebiten.Image, scale float64, draw func(render.Canvas)) {
	r.screen, r.used = screen, 0
	r.atlas.age++
	draw(&canvas{r, raster.Viewport{Scale: scale, Bounds: screen.Bounds()}})
	r.flush()
	for _, s := range r.slots[r.used:] {
		s.release()
	}
	clear(r.slots[r.used:])
	r.slots = r.slots[:r.used]
}

// flush draws the triangles that wait.
func (r *Renderer) flush() {
	if len(r.indices) > 0 && !r.clip.Empty() {
		options := &ebiten.DrawTrianglesShaderOptions{Images: [4]*ebiten.Image{r.atlas.texture()}}
		part(r.screen, r.clip).DrawTrianglesShader32(r.vertices, r.indices, r.paint, options)
	}
	r.vertices, r.indices = r.vertices[:0], r.indices[:0]
}

func part(img *ebiten.Image, r image.Rectangle) *ebiten.Image {
	return img.SubImage(r).(*ebiten.Image)
}

// canvas is a Renderer under one clip.
type canvas struct {
	*Renderer
	view raster.Viewport
}

// begin makes the batch ready for this canvas's triangles.
func (c *canvas) begin() {
	if c.clip != c.view.Bounds {
		c.flush()
		c.clip = c.view.Bounds
	}
}

func (c *canvas) Clip(r render.Rect) render.Canvas { return &canvas{c.Renderer, c.view.Clip(r)} }

func (c *canvas) Fill(polygon []render.Point, color render.Color) {
	if polygon = c.tracer.Polygon(c.view, polygon); polygon != nil && color.A > 0 {
		c.begin()
		c.fill(polygon, premultiply(color))
	}
}

func (c *canvas) Stroke(line []render.Point, s render.Stroke) {
	c.begin()
	color, round := premultiply(s.Color), s.Width > raster.Hairline
	c.tracer.Lines(c.view, line, s, func(piece []render.Point, width float64) { c.stroke(piece, width, round, color) })
}

func (c *canvas) Mesh(triangles []render.Vertex) {
	c.begin()
	c.mesh(triangles, float32(c.view.Scale))
}

func (c *canvas) Text(s string, at render.Point, t render.TextStyle) {
	c.begin()
	c.view.Text(s, at, t, func(sprite raster.Sprite, pixel image.Point, color render.Color) {
		c.stamp(c.find(sprite), pixel, premultiply(color), paint{})
	})
}

func (c *canvas) Dots(at []render.Point, d render.Dot) {
	switch {
	case !(d.Radius > 0):
	case d.Radius > raster.LargestSprite:
		raster.Outlines(c, at, d)
	case len(at) > raster.Crowd:
		c.drawCrowd(at, d)
	default:
		c.begin()
		stamper, body, rim := c.view.Stamper(d), premultiply(d.Fill), premultiply(d.Edge)
		var cells [raster.Phases * raster.Phases]*cell
		for _, p := range at {
			if pixel, phase, visible := stamper.Place(p); visible {
				if cells[phase] == nil || cells[phase].generation != c.atlas.generation {
					cells[phase] = c.find(stamper.Sprite(phase))
				}
				c.stamp(cells[phase], pixel, body, rim)
			}
		}
	}
}
