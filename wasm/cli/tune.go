//go:build !js

package cli

import (
	"cmp"
	"context"
	"fmt"

	"mlsgd/core/scene"
)

// compileTuned is compile for a command that moves particles: it also tunes a scene that asks for it.
func (c *call) compileTuned(ctx context.Context) (*scene.Plan, error) {
	plan, err := c.compile()
	if err != nil {
		return nil, err
	}
	progress, finish := c.progress()
	defer finish()
	const parts = 1000
	return plan.Tuned(ctx, func(share float64) { progress(int(share*parts), parts) })
}

// tuningTable says what tuning chose and what it cost, or nothing if no run is tuned.
func tuningTable(report *scene.Report) string {
	rows := [][]string{{"tuned", "evaluations spent", "chosen"}}
	for run, r := range report.Runs {
		if r.Tuning != nil {
			chosen := cmp.Or(r.Tuning.Summary(), "nothing was left to tune")
			rows = append(rows, []string{fmt.Sprintf("run %d", run+1), scene.Count(int(r.Tuning.Evaluations)), chosen})
		}
	}
	if len(rows) == 1 {
		return ""
	}
	return "\n" + columns(rows)
}
