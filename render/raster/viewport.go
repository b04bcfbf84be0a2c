// Package raster turns what a Canvas is asked to draw into device pixels: it
// clips and dashes lines, makes the masks of letters and dots, and interpolates
// fields. The canvases share it, which is why they look the same.
package raster

import (
	"image"
	"math"

	"mlsgd/render"
)

// Viewport maps CSS pixels onto the device pixels that may be painted.
type Viewport struct {
	Scale  float64
	Bounds image.Rectangle
}

// Over is the viewport of the pixels whose centres lie in area.
func Over(area render.Rect, scale float64) Viewport {
	return Viewport{scale, centres(Viewport{Scale: scale}.Device(area))}
}

func centres(r render.Rect) image.Rectangle {
	if r.Empty() {
		return image.Rectangle{}
	}
	return image.Rect(nearest(r.X), nearest(r.Y), nearest(r.Right()), nearest(r.Bottom()))
}

// Device is r in device pixels.
func (v Viewport) Device(r render.Rect) render.Rect {
	return render.Rect{X: r.X * v.Scale, Y: r.Y * v.Scale, W: r.W * v.Scale, H: r.H * v.Scale}
}

// Pixels are the paintable pixels whose centres lie in r.
func (v Viewport) Pixels(r render.Rect) image.Rectangle {
	return centres(v.Device(r).Intersect(v.padded(0)))
}

// Clip narrows the viewport to r.
func (v Viewport) Clip(r render.Rect) Viewport { return Viewport{v.Scale, v.Pixels(r)} }

// padded is the bounds with a margin, beyond which nothing can show.
func (v Viewport) padded(margin float64) render.Rect {
	b := v.Bounds
	return render.Rect{X: float64(b.Min.X), Y: float64(b.Min.Y), W: float64(b.Dx()), H: float64(b.Dy())}.Inset(-margin)
}

// place is a finite point in device pixels. One further off than float64 can
// clip accurately is drawn in along its direction.
func (v Viewport) place(p render.Point) render.Point {
	const far = 1e12
	scale := v.Scale
	if x, y := math.Abs(p.X), math.Abs(p.Y); x > far || y > far {
		scale = far / max(x, y)
	}
	return render.Point{X: p.X * scale, Y: p.Y * scale}
}

func nearest(x float64) int { return int(math.Floor(x + 0.5)) }

func between(a, b render.Point, t float64) render.Point {
	return render.Point{X: a.X + t*(b.X-a.X), Y: a.Y + t*(b.Y-a.Y)}
}

// clamp limits x to [0, 1].
func clamp(x float64) float64 {
	switch {
	case x < 0:
		return 0
	case x > 1:
		return 1
	}
	return x
}
