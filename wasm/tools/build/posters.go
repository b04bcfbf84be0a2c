package build

import (
	"bytes"
	"cmp"
	"context"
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

const postersFolder = "posters/"

// posterIndex tells the page and embed.js what posters there are.
type posterIndex struct {
	Folder string   `json:"folder"`
	Scenes []string `json:"scenes"` // as queries
}

func (b *Builder) posterScenes() ([]string, error) {
	if b.Draft {
		return []string{"", "preset=figure-4"}, nil
	}
	return builtInScenes()
}

// builtInScenes lists the default scene, the lessons, the presets and the built-in landscapes, as queries.
func builtInScenes() ([]string, error) {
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

func posterName(query, size string) string {
	return postersFolder + cmp.Or(strings.ReplaceAll(query, "=", "-"), "default") + "-" + size + ".jpg"
}

// posterStep draws the pictures that the page shows while the WebAssembly loads.
func (b *Builder) posterStep() (step, error) {
	queries, err := b.posterScenes()
	var outputs []string
	for _, query := range queries {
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
		return group.Wait()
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
