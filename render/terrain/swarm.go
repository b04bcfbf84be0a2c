package terrain

import (
	"iter"
	"math"
	"slices"
	"sync"

	"mlsgd/core/swarm"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// projection appends a pixel for each point (xs[i], ys[i]) of the slice that is
// in view, or render.Break where the point is hidden. In one dimension ys is xs.
type projection func(to []render.Point, xs, ys []float64) []render.Point

// stage is where a swarm is drawn: a map, a curve or a surface.
type stage struct {
	rect    render.Rect
	project projection
	crowds  bool                            // show how many particles share a place
	edge    func(x, y float64) render.Point // where to show a particle that diverged at (x, y)
}

// mapStage projects onto linear axes.
func mapStage(a *plot.Axes) stage {
	sx, sy := a.Rect.W/(a.X.Hi-a.X.Lo), -a.Rect.H/(a.Y.Hi-a.Y.Lo)
	return stage{
		rect: a.Rect, crowds: true,
		project: func(to []render.Point, xs, ys []float64) []render.Point {
			x0, y0, left, bottom := a.X.Lo, a.Y.Lo, a.X.From, a.Y.From
			to, added := extend(to, len(xs))
			ys = ys[:len(xs)]
			for i, x := range xs {
				added[i] = render.Point{X: left + (x-x0)*sx, Y: bottom + (ys[i]-y0)*sy}
			}
			return to
		},
		edge: func(x, y float64) render.Point { return plot.Clamp(a.Rect.Inset(4), a.Point(x, y)) },
	}
}

// extend lengthens points by n, and returns the new part too.
func extend(points []render.Point, n int) (all, added []render.Point) {
	all = slices.Grow(points, n)[:len(points)+n]
	return all, all[len(points):]
}

// scratch holds buffers from one frame to the next.
type scratch struct {
	points, line []render.Point
	xs, ys       []float64
	mesh         []render.Vertex
	corners      []render.Vertex
	counts       []crowdCount
	shadow       []float32
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// coordinates are a block's columns along the two coordinates in view.
func coordinates(b *swarm.Block, slice [2]int) (xs, ys []float64) {
	if b.Dim == 1 {
		slice = [2]int{}
	}
	return b.X[slice[0]*b.N:][:b.N], b.X[slice[1]*b.N:][:b.N]
}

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
	return b.Status[i] == swarm.Diverged || (b.Tally.Diverged > 0 && !plot.Finite(b.F[i]))
}

// particleDot is the mark of a run's particles: smaller and fainter the more there are.
func particleDot(f *view.Frame, run int, rect render.Rect) render.Dot {
	room := math.Sqrt(rect.W * rect.H / float64(shownCount(f))) // between neighbours, if spread evenly
	if f.Plan.Landscape().Dim == 1 {
		room = max(room, 20) // on a curve they pile up however small they are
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
func (s stage) drawSwarm(c render.Canvas, f *view.Frame, run int) {
	buffer := scratches.Get().(*scratch)
	defer scratches.Put(buffer)
	points, crosses := buffer.points[:0], buffer.line[:0]
	for b, n := range shown(f, run) {
		xs, ys := coordinates(b, f.Plan.View.Slice)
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
	s.drawCrowds(c, buffer, points, dot)
	if dot.Edge.A == 0 && len(points) <= mostHaloed {
		// All halos go under all dots: rims would turn a pile white.
		c.Dots(points, render.Dot{Shape: dot.Shape, Radius: dot.Radius + 0.8, Fill: render.Fade(f.Theme.Paper, 0.5)})
	}
	c.Dots(points, dot)
	c.Dots(crosses, divergedDot(f.Theme))
	buffer.points, buffer.line = points, crosses
}

// drawTrails draws the last few steps of the particles that have a trail, fading with age.
func (s stage) drawTrails(c render.Canvas, f *view.Frame, run int) {
	if f.Plan.Runs[run].Particles <= fewParticles || f.Plan.Landscape().Dim == 1 {
		return // these have whole paths, and on a curve a trail would only retrace it
	}
	buffer := scratches.Get().(*scratch)
	defer scratches.Put(buffer)
	whole, recent := buffer.points[:0], buffer.line[:0]
	for _, b := range f.Snapshot(run).Blocks {
		if b.Trail == nil || b.Trail.Axes != f.Plan.View.Slice {
			continue
		}
		nowX, nowY := coordinates(b, b.Trail.Axes)
		for i := range b.Trail.Count {
			if diverged(b, i) {
				continue
			}
			xs, ys := buffer.xs[:0], buffer.ys[:0]
			for j := range b.Trail.Len() {
				x, y := b.Trail.At(i, j)
				xs, ys = append(xs, x), append(ys, y)
			}
			xs, ys = append(xs, nowX[i]), append(ys, nowY[i])
			buffer.xs, buffer.ys = xs, ys
			first := len(whole)
			whole = s.project(whole, xs, ys)
			trail := thin(whole[first:], 2.5)
			if whole = whole[:first+len(trail)]; len(trail) > 0 {
				recent = append(append(recent, trail[len(trail)/2:]...), render.Break)
				whole = append(whole, render.Break)
			}
		}
	}
	stroke := render.Stroke{Color: render.Fade(f.Theme.Runs[run], 0.24), Width: 0.6 * f.Theme.LineWidth}
	c.Stroke(whole, stroke)
	c.Stroke(recent, stroke)
	buffer.points, buffer.line = whole, recent
}

// thin drops, in place, the points of a line that are within gap pixels of the one before. It keeps the ends.
func thin(line []render.Point, gap float64) []render.Point {
	if len(line) < 2 {
		return nil
	}
	kept := line[:1]
	for _, p := range line[1:] {
		if last := kept[len(kept)-1]; !(math.Abs(p.X-last.X)+math.Abs(p.Y-last.Y) < gap) {
			kept = append(kept, p)
		}
	}
	if len(kept) < 2 {
		return nil
	}
	kept[len(kept)-1] = line[len(line)-1]
	return kept
}
