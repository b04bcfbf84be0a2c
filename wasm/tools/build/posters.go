package build

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image/jpeg"
	"image/png"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"mlsgd/core/landscape"
	"mlsgd/core/scene"
	"mlsgd/render/export"
	"mlsgd/wasm/site"
)

// posterSizes are the two layouts of a figure; public/js/poster.js picks one by its name.
var posterSizes = []struct {
	name    string
	options export.Options
}{{"wide", site.WidePoster}, {"narrow", export.Options{Format: "png", Width: 390, Scale: 1.5}}}

// posterScenes lists the default scene, the presets, the lessons and the built-in landscapes.
func (b *Builder) posterScenes() ([]string, error) {
	if b.Draft {
		return []string{"", "preset=figure-4"}, nil
	}
	lessons, err := scene.Scene{}.Lessons()
	queries := []string{""}
	for _, lesson := range lessons {
		queries = append(queries, "lesson="+lesson.Name)
	}
	for _, preset := range scene.Presets() {
		queries = append(queries, "preset="+preset.Name)
	}
	for _, name := range landscape.Names() {
		queries = append(queries, "landscape="+name)
	}
	return queries, err
}

// posterStem is a poster's path under build/, without its size.
func posterStem(query string) string {
	if query == "" {
		return "posters/default"
	}
	return "posters/" + strings.ReplaceAll(query, "=", "-")
}

func posterName(query, size string) string {
	return posterStem(query) + "-" + size + ".jpg"
}

// posterStep draws the pictures that the page shows while the WebAssembly loads,
// and writes posters.js, which tells the page what there is.
func (b *Builder) posterStep() (step, error) {
	queries, err := b.posterScenes()
	outputs := []string{"posters.js"}
	stems := map[string]string{}
	for _, query := range queries {
		stems[query] = "build/" + posterStem(query)
		for _, size := range posterSizes {
			outputs = append(outputs, posterName(query, size.name))
		}
	}
	run := func(ctx context.Context) error {
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(runtime.GOMAXPROCS(0))
		for _, query := range queries {
			group.Go(func() error {
				if err := b.drawPosters(ctx, query); err != nil {
					return fmt.Errorf("the poster of %q: %w", query, err)
				}
				return nil
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
		index, err := json.Marshal(stems)
		if err != nil {
			return err
		}
		return writeFile(b.built("posters.js"), fmt.Appendf(nil, "globalThis.mlsgdPosters = %s;\n", index))
	}
	return step{name: "posters", doing: "drawing the posters", outputs: outputs, once: b.Draft, run: run}, err
}

func (b *Builder) drawPosters(ctx context.Context, query string) error {
	s, err := scene.FromQuery(query)
	if err != nil {
		return err
	}
	for _, size := range posterSizes {
		encoded, err := site.Poster(ctx, s, size.options)
		if err != nil {
			return err
		}
		picture, err := png.Decode(bytes.NewReader(encoded))
		if err != nil {
			return err
		}
		// A JPEG is a fraction of the PNG's size, and a poster has to arrive at once.
		var small bytes.Buffer
		if err := jpeg.Encode(&small, picture, &jpeg.Options{Quality: 72}); err != nil {
			return err
		}
		if err := writeFile(b.built(posterName(query, size.name)), small.Bytes()); err != nil {
			return err
		}
	}
	return nil
}
