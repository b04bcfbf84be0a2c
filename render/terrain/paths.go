package terrain

import (
	"fmt"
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

// picked is the particle that the user chose in this run, if any.
func picked(f *view.Frame, run int) (particle int, ok bool) {
	return f.Plan.View.Particle, run == f.Plan.View.Run && f.Plan.Scene.Get("particle") != ""
}

// drawPaths draws the whole way that particles have come: those of a small swarm, the dropped ones and the picked one.
func (s projector) drawPaths(c render.Canvas, f *view.Frame, run int) {
	t, count, dropped := f.Theme, f.Plan.Runs[run].Particles, f.Plan.View.Dropped
	if count <= fewParticles {
		s.drawReplay(c, f, "all", study.PathJob{Run: run, Count: count}, t.Runs[run])
	}
	ink := t.Ink
	if f.Plan.View.Overlay {
		ink = t.Runs[run]
	}
	if len(dropped) > 0 {
		s.drawReplay(c, f, "dropped", study.PathJob{Run: run, First: count, Count: len(dropped), Starts: dropped}, ink)
	}
	if particle, ok := picked(f, run); ok && count > fewParticles && particle < count {
		s.drawReplay(c, f, "picked", study.PathJob{Run: run, First: particle, Count: 1}, ink)
	}
}

func (s projector) drawReplay(c render.Canvas, f *view.Frame, slot string, job study.PathJob, color render.Color) {
	snapshot, t := f.Snapshot(job.Run), f.Theme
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
	stroke := render.Stroke{Color: render.Fade(color, 0.9), Width: 0.8 * t.LineWidth}
	if t.Printed && f.Plan.View.Overlay {
		stroke.Dash = t.RunStroke(job.Run).Dash
	}
	for particle := range min(len(p.X), job.Count) {
		b, i := snapshot.Locate(job.First + particle)
		if b == nil || past == 0 {
			continue
		}
		xs, ys := study.Coordinates(b, job.Slice)
		line := s.project(s.project(buffer.line[:0], p.X[particle][:past], p.Y[particle][:past]), xs[i:i+1], ys[i:i+1])
		buffer.line = line
		if s.projectHidden != nil {
			whole := s.projectHidden(nil, p.X[particle][:past], p.Y[particle][:past])
			s.drawHiddenSteps(c, line, s.projectHidden(whole, xs[i:i+1], ys[i:i+1]), stroke)
		}
		start := line[0]
		buffer.points = longSteps(buffer.points[:0], line[:min(len(line), study.PathStart)], 5*stroke.Width)
		plot.StrokeWithin(c, s.rect, thin(line, 1.5), stroke)
		c.Dots(buffer.points, render.Dot{Radius: 1.35 * stroke.Width, Fill: color})
		plot.Mark(c, start, render.Dot{Radius: 0.2 * t.TextSize, Fill: t.Paper, Edge: color})
	}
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
