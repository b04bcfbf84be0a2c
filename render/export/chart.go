package export

import (
	"cmp"
	"context"
	"encoding/csv"

	"mlsgd/core/jobs"
	"mlsgd/core/playback"
	"mlsgd/render"
	"mlsgd/render/view"
	"mlsgd/render/views"
)

// chart writes the numbers of the scene's view, or those of the chart view if it has none.
func (e exporter) chart(ctx context.Context) error {
	table := views.Of(e.plan).Table
	if table == nil {
		table = views.Named("chart").Table
	}
	frame := &view.Frame{Plan: e.plan, Theme: render.ThemeNamed("")}
	if e.plan.View.Chart == "losses" { // the one chart that is of a moment
		var err error
		frame.Runs, err = playback.Snapshots(ctx, e.plan, e.plan.View.Moment)
		if err != nil {
			return err
		}
	}
	var rows [][]string
	var failed error
	err := e.scheduler.Resolve(ctx, e.plan, func(results jobs.Source) {
		frame.Results = results
		rows, failed = table(frame)
	})
	if err := cmp.Or(err, failed); err != nil {
		return err
	}
	e.progress(1, 1)
	return csv.NewWriter(e.out).WriteAll(rows)
}
