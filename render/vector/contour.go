package vector

import (
	"image"
	"math"
	"slices"

	"mlsgd/render"
	"mlsgd/render/raster"
)

// contourGrid is the points to a CSS pixel of the grid on which contours are traced.
const contourGrid = 0.5

// crossing is where a contour crosses the grid's edge that leads right or down from a point.
type crossing struct {
	x, y, contour int
	down          bool
}

// tracing finds contours by marching squares.
type tracing struct {
	bands  float64
	starts []crossing            // in the order found, so that output is repeatable
	next   map[crossing]crossing // with the higher ground on the left
	led    map[crossing]bool     // some crossing leads here
	places map[crossing]render.Point
}

// contours returns the lines of a field stretched over r, as far as they are
// visible, with render.Break between them.
func contours(h *render.Heat, r, visible render.Rect) []render.Point {
	t := tracing{
		bands: float64(h.Contours),
		next:  map[crossing]crossing{}, led: map[crossing]bool{}, places: map[crossing]render.Point{},
	}
	grid := raster.Over(visible, contourGrid)
	points := grid.Bounds.Inset(-1)
	var above []raster.Sample
	raster.Interpolate(h, grid.Device(r), points, func(y int, row []raster.Sample) {
		for x := 1; x < len(above); x++ {
			t.square(image.Pt(points.Min.X+x-1, y-1), [4]raster.Sample{above[x-1], above[x], row[x], row[x-1]})
		}
		above = append(above[:0], row...)
	})
	// Open lines are followed from their starts; what is then left are loops.
	open := slices.DeleteFunc(slices.Clone(t.starts), func(c crossing) bool { return t.led[c] })
	var lines []render.Point
	for _, at := range append(open, t.starts...) {
		if _, unused := t.next[at]; !unused {
			continue
		}
		for more := true; more; {
			lines = append(lines, t.places[at])
			from := at
			at, more = t.next[from]
			delete(t.next, from)
		}
		lines = append(lines, render.Break)
	}
	return lines
}

// square joins the crossings of a square whose corners run clockwise from its top left.
func (t *tracing) square(at image.Point, corners [4]raster.Sample) {
	low, high := math.Inf(1), math.Inf(-1)
	for _, s := range corners {
		if s.Defined < 0.5 {
			return
		}
		low, high = min(low, s.Level*t.bands), max(high, s.Level*t.bands)
	}
	if high-low > 2/(raster.ContourGap*contourGrid) {
		return // a cliff, where the other canvases fade their lines too
	}
	offsets := [4]image.Point{{0, 0}, {1, 0}, {1, 1}, {0, 1}}
	for contour := max(1, int(low)+1); float64(contour) <= min(high, t.bands-1); contour++ {
		var rising, falling []crossing
		for i := range corners {
			j := (i + 1) % 4
			a, b := corners[i].Level*t.bands-float64(contour), corners[j].Level*t.bands-float64(contour)
			if (a >= 0) == (b >= 0) {
				continue
			}
			p, q, share := at.Add(offsets[i]), at.Add(offsets[j]), a/(a-b)
			c := crossing{min(p.X, q.X), min(p.Y, q.Y), contour, p.X == q.X}
			t.places[c] = render.Point{
				X: (float64(p.X) + 0.5 + share*float64(q.X-p.X)) / contourGrid,
				Y: (float64(p.Y) + 0.5 + share*float64(q.Y-p.Y)) / contourGrid,
			}
			if b >= 0 {
				rising = append(rising, c)
			} else {
				falling = append(falling, c)
			}
		}
		for i, from := range rising {
			t.starts, t.next[from], t.led[falling[i]] = append(t.starts, from), falling[i], true
		}
	}
}
