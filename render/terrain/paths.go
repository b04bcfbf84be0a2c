package terrain

import (
	"fmt"
	"math"
	"slices"

	"mlsgd/core/jobs"
	"mlsgd/core/study"
	"mlsgd/core/swarm"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

const (
	// fewParticles is the most particles of a run that are all drawn with their whole paths.
	fewParticles = 12
)

// picked is the particle that the user chose in this run, or whose Hessian is shown, if any.
func picked(f *view.Frame, run int) (particle int, ok bool) {
	v := f.Plan.View
	return v.Particle, run == v.Run && f.Plan.Scene.Get("particle") != "" || v.Hessian && f.Plan.Runs[run].Particles > 1
}

// chosenColor is that of the paths of dropped and picked particles.
func chosenColor(f *view.Frame, run int) render.Color {
	if f.Plan.View.Overlay {
		return f.Theme.Runs[run]
	}
	return f.Theme.Ink
}

// drawPaths draws the whole way that particles have come: those of a small swarm, the dropped ones and the picked one.
func (s projector) drawPaths(c render.Canvas, f *view.Frame, run int) {
	count, dropped, ink := f.Plan.Runs[run].Particles, f.Plan.View.Dropped, chosenColor(f, run)
	if !s.drawHeld(c, f, run) && f.Held != nil {
		waiting := *f // its old path stands in meanwhile
		waiting.Held = nil
		f = &waiting
	}
	if count <= fewParticles {
		s.drawReplay(c, f, "all", study.PathJob{Run: run, Count: count}, f.Theme.Runs[run])
	}
	if len(dropped) > 0 {
		s.drawReplay(c, f, "dropped", study.PathJob{Run: run, First: count, Count: len(dropped), Starts: dropped}, ink)
	}
	if particle, ok := picked(f, run); ok && count > fewParticles && particle < count {
		s.drawReplay(c, f, "picked", study.PathJob{Run: run, First: particle, Count: 1}, ink)
	}
}

func (s projector) drawReplay(c render.Canvas, f *view.Frame, slot string, job study.PathJob, color render.Color) {
	snapshot := f.Snapshot(job.Run)
	// Replay well ahead, so that one answer lasts for many frames.
	for job.To = 4 * study.PathStart; job.To < 2*snapshot.Step; {
		job.To *= 4
	}
	job.To, job.Slice = min(job.To, f.Plan.Runs[job.Run].Steps()), f.Plan.View.Slice
	p, _, err := jobs.Need[*study.Paths](f.Results, fmt.Sprint("terrain/paths/", slot, job.Run), job)
	// A replay fails only where the run does, which says so itself.
	if err != nil || p == nil || p.RunKey != f.Plan.RunKey || p.Job.First != job.First || p.Job.Slice != job.Slice {
		return
	}

	buffer := scratches.Get().(*scratch)
	defer scratches.Put(buffer)
	past, _ := slices.BinarySearch(p.Steps, snapshot.Step)
	for particle := range min(len(p.X), job.Count) {
		b, i := snapshot.Locate(job.First + particle)
		if b == nil || past == 0 || isHeld(f, job.First+particle) {
			continue
		}
		xs, ys := study.Coordinates(b, job.Slice)
		line := s.project(s.project(buffer.line[:0], p.X[particle][:past], p.Y[particle][:past]), xs[i:i+1], ys[i:i+1])
		buffer.line = line
		if s.projectHidden != nil {
			whole := s.projectHidden(nil, p.X[particle][:past], p.Y[particle][:past])
			s.drawHiddenSteps(c, line, s.projectHidden(whole, xs[i:i+1], ys[i:i+1]), runPathStroke(f, job.Run, color))
		}
		s.drawPath(c, f, job.Run, line, color)
	}
}

func runPathStroke(f *view.Frame, run int, color render.Color) render.Stroke {
	stroke := render.Stroke{Color: render.Fade(color, 0.9), Width: 0.8 * f.Theme.LineWidth}
	if f.Theme.Printed && f.Plan.View.Overlay {
		stroke.Dash = f.Theme.RunStroke(run).Dash
	}
	return stroke
}

// drawPath draws a line of iterates, which it spoils. Among many particles a path has dots for its first
// steps only. A run's only path has them to the end, and the run's mark where runs share a panel.
func (s projector) drawPath(c render.Canvas, f *view.Frame, run int, line []render.Point, color render.Color) {
	t, stroke, start := f.Theme, runPathStroke(f, run, color), line[0]
	dots := longSteps(nil, line, 5*stroke.Width)
	var marks []render.Point
	if f.Plan.Runs[run].Particles == 1 {
		dots = spaced(line, 3*stroke.Width, 0)
		if runs := len(f.Plan.Runs); f.Plan.View.Overlay && runs > 1 {
			gap := 6 * t.TextSize
			marks = spaced(line, gap, gap*float64(run)/float64(2*runs)) // staggered, as paths may coincide
		}
	}
	plot.StrokeWithin(c, s.rect, thin(line, 1.5), stroke)
	c.Dots(dots, render.Dot{Radius: 1.25 * stroke.Width, Fill: color})
	c.Dots(marks, runDot(f, run, 0.27*t.TextSize))
	plot.Mark(c, start, render.Dot{Radius: 0.2 * t.TextSize, Fill: t.Paper, Edge: color})
}

// spaced picks the iterates that are at least gap from the last one picked, and the first so much less from the start.
func spaced(line []render.Point, gap, less float64) (kept []render.Point) {
	last := line[0]
	for _, p := range line[1:] {
		if p.Finite() && !(math.Hypot(p.X-last.X, p.Y-last.Y) < gap-less) {
			kept, last, less = append(kept, p), p, 0
		}
	}
	return kept
}

// drawHiddenSteps draws, dashed, each step of a whole path that has an end missing from the line in sight.
func (s projector) drawHiddenSteps(c render.Canvas, seen, whole []render.Point, stroke render.Stroke) {
	hidden := func(i int) bool { return i >= 0 && i < len(seen) && !seen[i].Finite() }
	var line []render.Point
	for i, p := range whole {
		if hidden(i-1) || hidden(i) {
			line = append(line, p)
		} else if hidden(i + 1) {
			line = append(line, render.Break, p)
		}
	}
	stroke.Color, stroke.Dash = render.Fade(stroke.Color, 0.6), []float64{1.5 * stroke.Width, 2.5 * stroke.Width}
	plot.StrokeWithin(c, s.rect, thin(line, 1.5), stroke)
}

// longSteps appends the iterates of a line's first steps, for as long as they are far enough apart to tell.
func longSteps(to, line []render.Point, least float64) []render.Point {
	for i := 1; i < len(line) && i <= 60; i++ {
		dx, dy := line[i].X-line[i-1].X, line[i].Y-line[i-1].Y
		if dx*dx+dy*dy < least*least {
			break
		}
		to = append(to, line[i])
	}
	return to
}

// drawChosen marks the dropped particles and rings the picked one.
func (s projector) drawChosen(c render.Canvas, f *view.Frame, run int) {
	t, snapshot := f.Theme, f.Snapshot(run)
	place := func(b *swarm.Block, i int) render.Point {
		xs, ys := study.Coordinates(b, f.Plan.View.Slice)
		if diverged(b, i) {
			return s.edge(xs[i], ys[i])
		}
		return s.project(nil, xs[i:i+1], ys[i:i+1])[0]
	}
	if b := snapshot.Dropped; b != nil {
		for i := range b.N {
			dot := runDot(f, run, 0.34*t.TextSize)
			dot.Edge = t.Ink
			if diverged(b, i) {
				dot = divergedDot(t)
			}
			plot.Mark(c, place(b, i), dot)
		}
	}
	if particle, ok := picked(f, run); ok {
		if b, i := snapshot.Locate(particle); b != nil {
			plot.Mark(c, place(b, i), render.Dot{Shape: render.Ring, Radius: 0.55 * t.TextSize, Fill: t.Ink, Edge: t.Paper})
		}
	}
}
