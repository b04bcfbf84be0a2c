// Package export writes a scene as a picture, an animation or a table. It needs
// no display and no files, so it also runs in a Web Worker.
package export

import (
	"context"
	"image/png"
	"io"

	"mlsgd/core/jobs"
	"mlsgd/core/scene"
	"mlsgd/core/swarm"
	"mlsgd/render"
	"mlsgd/render/figure"
	"mlsgd/render/still"
	"mlsgd/render/svg"
	"mlsgd/render/view"
)

// Write exports a plan: a picture of its moment, or of its end if it has none;
// an animation of the whole run; or a table. It calls progress, if not nil, as
// the work goes on, and stops soon after ctx is done.
func Write(ctx context.Context, w io.Writer, plan *scene.Plan, o Options, progress func(done, total int)) error {
	if err := o.Check(plan); err != nil {
		return err
	}
	if progress == nil {
		progress = func(int, int) {}
	}
	watched := stoppable{ctx, w, jobs.Now(plan)}
	e := exporter{o.filled(plan), plan, watched, watched, progress}
	switch o.Format {
	case "gif":
		return e.animation(ctx)
	case "csv":
		return e.positions(ctx)
	case "paths":
		return e.paths(ctx)
	}
	return e.picture(ctx)
}

type exporter struct {
	Options
	plan     *scene.Plan
	out      io.Writer
	jobs     jobs.Source
	progress func(done, total int)
}

// stoppable lets a context stop encoders and views, which know nothing of contexts.
type stoppable struct {
	ctx    context.Context
	out    io.Writer
	source jobs.Source
}

func (s stoppable) Get(slot string, job jobs.Job) jobs.Answer {
	if err := s.ctx.Err(); err != nil {
		return jobs.Answer{Fresh: true, Err: err}
	}
	return s.source.Get(slot, job)
}

func (s stoppable) Write(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.out.Write(p)
}

func (e exporter) draw(c render.Canvas, moment int, runs []*swarm.Snapshot) {
	figure.Draw(c, render.Rect{W: e.Width, H: e.Height}, &view.Frame{
		Plan: e.plan, Moment: moment, Runs: runs, Jobs: e.jobs, Theme: render.ThemeNamed(e.plan.View.Theme), Scale: e.Scale,
	})
}

func (e exporter) picture(ctx context.Context) error {
	const stages = 20 // of the run; drawing is one more
	moment := e.plan.Length()
	if e.plan.View.Moment >= 0 {
		moment = min(moment, e.plan.View.Moment)
	}
	replay := jobs.NewReplay(e.plan)
	var runs []*swarm.Snapshot
	for stage := 1; stage <= stages; stage++ {
		var err error
		if runs, err = replay.At(ctx, moment*stage/stages); err != nil {
			return err
		}
		e.progress(stage, stages+1)
	}
	defer e.progress(stages+1, stages+1)
	if e.Format == "svg" {
		return svg.Write(e.out, e.Width, e.Height, e.Scale, e.plan.Title, func(c render.Canvas) { e.draw(c, moment, runs) })
	}
	c := still.New(e.Width, e.Height, e.Scale)
	e.draw(c, moment, runs)
	return png.Encode(e.out, c.Pixels())
}
