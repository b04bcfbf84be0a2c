//go:build !js

package cli

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"mlsgd/core/sweep"
	"mlsgd/render/encode"
	"mlsgd/render/sweepchart"
)

var sweepCommand = &command{
	name: "sweep", usage: "[keys | URL | scene.json] --over KEY=VALUES ... [--csv FILE] [-o FILE]",
	summary: "Run the scene at every point of a grid of settings. " +
		"It writes a CSV of the shares that arrived, or with --chart error the errors too, " +
		"and can chart them against the first key.",
	options: []option{
		{name: "over", argument: "KEY=VALUES",
			help: "A key and its values, as in dim=2,10,100 or rate=0.001..0.1:5; give it once for each key. " +
				"Values that hold commas go between semicolons, in quotes: 'sigma=1,0.5;auto'."},
		{name: "csv", argument: "FILE", help: "Write the table to a file. Default: standard output."},
		{name: "output", short: "o", argument: "FILE", help: "Also draw a chart, as .png, .svg or .pdf."},
	},
	do: runSweep,
}

func runSweep(ctx context.Context, c *call) error {
	var axes []sweep.Axis
	for _, text := range c.options["over"] {
		axis, err := sweep.ParseAxis(text)
		if err != nil {
			return err
		}
		axes = append(axes, axis)
	}
	grid, err := sweep.New(c.scene, axes)
	if err != nil {
		return err
	}
	table, chart := cmp.Or(c.option("csv"), "-"), c.option("output")
	format := strings.ToLower(strings.TrimPrefix(filepath.Ext(chart), "."))
	switch panels := sweepchart.Panels(grid); {
	case chart == "":
	case !slices.Contains(encode.Formats, format):
		return refuse("output", "a sweep's chart is a .png, .svg or .pdf, not %q; the table goes to --csv", chart)
	case filepath.Clean(chart) == filepath.Clean(table):
		return refuse("output", "the chart and the table need a file each")
	case panels > sweepchart.MaxPanels:
		return refuse("output", "a chart takes at most %d panels, not %d: put the key with most values first",
			sweepchart.MaxPanels, panels)
	}
	for _, note := range grid.Notes {
		c.note("note: %s", printable(note))
	}

	// The table's file is opened first, so that a bad path costs no work.
	var rows []sweep.Row
	err = c.output(ctx, table, func(w io.Writer) error {
		const parts = 1000
		progress, finish := c.progress()
		rows, err = grid.Run(ctx, func(share float64) { progress(int(share*parts), parts) })
		finish()
		if err != nil {
			return err
		}
		return grid.WriteCSV(w, rows)
	})
	if err != nil || chart == "" {
		return err
	}
	return c.output(ctx, chart, func(w io.Writer) error { return sweepchart.Write(w, format, grid, rows) })
}
