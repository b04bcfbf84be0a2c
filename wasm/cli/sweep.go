//go:build !js

package cli

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"mlsgd/core/scene"
	"mlsgd/core/sweep"
	painter "mlsgd/render"
	"mlsgd/render/encode"
	"mlsgd/render/sweepchart"
)

var sweepCommand = &command{
	name: "sweep", usage: "[keys | URL | scene.json] --over KEY=VALUES ... [--csv FILE] [-o FILE]",
	summary: "Run the scene at every point of a grid of settings. " +
		"It writes a CSV of the shares that arrived, with --measure the errors or the steps too, " +
		"and can chart them. Without --over it runs the sweep of a scene with view=sweep or xkey.",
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
	grid, err := c.grid()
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
	const scale = 2
	width, height := sweepchart.Size(grid)
	draw := func(c painter.Canvas) { sweepchart.Draw(c, painter.Rect{W: width, H: height}, grid, rows) }
	return c.output(ctx, chart, func(w io.Writer) error {
		return encode.Write(w, format, width, height, scale, grid.Title, draw)
	})
}

// grid is that of the flags --over or, without any, of the scene's own sweep.
func (c *call) grid() (*sweep.Grid, error) {
	var axes []sweep.Axis
	for _, text := range c.options["over"] {
		axis, err := sweep.ParseAxis(text)
		if err != nil {
			return nil, err
		}
		axes = append(axes, axis)
	}
	if axes != nil {
		return sweep.New(c.scene, axes)
	}
	s := c.scene
	if s.Get("xkey") != "" {
		s = s.With("view", "sweep")
	}
	plan, err := scene.Compile(s)
	if err != nil {
		return nil, err
	}
	axes = plan.View.Sweep.Axes
	grid, err := sweep.New(plan.SweptScene(axes), axes)
	if err == nil {
		grid.Heat = len(axes) > 1
	}
	return grid, err
}
