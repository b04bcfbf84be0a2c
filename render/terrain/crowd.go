package terrain

import (
	"cmp"
	"math"
	"slices"

	"mlsgd/render"
	"mlsgd/render/plot"
)

// crowd is particles so close together that their dots hide one another.
type crowd struct {
	centre render.Point
	share  float64 // of all particles
	apart  float64 // its share of the particles in its neighbourhood
}

const (
	crowdCell   = 9.0  // pixels: a crowd spans three such cells, and its neighbourhood seven
	crowdBorder = 3    // empty cells around the grid, so that every neighbourhood lies within it
	crowdSample = 1500 // particles looked at
)

// crowdCount sums the points in a cell.
type crowdCount struct {
	n, x, y float32
	taken   bool
}

// findCrowds groups points that lie close together, the densest first.
func findCrowds(buffer *scratch, points []render.Point, rect render.Rect) []crowd {
	columns, rows := int(rect.W/crowdCell)+1+2*crowdBorder, int(rect.H/crowdCell)+1+2*crowdBorder
	cells := slices.Grow(buffer.counts[:0], columns*rows)[:columns*rows]
	buffer.counts = cells
	clear(cells)
	points = points[:min(len(points), crowdSample)] // starts are independent, so the first are a fair sample
	// A cell is crowded if it has far more than an even spread would give it.
	least := float32(max(3, 12*len(points)/len(cells)))
	var seeds []int
	for _, p := range points {
		if rect.Contains(p) {
			i := (int((p.Y-rect.Y)/crowdCell)+crowdBorder)*columns + int((p.X-rect.X)/crowdCell) + crowdBorder
			cells[i] = crowdCount{n: cells[i].n + 1, x: cells[i].x + float32(p.X), y: cells[i].y + float32(p.Y)}
			if cells[i].n == least {
				seeds = append(seeds, i)
			}
		}
	}
	slices.SortStableFunc(seeds, func(a, b int) int { return cmp.Compare(cells[b].n, cells[a].n) })

	var crowds []crowd
	for _, seed := range seeds {
		if cells[seed].taken {
			continue
		}
		var n, x, y, around float32
		for dy := -crowdBorder; dy <= crowdBorder; dy++ {
			for dx := -crowdBorder; dx <= crowdBorder; dx++ {
				cell := &cells[seed+dy*columns+dx]
				around += cell.n
				if dx*dx+dy*dy <= 2 && !cell.taken {
					n, x, y, cell.taken = n+cell.n, x+cell.x, y+cell.y, true
				}
			}
		}
		crowds = append(crowds, crowd{render.Point{X: float64(x / n), Y: float64(y / n)},
			float64(n) / float64(len(points)), float64(n / around)})
	}
	return crowds
}

// crowdDot is the look of a crowd's disc: nearly paper, so that the particles stand out on it.
func crowdDot(t *render.Theme, color render.Color, radius float64) render.Dot {
	color.A = 255
	return render.Dot{
		Radius: radius, Fill: render.Fade(render.Mix(t.Paper, color, 0.24), 0.62), Edge: render.Fade(color, 0.5),
	}
}

// drawCrowds puts a disc behind each crowd, with an area in proportion to its
// share: otherwise one particle and a thousand in a minimum would look the same.
func (s projector) drawCrowds(
	c render.Canvas, t *render.Theme, buffer *scratch, points []render.Point, dot render.Dot,
) {
	if !s.crowds || len(points) <= fewParticles {
		return
	}
	whole := 0.07 * min(s.rect.W, s.rect.H) // the radius for all of the swarm
	for _, crowd := range findCrowds(buffer, points, s.rect) {
		// A stretch of a stream or a cloud is no crowd; the disc fades in as it parts from them.
		if radius := whole * math.Sqrt(crowd.share); radius > dot.Radius+2 && crowd.apart > 0.55 {
			shown, look := min((crowd.apart-0.55)/0.25, 1), crowdDot(t, dot.Fill, radius)
			disc := plot.Ellipse(crowd.centre, radius, radius)
			c.Fill(disc[1:], render.Fade(look.Fill, shown))
			c.Stroke(disc, render.Stroke{Color: render.Fade(look.Edge, shown), Width: 0.55 * t.LineWidth})
		}
	}
}
