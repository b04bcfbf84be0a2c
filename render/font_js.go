package render

import (
	"fmt"
	"image"
	"math"
	"syscall/js"
)

// browserFont draws letters from the reader's own fonts, on a canvas that a worker can have too.
type browserFont struct{ context js.Value }

func init() {
	if canvas := js.Global().Get("OffscreenCanvas"); canvas.Truthy() {
		fallback = browserFont{canvas.New(1, 1).Call("getContext", "2d", map[string]any{"willReadFrequently": true})}
	}
}

func (f browserFont) choose(bold bool, size float64) {
	weight := 400
	if bold {
		weight = 600
	}
	f.context.Set("font", fmt.Sprintf("%d %fpx sans-serif", weight, size))
}

func (f browserFont) advance(r rune, bold bool) float64 {
	f.choose(bold, measuringSize)
	return f.context.Call("measureText", string(r)).Get("width").Float() / measuringSize
}

func (f browserFont) mask(r rune, bold bool, size, shift float64) *image.Alpha {
	f.choose(bold, size)
	metrics := f.context.Call("measureText", string(r))
	reach := func(side string) int { return int(math.Ceil(metrics.Get("actualBoundingBox"+side).Float())) + 1 }
	bounds := image.Rect(-reach("Left"), -reach("Ascent"), reach("Right")+1, reach("Descent"))
	mask := image.NewAlpha(bounds)
	if bounds.Empty() {
		return mask
	}

	// A new size clears the canvas, and its font too.
	canvas := f.context.Get("canvas")
	canvas.Set("width", bounds.Dx())
	canvas.Set("height", bounds.Dy())
	f.choose(bold, size)
	f.context.Call("fillText", string(r), shift-float64(bounds.Min.X), -bounds.Min.Y)
	pixels := make([]byte, 4*len(mask.Pix))
	js.CopyBytesToGo(pixels, f.context.Call("getImageData", 0, 0, bounds.Dx(), bounds.Dy()).Get("data"))
	for i := range mask.Pix {
		mask.Pix[i] = pixels[4*i+3]
	}
	return mask
}
