package raster

import (
	"image"
	"math"

	"mlsgd/render"
)

const (
	// Crowd is the number of dots above which they are drawn as plain discs:
	// shapes and rims would be lost in so many, and are too slow.
	Crowd = 8000
	// LargestSprite is the radius above which a dot is drawn by Outlines.
	LargestSprite = 16
)

// Stamper places dots of one look.
type Stamper struct {
	sprite Sprite
	scale  float64
	bounds render.Rect
}

// Stamper prepares to place dots that look like d.
func (v Viewport) Stamper(d render.Dot) Stamper {
	s := Sprite{shape: d.Shape, size: int32(d.Radius*v.Scale*unit + 0.5), ring: int32(d.RingWidth() * v.Scale * unit)}
	if d.Edge.A > 0 {
		s.rim = int32(d.EdgeWidth() * v.Scale * unit)
	}
	return Stamper{s, v.Scale, v.padded(s.reach())}
}

// Place finds the pixel of a dot, and its phase there, below Phases².
func (s *Stamper) Place(p render.Point) (pixel image.Point, phase int, visible bool) {
	p.X *= s.scale
	p.Y *= s.scale
	if !s.bounds.Contains(p) {
		return pixel, 0, false
	}
	x, across := split(p.X)
	y, down := split(p.Y)
	return image.Pt(x, y), down*Phases + across, true
}

// Sprite is the dot at a phase.
func (s *Stamper) Sprite(phase int) Sprite {
	s.sprite.phase = uint8(phase)
	return s.sprite
}

// reach bounds the distance from a dot's centre to any part of it.
func (s Sprite) reach() float64 {
	size := float64(s.size) * 1.45
	switch s.shape {
	case render.Circle:
		size = float64(s.size)
	case render.Ring:
		size = float64(s.size) + float64(s.ring)/2
	}
	return (size + float64(s.rim)) / unit
}

func (s Sprite) dotMask() *Mask {
	radius, rim, reach := float64(s.size)/unit, float64(s.rim)/unit, s.reach()
	centre := render.Point{X: float64(s.phase%Phases) / Phases, Y: float64(s.phase/Phases) / Phases}
	outline := s.shape.Outline(radius)
	m := &Mask{Rect: image.Rect(
		int(math.Floor(centre.X-reach)), int(math.Floor(centre.Y-reach)), int(centre.X+reach)+1, int(centre.Y+reach)+1)}
	for y := m.Rect.Min.Y; y < m.Rect.Max.Y; y++ {
		for x := m.Rect.Min.X; x < m.Rect.Max.X; x++ {
			p := render.Point{X: float64(x) + 0.5 - centre.X, Y: float64(y) + 0.5 - centre.Y}
			outside := math.Hypot(p.X, p.Y) - radius
			if s.shape == render.Ring {
				outside = math.Abs(outside) - float64(s.ring)/unit/2
			} else if outline != nil {
				outside = distance(p, outline)
			}
			body := uint8(255 * clamp(0.5-outside))
			m.Body, m.Rim = append(m.Body, body), append(m.Rim, uint8(255*clamp(0.5+rim-outside))-body)
		}
	}
	return m
}

// distance is how far p is outside a polygon; negative inside.
func distance(p render.Point, polygon []render.Point) float64 {
	least, sign := math.Inf(1), 1.0
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		dx, dy := b.X-a.X, b.Y-a.Y
		q := between(a, b, clamp(((p.X-a.X)*dx+(p.Y-a.Y)*dy)/(dx*dx+dy*dy+1e-12)))
		least = min(least, (p.X-q.X)*(p.X-q.X)+(p.Y-q.Y)*(p.Y-q.Y))
		if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(p.Y-a.Y)*dx/dy {
			sign = -sign
		}
	}
	return sign * math.Sqrt(least)
}

// Outlines draws dots as polygons and lines, which suits large ones.
func Outlines(c render.Canvas, at []render.Point, d render.Dot) {
	outline := d.Shape.Outline(d.Radius)
	if outline == nil {
		const sides = 120
		for i := range sides {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
			outline = append(outline, render.Point{X: d.Radius * cos, Y: d.Radius * sin})
		}
	}
	outline = render.Closed(outline)
	moved := make([]render.Point, len(outline))
	for _, centre := range at {
		for i, p := range outline {
			moved[i] = render.Point{X: centre.X + p.X, Y: centre.Y + p.Y}
		}
		if d.Shape == render.Ring {
			c.Stroke(moved, render.Stroke{Color: d.Edge, Width: d.RingWidth() + 2*d.EdgeWidth()})
			c.Stroke(moved, render.Stroke{Color: d.Fill, Width: d.RingWidth()})
		} else {
			c.Stroke(moved, render.Stroke{Color: d.Edge, Width: 2 * d.EdgeWidth()})
			c.Fill(moved, d.Fill)
		}
	}
}
