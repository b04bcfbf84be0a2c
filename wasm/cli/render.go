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
	"mlsgd/render/export"
	"mlsgd/wasm/site"
)

var renderCommand = &command{
	name: "render", usage: "[keys | URL | scene.json] -o FILE",
	summary: "Draw the scene to a file, with no display. A .png or .svg shows the end, or --moment; a .gif plays the run; " +
		"an .html file is the live page, and needs no network; a .csv holds the final positions.",
	options: []option{
		{name: "output", short: "o", argument: "FILE", help: "The file to write, or - for standard output."},
		{name: "format", argument: "FORMAT", help: "png, svg, gif, html, csv, or paths for a CSV of every step. Default: the file's extension."},
		{name: "width", argument: "PIXELS", help: "The picture's width, before --scale. Default: 1100, or 880 for a GIF."},
		{name: "height", argument: "PIXELS", help: "The picture's height. Default: what suits the width."},
		{name: "scale", argument: "FACTOR", help: "Image pixels to each pixel of the layout. Default: 2, or 1 for a GIF."},
		{name: "frames", argument: "COUNT", help: "The frames of a GIF. Default: 80."},
		{name: "paths", argument: "COUNT", help: "How many particles of each run --format paths follows, besides dropped ones. Default: 100."},
	},
	do: render,
}

func render(ctx context.Context, c *call) error {
	path := c.option("output")
	if path == "" {
		return refuse("output", "render needs a file to write, as in -o figure.png")
	}
	o, err := c.exportOptions(path)
	if err != nil {
		return err
	}
	plan, err := c.compile()
	if err != nil {
		return err
	}
	if o.Format == "html" {
		if err := plan.CheckLive(); err != nil {
			return err
		}
		return c.output(ctx, path, func(w io.Writer) error { return site.SingleFile(ctx, w, c.scene.JSON()) })
	}
	if err := o.Check(plan); err != nil {
		return err
	}
	progress, finish := c.progress()
	defer finish()
	return c.output(ctx, path, func(w io.Writer) error { return export.Write(ctx, w, plan, o, progress) })
}

func (c *call) exportOptions(path string) (export.Options, error) {
	o := export.Options{Format: strings.ToLower(cmp.Or(c.option("format"), strings.TrimPrefix(filepath.Ext(path), ".")))}
	if !slices.Contains([]string{"png", "svg", "gif", "html", "csv", "paths"}, o.Format) {
		return o, refuse("format", "render writes .png, .svg, .gif, .html or .csv, not %q: name the file so, or give --format", cmp.Or(o.Format, path))
	}
	return o, cmp.Or(positive(c, "width", &o.Width), positive(c, "height", &o.Height), positive(c, "scale", &o.Scale),
		positive(c, "frames", &o.Frames), positive(c, "paths", &o.Paths))
}

// positive reads one of the command's flags, if it is given.
func positive[T int | float64](c *call, name string, into *T) error {
	text := c.option(name)
	if text == "" {
		return nil
	}
	numbers, ok := scene.ParseList(text)
	if !ok || len(numbers) != 1 || numbers[0] <= 0 {
		return refuse(name, "%s takes a number above 0, not %q", name, text)
	}
	if *into = T(numbers[0]); float64(*into) != numbers[0] {
		return refuse(name, "%s takes a whole number, not %q", name, text)
	}
	return nil
}
