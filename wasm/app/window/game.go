// Package window puts the application on a screen with Ebitengine: a desktop
// window with its panel of controls, or the canvas of a page.
package window

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"mlsgd/render"
	"mlsgd/render/live"
	"mlsgd/render/view"
	"mlsgd/wasm/app"
)

// maxPixels bounds a side of the screen, to spare memory where textures may be larger.
const maxPixels = 8192

// runOptions returns how both games run. On macOS Ebitengine would otherwise take
// the colours for Display P3, and show them more vivid than the page and the exports do.
func runOptions() *ebiten.RunGameOptions {
	return &ebiten.RunGameOptions{ColorSpace: ebiten.ColorSpaceSRGB}
}

// display is what the desktop's game and the page's have in common: a screen
// that is drawn only when something on it has changed.
type display struct {
	model    *app.App
	renderer *live.Renderer
	area     render.Rect // in CSS pixels
	scale    float64
	painted  *ebiten.Image // the screen that holds the last picture
	size     image.Point
	stale    bool
}

func newDisplay(model *app.App) (display, error) {
	// One Update for each frame, with no catching up, and no frame that costs
	// anything unless it draws.
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false)
	renderer, err := live.New()
	return display{model: model, renderer: renderer}, err
}

// Layout is never called, as the games have LayoutF.
func (d *display) Layout(width, height int) (int, int) { return width, height }

// resize takes the window's size and returns the screen's, in device pixels.
// The screen must fit in one texture, whose sides the device limits.
func (d *display) resize(width, height, ratio float64, textureLimit int) (float64, float64) {
	width, height = max(width, 1), max(height, 1)
	if !(ratio > 0) {
		ratio = 1
	}
	side := float64(min(textureLimit, maxPixels))
	area, scale := render.Rect{W: width, H: height}, min(ratio, side/width, side/height)
	d.stale = d.stale || area != d.area || scale != d.scale
	d.area, d.scale = area, scale
	return max(math.Floor(width*scale), 1), max(math.Floor(height*scale), 1)
}

// paint calls draw unless the screen already shows the present picture, and
// reports whether it did.
func (d *display) paint(screen *ebiten.Image, draw func(render.Canvas)) bool {
	if !d.stale && !d.model.Changed() && screen == d.painted && screen.Bounds().Size() == d.size {
		return false
	}
	d.stale, d.painted, d.size = false, screen, screen.Bounds().Size()
	d.renderer.Frame(screen, d.scale, draw)
	return true
}

// cursor is the pointer's shape over the picture.
func (d *display) cursor() ebiten.CursorShapeType {
	kind, dragging := d.model.Under()
	switch {
	case kind == view.Other:
		return ebiten.CursorShapeDefault
	case kind == view.Scenes || kind == view.Particles || d.model.OverHandle():
		return ebiten.CursorShapePointer
	case dragging || kind == view.Surface:
		return ebiten.CursorShapeMove
	}
	return ebiten.CursorShapeCrosshair
}
