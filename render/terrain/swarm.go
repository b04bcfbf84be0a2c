package terrain

import (
	"iter"
	"math"

	"mlsgd/core/numeric"
	"mlsgd/core/study"
	"mlsgd/core/swarm"
	"mlsgd/render"
	"mlsgd/render/view"
)

// The most particles drawn on screen, over all runs. A still has them all.
const (
	mostOnMaps     = 200_000
	mostOnSurfaces = 60_000
)

// shownCount is how many of each run's particles are drawn. Starts are independent, so the first are a fair sample.
func shownCount(f *view.Frame) int {
	count, most := f.Plan.Runs[0].Particles, mostOnMaps
	if isSurface(f) {
		most = mostOnSurfaces
	}
	if f.Live {
		return min(count, most/len(f.Plan.Runs)/1000*1000)
	}
	return count
}

// shown yields a run's blocks, each with how many of its particles are drawn.
func shown(f *view.Frame, run int) iter.Seq2[*swarm.Block, int] {
	return func(yield func(*swarm.Block, int) bool) {
		count := shownCount(f)
		for _, b := range f.Snapshot(run).Blocks {
			if b.First >= count || !yield(b, min(b.N, count-b.First)) {
				return
			}
		}
	}
}

// diverged is true too of a particle that has just stepped to where f is undefined, as a tally counts it.
func diverged(b *swarm.Block, i int) bool {
	return b.Status[i] == swarm.Diverged || (b.Tally.Diverged > 0 && !numeric.Finite(b.F[i]))
}

// particleDot is the mark of a run's particles: smaller and fainter the more there are.
func particleDot(f *view.Frame, run int, rect render.Rect) render.Dot {
	room := math.Sqrt(rect.W * rect.H / float64(shownCount(f))) // between neighbours, if spread evenly
	if f.Plan.Landscape().Dim == 1 {
		room = max(room, min(rect.W/24, 24)) // on a curve they pile up however small they are
	}
	radius := max(0.6, min(0.55*math.Sqrt(room), 4.2))
	dot := runDot(f, run, radius*math.Sqrt(f.Theme.TextSize/13))
	if f.Plan.Runs[run].Particles > fewParticles {
		dot.Edge, dot.Fill = render.Color{}, render.Fade(dot.Fill, max(0.25, min(radius/2.4, 0.8)))
	}
	return dot
}

// runDot has the run's own shape only where runs share a panel.
func runDot(f *view.Frame, run int, radius float64) render.Dot {
	dot := f.Theme.RunDot(run, radius)
	if !f.Plan.View.Overlay {
		dot.Shape = render.Circle
	}
	return dot
}

func divergedDot(t *render.Theme) render.Dot {
	return render.Dot{Shape: render.Cross, Radius: 0.27 * t.TextSize, Fill: t.Warn, Edge: t.Paper}
}

const (
	mostCrosses = 1000 // marks for diverged particles, which are all counted
	mostHaloed  = 2000 // particles that are set off from the ground by a halo
)

// drawSwarm draws a run's particles, with a cross on the edge for each that diverged.
func (s projector) drawSwarm(c render.Canvas, f *view.Frame, run int) {
	buffer := scratches.Get().(*scratch)
	defer scratches.Put(buffer)
	points, crosses := buffer.points[:0], buffer.line[:0]
	for b, n := range shown(f, run) {
		xs, ys := study.Coordinates(b, f.Plan.View.Slice)
		first := len(points)
		points = s.project(points, xs[:n], ys[:n])
		if b.Tally.Diverged == 0 {
			continue
		}
		for i := range n {
			if diverged(b, i) {
				points[first+i] = render.Break
				if len(crosses) < mostCrosses {
					crosses = append(crosses, s.edge(xs[i], ys[i]))
				}
			}
		}
	}
	dot := particleDot(f, run, s.rect)
	s.drawCrowds(c, f.Theme, buffer, points, dot)
	if run == 0 || !f.Plan.View.Overlay {
		c.Dots(s.stars, goalDot(f.Theme))
	}
	if dot.Edge.A == 0 && len(points) <= mostHaloed {
		// All halos go under all dots: rims would turn a pile white.
		c.Dots(points, render.Dot{Shape: dot.Shape, Radius: dot.Radius + 0.8, Fill: render.Fade(f.Theme.Paper, 0.5)})
	}
	c.Dots(points, dot)
	c.Dots(crosses, divergedDot(f.Theme))
	buffer.points, buffer.line = points, crosses
}

// drawShapes draws a few particles large enough to tell their shape, where runs share a panel
// and their dots are too small for anything but colour to tell them apart.
func (s projector) drawShapes(c render.Canvas, f *view.Frame, run int) {
	const few, leastShaped = 48, 1.8
	if !f.Plan.View.Overlay || len(f.Plan.Runs) == 1 || particleDot(f, run, s.rect).Radius > leastShaped {
		return
	}
	buffer := scratches.Get().(*scratch)
	defer scratches.Put(buffer)
	points := buffer.points[:0]
	// All runs have the same starts, so each takes different particles.
	for particle := run * few; particle < (run+1)*few; particle++ {
		if b, i := f.Snapshot(run).Locate(particle); b != nil && !diverged(b, i) {
			xs, ys := study.Coordinates(b, f.Plan.View.Slice)
			points = s.project(points, xs[i:i+1], ys[i:i+1])
		}
	}
	c.Dots(points, runDot(f, run, 0.27*f.Theme.TextSize))
	buffer.points = points
}
