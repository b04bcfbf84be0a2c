// Package export writes a scene as a picture, an animation or a table. It needs
// no display and no files, so it also runs in a Web Worker.
package export

import (
	"context"
	"io"

	"mlsgd/core/jobs"
	"mlsgd/core/playback"
	"mlsgd/core/scene"
	"mlsgd/core/swarm"
	"mlsgd/render"
	"mlsgd/render/encode"
	"mlsgd/render/figure"
	"mlsgd/render/view"
)

// Write exports a plan: a picture of its moment, or of its end if it has none;
// an animation of the whole run; or a table. It calls progress, if not nil, as
// the work goes on, and stops soon after ctx is done.
func Write(ctx context.Context, w io.Writer, plan *scene.Plan, o Options, progress func(done, total int)) error {
	if err := o.Check(plan); err != nil {
		return err
	}
	plan, err := plan.Tuned(ctx, nil)
	if err != nil {
		return err
	}
	if progress == nil {
		progress = func(int, int) {}
	}
	pool := jobs.NewPool(jobs.PoolConfig{})
	defer pool.Close()
	e := exporter{o.filled(plan), plan, stoppable{ctx, w}, jobs.NewScheduler(pool, func() {}), progress}
	switch o.Format {
	case "gif":
		return e.animation(ctx)
	case "csv":
		return e.positions(ctx)
	case "chart":
		return e.chart(ctx)
	case "paths":
		return e.paths(ctx)
	}
	return e.picture(ctx)
}

type exporter struct {
	Options
	plan      *scene.Plan
	out       io.Writer
	scheduler *jobs.Scheduler
	progress  func(done, total int)
}

// stoppable lets a context stop encoders, which know nothing of contexts.
type stoppable struct {
	ctx context.Context
	out io.Writer
}

func (s stoppable) Write(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.out.Write(p)
}

// prepare computes all that the picture of a moment needs, and returns the function that draws it.
func (e exporter) prepare(ctx context.Context, moment int, runs []*swarm.Snapshot) (func(render.Canvas), error) {
	frame := &view.Frame{
		Plan: e.plan, Moment: moment, Runs: runs, Theme: render.ThemeNamed(e.plan.View.Theme), Scale: e.Scale,
		Playing: e.Format == "gif",
	}
	draw := func(c render.Canvas) { figure.Draw(c, render.Rect{W: e.Width, H: e.Height}, frame) }
	err := e.scheduler.Resolve(ctx, e.plan, func(results jobs.Source) {
		frame.Results = results
		draw(render.Discard)
	})
	return draw, err
}

func (e exporter) picture(ctx context.Context) error {
	const stages = 20 // of the run; drawing is one more
	moment := e.plan.Length()
	if e.plan.View.Moment >= 0 {
		moment = min(moment, e.plan.View.Moment)
	}
	replay := playback.NewReplay(e.plan)
	var runs []*swarm.Snapshot
	for stage := 1; stage <= stages; stage++ {
		var err error
		if runs, err = replay.At(ctx, moment*stage/stages); err != nil {
			return err
		}
		e.progress(stage, stages+1)
	}
	defer e.progress(stages+1, stages+1)
	draw, err := e.prepare(ctx, moment, runs)
	if err != nil {
		return err
	}
	return encode.Write(e.out, e.Format, e.Width, e.Height, e.Scale, e.plan.Title, draw)
}
