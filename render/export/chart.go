package export

import (
	"cmp"
	"context"
	"encoding/csv"

	"mlsgd/core/jobs"
	"mlsgd/render"
	"mlsgd/render/insight"
	"mlsgd/render/view"
)

// chart writes the numbers of the chart view, whichever view the scene shows.
func (e exporter) chart(ctx context.Context) error {
	var rows [][]string
	var failed error
	err := e.scheduler.Resolve(ctx, e.plan, func(results jobs.Source) {
		rows, failed = insight.ChartTable(&view.Frame{Plan: e.plan, Theme: render.ThemeNamed(""), Results: results})
	})
	if err := cmp.Or(err, failed); err != nil {
		return err
	}
	e.progress(1, 1)
	return csv.NewWriter(e.out).WriteAll(rows)
}
