//go:build !js

package cli

import (
	"cmp"
	"context"
	"io"

	"mlsgd/core/swarm"
	"mlsgd/render/export"
)

var traceCommand = &command{
	name: "trace", usage: "[keys | URL | scene.json] [-o FILE]",
	summary: "Print one particle's path as CSV. The columns are step,x1,..,xn,f and step 0 is the start. " +
		"--particle picks the particle and --focus the run.",
	options: []option{{name: "output", short: "o", argument: "FILE", help: "Write to a file."}},
	do: func(ctx context.Context, c *call) error {
		plan, err := c.compileTuned(ctx)
		if err != nil {
			return err
		}
		if len(plan.Runs) > 1 && plan.Scene.Get("focus") == "" {
			c.note("note: tracing %s; --focus picks another run", printable(plan.Labels[plan.View.Run]))
		}
		run := plan.Runs[plan.View.Run]
		if dropped := plan.View.Particle - run.Particles; dropped >= 0 {
			config := run.Config
			config.Start = plan.View.Dropped[dropped]
			if run, err = swarm.New(config); err != nil {
				return err
			}
		}
		return c.output(ctx, cmp.Or(c.option("output"), "-"), func(w io.Writer) error {
			return export.Path(ctx, w, run, plan.View.Particle)
		})
	},
}
