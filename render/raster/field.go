package raster

import (
	"image"
	"math"
	"slices"

	"mlsgd/render"
)

// These lengths are in CSS pixels. render/live's shader draws a field as Shade does.
const (
	// ContourWidth is the width of a contour.
	ContourWidth = 0.8
	// ContourGap is the distance between contours below which they fade away,
	// lest a cliff be flooded with the colour of the lines.
	ContourGap = 3
	// HatchPeriod is the horizontal distance between the stripes of an undefined region.
	HatchPeriod = 8
)

// Patched returns a field's levels, with undefined samples that are near
// defined ones set to their mean and the rest to 0, so that interpolation
// behaves right up to the edge of an undefined region.
func Patched(h *render.Heat) (levels []float32, holes bool) {
	levels = h.Levels
	if !slices.ContainsFunc(levels, undefined) {
		return levels, false
	}
	const passes = 2 // as far as a cubic reaches
	for pass := range passes {
		before := levels
		levels = slices.Clone(before)
		for i, level := range before {
			if !undefined(level) {
				continue
			}
			var sum, count float32
			for y := max(i/h.W-1, 0); y <= min(i/h.W+1, h.H-1); y++ {
				for _, near := range before[y*h.W+max(i%h.W-1, 0) : y*h.W+min(i%h.W+2, h.W)] {
					if !undefined(near) {
						sum, count = sum+near, count+1
					}
				}
			}
			if count > 0 || pass == passes-1 {
				levels[i] = sum / max(count, 1)
			}
		}
	}
	return levels, true
}

func undefined(level float32) bool { return level*0 != 0 }

// taps are the four samples along an axis around a pixel's centre, with the
// Catmull–Rom weights for the value and for its slope per pixel.
type taps struct {
	index        [4]int
	value, slope [4]float64
	between      float64 // how far from index[1] to index[2]
}

func tapsAt(pixel int, start, length float64, samples int) taps {
	density := float64(samples-1) / length
	at := min(max((float64(pixel)+0.5-start)*density, 0), float64(samples-1))
	cell, t := math.Modf(at)
	k := taps{
		value:   [4]float64{((2-t)*t - 1) * t / 2, ((3*t-5)*t*t + 2) / 2, ((4-3*t)*t + 1) * t / 2, (t - 1) * t * t / 2},
		slope:   [4]float64{((4-3*t)*t - 1) / 2, (9*t - 10) * t / 2, ((8-9*t)*t + 1) / 2, (3*t - 2) * t / 2},
		between: t,
	}
	for i := range k.index {
		k.index[i] = min(max(int(cell)+i-1, 0), samples-1)
		k.slope[i] *= density
	}
	return k
}

// Sample is a field at the centre of a pixel.
type Sample struct {
	Level   float64
	Slope   float64 // the length of the gradient, per pixel
	Defined float64 // above one half inside the region where the field is defined
}

// Interpolate stretches a field over r, in device pixels, and calls each with
// every row of the given pixels.
func Interpolate(h *render.Heat, r render.Rect, pixels image.Rectangle, each func(y int, row []Sample)) {
	levels, holes := Patched(h)
	columns, row := make([]taps, pixels.Dx()), make([]Sample, pixels.Dx())
	for x := range columns {
		columns[x] = tapsAt(pixels.Min.X+x, r.X, r.W, h.W)
	}
	type blend struct{ value, slope, low, high, defined float64 }
	blends := make([]blend, h.W)
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		down := tapsAt(y, r.Y, r.H, h.H)
		for i := range blends {
			above, below := down.index[1]*h.W+i, down.index[2]*h.W+i
			b := blend{
				low: float64(min(levels[above], levels[below])), high: float64(max(levels[above], levels[below])), defined: 1,
			}
			for j, line := range down.index {
				level := float64(levels[line*h.W+i])
				b.value, b.slope = b.value+down.value[j]*level, b.slope+down.slope[j]*level
			}
			if holes && undefined(h.Levels[above]) {
				b.defined -= 1 - down.between
			}
			if holes && undefined(h.Levels[below]) {
				b.defined -= down.between
			}
			blends[i] = b
		}
		for x := range columns {
			k := &columns[x]
			var level, dx, dy float64
			for j := range k.index {
				b := &blends[k.index[j]]
				level, dx, dy = level+k.value[j]*b.value, dx+k.slope[j]*b.value, dy+k.value[j]*b.slope
			}
			left, right := &blends[k.index[1]], &blends[k.index[2]]
			// A cubic overshoots beside a jump, which would draw false contours.
			if low, high := min(left.low, right.low), max(left.high, right.high); level < low || level > high || low == high {
				level, dx, dy = min(max(level, low), high), 0, 0
			}
			row[x] = Sample{level, math.Sqrt(dx*dx + dy*dy), left.defined + k.between*(right.defined-left.defined)}
		}
		each(y, row)
	}
}

// Shade paints a field over the part of r that is in the viewport.
func (v Viewport) Shade(dst *image.RGBA, r render.Rect, h *render.Heat) {
	pixels, bands, m := v.Pixels(r), float64(h.Contours), h.Map
	line := render.Color{R: m.Line.R, G: m.Line.G, B: m.Line.B, A: 255}
	Interpolate(h, v.Device(r), pixels, func(y int, row []Sample) {
		out := dst.Pix[dst.PixOffset(pixels.Min.X, y):]
		for x, s := range row {
			c := m.Colors[int(clamp(s.Level)*255+0.5)]
			if s.Defined < 0.5 {
				c = render.Mix(m.Undefined, m.Hatch, v.hatch(pixels.Min.X+x, y))
			} else if ink := v.contour(s, bands); ink > 0 {
				c = render.Mix(c, line, ink*float64(m.Line.A)/255)
			}
			out[4*x], out[4*x+1], out[4*x+2], out[4*x+3] = c.R, c.G, c.B, 255
		}
	})
}

// contour is how much of a pixel a contour covers.
func (v Viewport) contour(s Sample, bands float64) float64 {
	band, slope := s.Level*bands, s.Slope*bands
	line := math.Floor(band + 0.5)
	reach := ContourWidth*v.Scale/2 + 0.5
	if slope < 1e-6 || line < 1 || line >= bands || math.Abs(band-line) > reach*slope {
		return 0
	}
	return clamp(reach-math.Abs(band-line)/slope) * clamp(2/(slope*ContourGap*v.Scale)-1)
}

// hatch is how much of a pixel a stripe covers.
func (v Viewport) hatch(x, y int) float64 {
	period := math.Round(HatchPeriod * v.Scale)
	return clamp(v.Scale/2 + 0.5 - math.Abs(math.Mod(float64(x+y), period)-period/2)/math.Sqrt2)
}
