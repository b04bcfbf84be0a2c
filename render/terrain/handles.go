package terrain

import (
	"fmt"
	"slices"

	"mlsgd/core/jobs"
	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// startsOf lists the starts that can be dragged: those of the paths that are drawn, and the one that a swarm shares.
func startsOf(f *view.Frame, run int) (starts []view.Handle) {
	r := f.Plan.Runs[run]
	add := func(particle int) {
		starts = append(starts, view.Handle{Particle: particle, Start: r.Begin(particle, 1).X})
	}
	switch particle, isPicked := picked(f, run); {
	case r.Start != nil:
		add(0)
	case r.Particles <= fewParticles:
		for particle := range r.Particles {
			add(particle)
		}
	case isPicked && particle < r.Particles:
		add(particle)
	}
	for i, start := range f.Plan.View.Dropped {
		starts = append(starts, view.Handle{Particle: r.Particles + i, Start: start})
	}
	return starts
}

// drawHandles rings the starts that can be dragged, and returns them with the dropped particles, which can be too.
func (s projector) drawHandles(c render.Canvas, f *view.Frame, run int, runs []int) (handles []view.Handle) {
	if !f.Live {
		return nil
	}
	t, slice := f.Theme, f.Plan.View.Slice
	place := func(x []float64) render.Point {
		return s.project(nil, []float64{x[slice[0]]}, []float64{x[slice[1]]})[0]
	}
	ring := render.Dot{Radius: 0.55 * t.TextSize, Fill: render.Fade(t.Paper, 0.3), Edge: render.Fade(t.Ink, 0.4)}
	for _, h := range startsOf(f, run) {
		h.At = place(h.Start)
		handles = append(handles, h)
		if !isHeld(f, h.Particle) {
			plot.Mark(c, h.At, ring)
		}
		for _, run := range runs {
			if b, i := f.Snapshot(run).Locate(h.Particle); b != nil && b == f.Snapshot(run).Dropped && !diverged(b, i) {
				h.At = place(b.Position(i))
				handles = append(handles, h)
			}
		}
	}
	if f.Held != nil {
		plot.Mark(c, place(f.Held.Start), render.Dot{Radius: 0.5 * t.TextSize, Fill: t.Paper, Edge: t.Ink})
	}
	return slices.DeleteFunc(handles, func(h view.Handle) bool { return !s.rect.Contains(h.At) })
}

// isHeld reports whether a particle's start is being dragged.
func isHeld(f *view.Frame, particle int) bool {
	count := f.Plan.Runs[0].Particles
	return f.Held != nil && (particle == f.Held.Particle || particle < count && f.Held.Particle < count)
}

// drawHeld draws the whole paths from a start that is being dragged, and reports whether it has any yet.
// They are replayed apart from the swarm, which may take far longer to follow.
func (s projector) drawHeld(c render.Canvas, f *view.Frame, run int) bool {
	if f.Held == nil {
		return false
	}
	r, count, color := f.Plan.Runs[run], 1, chosenColor(f, run)
	if f.Held.Particle < r.Particles && r.Particles <= fewParticles {
		count, color = r.Particles, f.Theme.Runs[run]
	}
	job := study.PathJob{
		Run: run, First: f.Held.Particle, Count: count, Starts: slices.Repeat([][]float64{f.Held.Start}, count),
		To: study.QuickSteps(r), Slice: f.Plan.View.Slice,
	}
	p, _, _ := jobs.Need[*study.Paths](f.Results, fmt.Sprint("terrain/held", run), job)
	if p == nil {
		return false
	}
	for i := range p.X {
		s.drawPath(c, f, run, s.project(nil, p.X[i], p.Y[i]), color)
	}
	return true
}
