package export

import (
	"cmp"
	"context"
	"encoding/csv"

	"mlsgd/core/jobs"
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
	var rows [][]string
	var failed error
	err := e.scheduler.Resolve(ctx, e.plan, func(results jobs.Source) {
		rows, failed = table(&view.Frame{Plan: e.plan, Theme: render.ThemeNamed(""), Results: results})
	})
	if err := cmp.Or(err, failed); err != nil {
		return err
	}
	e.progress(1, 1)
	return csv.NewWriter(e.out).WriteAll(rows)
}
