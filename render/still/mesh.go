package still

import (
	"math"

	"mlsgd/render"
)

// Mesh implements render.Canvas. As on a graphics card, a pixel belongs to the
// triangle that holds its centre, so neighbours neither overlap nor leave a seam.
func (c *Canvas) Mesh(triangles []render.Vertex) {
	for ; len(triangles) >= 3; triangles = triangles[3:] {
		top, middle, bottom := c.corner(triangles[0]), c.corner(triangles[1]), c.corner(triangles[2])
		if top.y > middle.y {
			top, middle = middle, top
		}
		if middle.y > bottom.y {
			middle, bottom = bottom, middle
		}
		if top.y > middle.y {
			top, middle = middle, top
		}
		if (render.Point{X: top.x + middle.x + bottom.x, Y: top.y + middle.y + bottom.y}).Finite() {
			c.rows(&top, &middle, &top, &bottom)
			c.rows(&middle, &bottom, &top, &bottom)
		}
	}
}

// corner is a point in device pixels, with a colour.
type corner struct{ x, y, r, g, b, a float64 }

func (c *Canvas) corner(v render.Vertex) corner {
	s, k := c.view.Scale, v.Color
	return corner{float64(v.X) * s, float64(v.Y) * s, float64(k.R), float64(k.G), float64(k.B), float64(k.A)}
}

func (p *corner) towards(q *corner, t float64) corner {
	return corner{p.x + t*(q.x-p.x), p.y + t*(q.y-p.y), p.r + t*(q.r-p.r), p.g + t*(q.g-p.g), p.b + t*(q.b-p.b),
		p.a + t*(q.a-p.a)}
}

// rows paints between a triangle's short side a–b and its long side p–q.
func (c *Canvas) rows(a, b, p, q *corner) {
	bounds := c.view.Bounds
	for y, end := firstAfter(a.y, bounds.Min.Y, bounds.Max.Y), firstAfter(b.y, bounds.Min.Y, bounds.Max.Y); y < end; y++ {
		centre := float64(y) + 0.5
		left, right := a.towards(b, (centre-a.y)/(b.y-a.y)), p.towards(q, (centre-p.y)/(q.y-p.y))
		if left.x > right.x {
			left, right = right, left
		}
		end := firstAfter(right.x, bounds.Min.X, bounds.Max.X)
		for x := firstAfter(left.x, bounds.Min.X, bounds.Max.X); x < end; x++ {
			k := left.towards(&right, (float64(x)+0.5-left.x)/(right.x-left.x))
			color := render.Color{R: uint8(k.r + 0.5), G: uint8(k.g + 0.5), B: uint8(k.b + 0.5), A: uint8(k.a + 0.5)}
			paint(c.pixels.Pix[c.pixels.PixOffset(x, y):], color, 255)
		}
	}
}

// firstAfter is the first pixel from lo to hi whose centre is at x or past it.
func firstAfter(x float64, lo, hi int) int {
	return int(min(max(math.Ceil(x-0.5), float64(lo)), float64(hi)))
}
