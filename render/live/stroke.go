package live

import (
	"math"

	"mlsgd/render"
)

// stroke adds a line as a strip half a pixel wider on each side, which the
// shader fades by the distance from the middle. Gentle turns are mitred; at
// sharp ones the strip ends and starts afresh.
func (b *batch) stroke(line []render.Point, width float64, round bool, color paint) {
	if width < 1 {
		for i := range color {
			color[i] *= float32(width)
		}
		width = 1
	}
	reach := width/2 + 0.5
	// rung adds the two vertices to either side of p, and joins them to the last two.
	rung := func(p, side render.Point, beyond float64, joined bool) {
		out, first := b.grow(2)
		shape(&out[0], float32(p.X+side.X*reach), float32(p.Y+side.Y*reach), &color)
		shape(&out[1], float32(p.X-side.X*reach), float32(p.Y-side.Y*reach), &color)
		out[0].Custom0, out[0].Custom1, out[0].Custom2 = float32(reach), float32(beyond), float32(reach)
		out[1].Custom0, out[1].Custom1, out[1].Custom2 = float32(-reach), float32(beyond), float32(reach)
		if joined {
			b.quad(first-2, first-1, first, first+1)
		}
	}
	tip := func(p, side render.Point, forwards float64, joined bool) {
		rung(render.Point{X: p.X + side.Y*forwards*reach, Y: p.Y - side.X*forwards*reach}, side, reach, joined)
	}
	side := normal(line[0], line[1])
	if round {
		tip(line[0], side, -1, false)
	}
	rung(line[0], side, 0, round)
	for i := 1; i < len(line)-1; i++ {
		next := normal(line[i], line[i+1])
		if side.X*next.X+side.Y*next.Y > -0.1 {
			rung(line[i], mitre(side, next), 0, true)
		} else {
			rung(line[i], side, 0, true)
			if round {
				tip(line[i], side, 1, true)
			}
			rung(line[i], next, 0, false)
		}
		side = next
	}
	rung(line[len(line)-1], side, 0, true)
	if round {
		tip(line[len(line)-1], side, 1, true)
	}
}

// normal is the unit vector to the right of the way from a to b, with y down.
func normal(a, b render.Point) render.Point {
	dx, dy := b.X-a.X, b.Y-a.Y
	k := 1 / math.Sqrt(dx*dx+dy*dy+1e-18)
	return render.Point{X: -dy * k, Y: dx * k}
}

// mitre is the offset that lies one unit off both sides of a corner, given
// their normals. It is cut short at a spike.
func mitre(a, b render.Point) render.Point {
	k := 1 + a.X*b.X + a.Y*b.Y
	if k < 0.2 {
		k = 0.2
	}
	return render.Point{X: (a.X + b.X) / k, Y: (a.Y + b.Y) / k}
}
