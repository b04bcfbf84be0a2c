//go:build !js

package cli

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"mlsgd/render/views"
	"mlsgd/wasm/files"
)

var renderCommand = &command{
	name: "render", usage: "[keys | URL | scene.json] -o FILE",
	summary: "Draw the scene to a file, with no display. A .png, .svg or .pdf shows the end, or --moment; " +
		"a .gif plays the run; " +
		"an .html file is the live page, and needs no network; a .csv holds the final positions, " +
		"or with --view chart or sweep that chart's numbers.",
	options: []option{
		{name: "output", short: "o", argument: "FILE", help: "The file to write, or - for standard output."},
		{name: "format", argument: "FORMAT", help: "png, svg, pdf, gif, html, csv for the final positions, " +
			"paths for a CSV of every step, or chart for one of the chart's numbers. Default: the file's extension."},
		{name: "width", argument: "PIXELS",
			help: "The picture's width, before --scale. Default: 1100, 880 for a GIF or 640 for a PDF."},
		{name: "height", argument: "PIXELS", help: "The picture's height. Default: what suits the width."},
		{name: "scale", argument: "FACTOR",
			help: "Image pixels to each pixel of the layout. Default: 2, 1 for a GIF or 3 for a PDF."},
		{name: "frames", argument: "COUNT", help: "The frames of a GIF. Default: 80."},
		{name: "paths", argument: "COUNT",
			help: "How many particles of each run --format paths follows, besides dropped ones. Default: 100."},
	},
	do: render,
}

func render(ctx context.Context, c *call) error {
	path := c.option("output")
	if path == "" {
		return refuse("output", "render needs a file to write, as in -o figure.png")
	}
	format := strings.ToLower(cmp.Or(c.option("format"), strings.TrimPrefix(filepath.Ext(path), ".")))
	if !slices.Contains([]string{"png", "svg", "pdf", "gif", "html", "csv", "paths", "chart"}, format) {
		return refuse("format", "render writes .png, .svg, .pdf, .gif, .html or .csv, not %q: "+
			"name the file so, or give --format", cmp.Or(format, path))
	}
	plan, err := c.compileTuned(ctx)
	if err != nil {
		return err
	}
	if format == "csv" && c.option("format") == "" && views.Of(plan).Table != nil {
		format = "chart"
	}
	content, err := files.Export(plan, format, c.option)
	if err != nil {
		return err
	}
	progress, finish := c.progress()
	defer finish()
	return c.output(ctx, path, func(w io.Writer) error { return content(ctx, w, progress) })
}
