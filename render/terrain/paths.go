package terrain

import (
	"fmt"
	"slices"

	"mlsgd/core/jobs"
	"mlsgd/core/scene"
	"mlsgd/core/swarm"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

func init() { jobs.Register(pathJob{}, &paths{}) }

const (
	// fewParticles is the most particles of a run that are all drawn with their whole paths.
	fewParticles = 12
	// pathStart is how many steps at the start of a path are all kept.
	// After them the stride grows, so that a path of any length stays small.
	pathStart = 512
)

// pathJob replays some particles of a run, to step To.
type pathJob struct {
	Run, First, Count int
	Starts            [][]float64 // of dropped particles; nil for the run's own
	To                int
	Slice             [2]int
}

// paths are the positions of a pathJob's particles, in the two coordinates in view.
type paths struct {
	Job    pathJob
	RunKey string
	Steps  []int
	X, Y   []swarm.Floats // for each particle, at each of Steps
}

// Do replays the particles.
func (j pathJob) Do(plan *scene.Plan) (any, error) {
	run := plan.Runs[j.Run]
	var b *swarm.Block
	if j.Starts == nil {
		b = run.Begin(j.First, j.Count)
	} else {
		x := make([]float64, j.Count*run.Landscape.Dim)
		for i := range x {
			x[i] = j.Starts[i%j.Count][i/j.Count]
		}
		b = run.BeginAt(j.First, x)
	}
	p := &paths{Job: j, RunKey: plan.RunKey, X: make([]swarm.Floats, b.N), Y: make([]swarm.Floats, b.N)}
	for step := 0; step <= j.To; step += 1 + step/pathStart {
		if err := run.Advance(b, step); err != nil {
			return nil, err
		}
		p.Steps = append(p.Steps, step)
		xs, ys := coordinates(b, j.Slice)
		for i := range b.N {
			p.X[i], p.Y[i] = append(p.X[i], xs[i]), append(p.Y[i], ys[i])
		}
		if layer, _ := run.LayerAt(step); layer >= len(run.Layers)-1 && !slices.Contains(b.Status, swarm.Running) {
			break
		}
	}
	return p, nil
}

// picked is the particle that the user chose in this run, if any.
func picked(f *view.Frame, run int) (particle int, ok bool) {
	return f.Plan.View.Particle, run == f.Plan.View.Run && f.Plan.Scene.Get("particle") != ""
}

// locate finds a particle in a snapshot. The block is nil if it is not there.
func locate(s *swarm.Snapshot, particle int) (b *swarm.Block, i int) {
	for _, b := range append(slices.Clip(s.Blocks), s.Dropped) {
		if b != nil && particle >= b.First && particle < b.First+b.N {
			return b, particle - b.First
		}
	}
	return nil, 0
}

// drawPaths draws the whole way that particles have come: those of a small swarm, the dropped ones and the picked one.
func (s stage) drawPaths(c render.Canvas, f *view.Frame, run int) {
	t, count, dropped := f.Theme, f.Plan.Runs[run].Particles, f.Plan.View.Dropped
	if count <= fewParticles {
		s.drawReplay(c, f, "all", pathJob{Run: run, Count: count}, t.Runs[run])
	}
	ink := t.Ink
	if f.Plan.View.Overlay {
		ink = t.Runs[run]
	}
	if len(dropped) > 0 {
		s.drawReplay(c, f, "dropped", pathJob{Run: run, First: count, Count: len(dropped), Starts: dropped}, ink)
	}
	if particle, ok := picked(f, run); ok && count > fewParticles && particle < count {
		s.drawReplay(c, f, "picked", pathJob{Run: run, First: particle, Count: 1}, ink)
	}
}

func (s stage) drawReplay(c render.Canvas, f *view.Frame, slot string, job pathJob, color render.Color) {
	snapshot, t := f.Snapshot(job.Run), f.Theme
	// Replay well ahead, so that one answer lasts for many frames.
	for job.To = 4 * pathStart; job.To < 2*snapshot.Step; {
		job.To *= 4
	}
	job.To, job.Slice = min(job.To, f.Plan.Runs[job.Run].Steps()), f.Plan.View.Slice
	p, _, err := jobs.Ask[*paths](f.Jobs, fmt.Sprint("terrain/paths/", slot, job.Run), job)
	// A replay fails only where the run does, which says so itself.
	if err != nil || p == nil || p.RunKey != f.Plan.RunKey || p.Job.First != job.First || p.Job.Slice != job.Slice {
		return
	}

	buffer := scratches.Get().(*scratch)
	defer scratches.Put(buffer)
	past, _ := slices.BinarySearch(p.Steps, snapshot.Step)
	stroke := render.Stroke{Color: render.Fade(color, 0.9), Width: 0.8 * t.LineWidth}
	for particle := range min(len(p.X), job.Count) {
		b, i := locate(snapshot, job.First+particle)
		if b == nil || past == 0 {
			continue
		}
		xs, ys := coordinates(b, job.Slice)
		line := s.project(s.project(buffer.line[:0], p.X[particle][:past], p.Y[particle][:past]), xs[i:i+1], ys[i:i+1])
		buffer.line = line
		start := line[0]
		buffer.points = longSteps(buffer.points[:0], line[:min(len(line), pathStart)], 5*stroke.Width)
		plot.StrokeWithin(c, s.rect, thin(line, 1.5), stroke)
		c.Dots(buffer.points, render.Dot{Radius: 1.35 * stroke.Width, Fill: color})
		plot.Mark(c, start, render.Dot{Radius: 0.2 * t.TextSize, Fill: t.Paper, Edge: color})
	}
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
func (s stage) drawChosen(c render.Canvas, f *view.Frame, run int) {
	t, snapshot := f.Theme, f.Snapshot(run)
	place := func(b *swarm.Block, i int) render.Point {
		xs, ys := coordinates(b, f.Plan.View.Slice)
		if diverged(b, i) {
			return s.edge(xs[i], ys[i])
		}
		return s.project(nil, xs[i:i+1], ys[i:i+1])[0]
	}
	if b := snapshot.Dropped; b != nil {
		for i := range b.N {
			dot := runDot(f, run, 0.34*t.TextSize)
			if dot.Edge = t.Ink; diverged(b, i) {
				dot = divergedDot(t)
			}
			plot.Mark(c, place(b, i), dot)
		}
	}
	if particle, ok := picked(f, run); ok {
		if b, i := locate(snapshot, particle); b != nil {
			plot.Mark(c, place(b, i), render.Dot{Shape: render.Ring, Radius: 0.55 * t.TextSize, Fill: t.Ink, Edge: t.Paper})
		}
	}
}
