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
}

const (
	crowdCell    = 9.0   // pixels: a crowd lies within three such cells each way
	crowdSample  = 1500  // particles looked at
	leastCrowded = 0.004 // share of the swarm
)

// findCrowds groups points that lie close together, the largest group first.
func findCrowds(points []render.Point, rect render.Rect) []crowd {
	type cell struct {
		count int
		x, y  float64
	}
	columns, rows := int(rect.W/crowdCell)+3, int(rect.H/crowdCell)+3
	cells := map[int32]cell{}
	points = points[:min(len(points), crowdSample)] // starts are independent, so the first are a fair sample
	for _, p := range points {
		if rect.Contains(p) {
			key := int32((int((p.Y-rect.Y)/crowdCell)+1)*columns + int((p.X-rect.X)/crowdCell) + 1)
			c := cells[key]
			cells[key] = cell{c.count + 1, c.x + p.X, c.y + p.Y}
		}
	}
	// A cell is crowded if it has far more than an even spread would give it.
	least := max(3, leastCrowded*float64(len(points))/2, 12*float64(len(points))/float64(columns*rows))
	var seeds []int32
	for key, c := range cells {
		if float64(c.count) >= least {
			seeds = append(seeds, key)
		}
	}
	slices.SortFunc(seeds, func(a, b int32) int { return cmp.Or(cells[b].count-cells[a].count, int(a-b)) })

	var crowds []crowd
	for _, seed := range seeds {
		if cells[seed].count == 0 {
			continue
		}
		var sum cell
		for i := range 9 {
			key := seed + int32((i/3-1)*columns+i%3-1)
			sum = cell{sum.count + cells[key].count, sum.x + cells[key].x, sum.y + cells[key].y}
			delete(cells, key)
		}
		n := float64(sum.count)
		crowds = append(crowds, crowd{render.Point{X: sum.x / n, Y: sum.y / n}, n / float64(len(points))})
	}
	return crowds
}

// drawCrowds puts a disc behind each crowd, with an area in proportion to its
// share: otherwise one particle and a thousand in a minimum would look the same.
func (s stage) drawCrowds(c render.Canvas, points []render.Point, dot render.Dot) {
	if !s.crowds || len(points) <= fewParticles {
		return
	}
	whole := 0.085 * min(s.rect.W, s.rect.H) // the radius for all of the swarm
	for _, crowd := range findCrowds(points, s.rect) {
		if radius := whole * math.Sqrt(crowd.share); radius > dot.Radius+1 {
			dot.Fill.A = 255
			c.Fill(plot.Ellipse(crowd.centre, radius, radius), render.Fade(dot.Fill, 0.26))
		}
	}
}
