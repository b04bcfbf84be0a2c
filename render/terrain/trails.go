package terrain

import (
	"math"

	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/view"
)

// drawTrails draws the last few steps of the particles that have a trail, fading with age.
func (s projector) drawTrails(c render.Canvas, f *view.Frame, run int) {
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
		nowX, nowY := study.Coordinates(b, b.Trail.Axes)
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
			whole = whole[:first+len(trail)]
			if len(trail) > 0 {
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
