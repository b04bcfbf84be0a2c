package live

import (
	"cmp"
	"slices"

	"mlsgd/render"
)

// fill adds a polygon shrunk by half a pixel, and around it a fringe one pixel
// wide that fades to nothing.
func (b *batch) fill(polygon []render.Point, color paint) {
	n := len(polygon)
	area, left, right := 0.0, false, false
	for i, p := range polygon {
		q, r := polygon[(i+1)%n], polygon[(i+2)%n]
		area += p.X*q.Y - q.X*p.Y
		turn := (q.X-p.X)*(r.Y-q.Y) - (q.Y-p.Y)*(r.X-q.X)
		left, right = left || turn < 0, right || turn > 0
	}
	if area == 0 {
		return
	}
	inwards := 0.5
	if area < 0 {
		inwards = -0.5
	}
	out, first := b.grow(2 * n)
	b.inner = b.inner[:0]
	before := normal(polygon[n-1], polygon[0])
	for i, p := range polygon {
		next := (i + 1) % n
		after := normal(p, polygon[next])
		m := mitre(before, after)
		inner := render.Point{X: p.X + m.X*inwards, Y: p.Y + m.Y*inwards}
		shape(&out[2*i], float32(inner.X), float32(inner.Y), &color)
		shape(&out[2*i+1], float32(2*p.X-inner.X), float32(2*p.Y-inner.Y), &paint{})
		here, there := first+uint32(2*i), first+uint32(2*next)
		b.quad(here, here+1, there, there+1)
		b.inner, before = append(b.inner, inner), after
	}
	if left && right {
		b.trapezoids(b.inner, &color)
		return
	}
	for i := range uint32(n - 2) {
		b.indices = append(b.indices, first, first+2*i+2, first+2*i+4)
	}
}

// edge is a side of a polygon, from left to right.
type edge struct{ from, to render.Point }

func (e edge) at(x float64) float64 {
	return e.from.Y + (e.to.Y-e.from.Y)*(x-e.from.X)/(e.to.X-e.from.X)
}

// trapezoids fills any polygon by cutting it upright at every corner. Unlike
// clipping ears, this takes in its stride a band that pinches to nothing.
func (b *batch) trapezoids(polygon []render.Point, color *paint) {
	b.edges, b.cuts, b.active = b.edges[:0], b.cuts[:0], b.active[:0]
	for i, p := range polygon {
		q := polygon[(i+1)%len(polygon)]
		b.cuts = append(b.cuts, p.X)
		if p.X < q.X {
			b.edges = append(b.edges, edge{p, q})
		} else if q.X < p.X {
			b.edges = append(b.edges, edge{q, p})
		}
	}
	slices.Sort(b.cuts)
	slices.SortStableFunc(b.edges, func(e, f edge) int { return cmp.Compare(e.from.X, f.from.X) })
	cuts, waiting := slices.Compact(b.cuts), b.edges
	for i, right := range cuts[1:] {
		left := cuts[i]
		b.active = slices.DeleteFunc(b.active, func(e edge) bool { return e.to.X <= left })
		for ; len(waiting) > 0 && waiting[0].from.X <= left; waiting = waiting[1:] {
			b.active = append(b.active, waiting[0])
		}
		middle := (left + right) / 2
		slices.SortStableFunc(b.active, func(e, f edge) int { return cmp.Compare(e.at(middle), f.at(middle)) })
		for pair := b.active; len(pair) >= 2; pair = pair[2:] {
			out, first := b.grow(4)
			for j, e := range pair[:2] {
				shape(&out[2*j], float32(left), float32(e.at(left)), color)
				shape(&out[2*j+1], float32(right), float32(e.at(right)), color)
			}
			b.quad(first, first+1, first+2, first+3)
		}
	}
}
