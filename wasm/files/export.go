//go:build !js

package files

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"mlsgd/core/scene"
	"mlsgd/render/export"
	"mlsgd/wasm/site"
)

// Content makes a file's bytes, and reports how far it has come.
type Content func(ctx context.Context, w io.Writer, progress func(done, total int)) error

// Text is content that is already made.
func Text(text []byte) Content {
	return func(_ context.Context, w io.Writer, _ func(int, int)) error {
		_, err := w.Write(text)
		return err
	}
}

// Export checks a request for html or one of package export's formats. typed gives
// what the user typed for width, height, scale, frames and paths, or "" for the default.
func Export(plan *scene.Plan, format string, typed func(name string) string) (Content, error) {
	if format == "html" {
		return func(ctx context.Context, w io.Writer, _ func(int, int)) error {
			return site.SingleFile(ctx, w, plan.Scene.JSON())
		}, plan.CheckLive()
	}
	o := export.Options{Format: format}
	err := cmp.Or(positive(typed, "width", &o.Width), positive(typed, "height", &o.Height),
		positive(typed, "scale", &o.Scale), positive(typed, "frames", &o.Frames), positive(typed, "paths", &o.Paths))
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, w io.Writer, progress func(int, int)) error {
		return export.Write(ctx, w, plan, o, progress)
	}, o.Check(plan)
}

func positive[T int | float64](typed func(string) string, name string, into *T) error {
	text := typed(name)
	if text == "" {
		return nil
	}
	takes := "a number above 0"
	if numbers, ok := scene.ParseList(text); ok && len(numbers) == 1 && numbers[0] > 0 {
		if *into = T(numbers[0]); float64(*into) == numbers[0] {
			return nil
		}
		takes = "a whole number"
	}
	return &scene.Error{Key: name, Message: fmt.Sprintf("%s takes %s, not %.20q", name, takes, text), Position: -1}
}
