package export

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"mlsgd/core/scene"
	"mlsgd/core/scene/scenetest"
	"mlsgd/render/internal/sampler"
)

var allFormats = []string{"png", "svg", "pdf", "gif", "csv", "paths", "chart"}

func write(t *testing.T, query string, o Options) *bytes.Buffer {
	t.Helper()
	var file bytes.Buffer
	last := 0.0
	err := Write(t.Context(), &file, scenetest.Plan(t, query), o, func(done, total int) {
		if share := float64(done) / float64(total); share < last {
			t.Errorf("%s: progress goes back from %g to %g", o.Format, last, share)
		} else {
			last = share
		}
	})
	if err != nil || last != 1 {
		t.Fatalf("%s: progress ends at %g: %v", o.Format, last, err)
	}
	return &file
}

func rows(t *testing.T, query, format string) [][]string {
	t.Helper()
	table, err := csv.NewReader(write(t, query, Options{Format: format, Paths: 2})).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return table
}

// A rate of 1/4 halves every coordinate of this bowl at each step.
const bowl = "formula=x^2%2By^2&sigma=0&rate=0.25&steps=3&start=8,-16&particles=5&drop=1,2&title=%3D1%2B1"

func TestTablesHoldTheClosedForm(t *testing.T) {
	ends := rows(t, bowl, "csv")
	if len(ends) != 6 || strings.Join(ends[0], ",") != "run,particle,x1,x2,f,status" ||
		strings.Join(ends[5][:5], ",") != "1,4,1,-2,5" {
		t.Error(ends)
	}
	paths := rows(t, bowl, "paths")
	for line, want := range map[int]string{0: "run,particle,step,x1,x2,f", 1: "1,0,0,8,-16,320", 7: "1,1,2,2,-4,20",
		10: "1,5,1,0.5,1,1.25"} {
		if got := strings.Join(paths[line], ","); got != want || len(paths) != 13 {
			t.Errorf("line %d of %d is %s, want %s", line, len(paths), got, want)
		}
	}
}

func TestAChartsNumbersHoldTheClosedForm(t *testing.T) {
	// On x² a step of rate 1/4 halves x, and so quarters the error.
	table := rows(t, "formula=x^2&sigma=0&start=1&rate=0.25&steps=5&particles=3&label=%3Da", "chart")
	const header = "run,label,step,evaluations,share,error_mean,error_10,error_median,error_90,diverged"
	if strings.Join(table[0], ",") != header || len(table) != 7 {
		t.Fatalf("got %q", table)
	}
	for step, row := range table[1:] {
		median, err := strconv.ParseFloat(row[7], 64)
		if err != nil || row[1] != "'=a" || row[2] != strconv.Itoa(step) ||
			math.Abs(median-math.Pow(0.25, float64(step))) > 1e-12 {
			t.Errorf("step %d: %q", step, row)
		}
	}
}

func TestAPathEndsAtTheFinalPosition(t *testing.T) {
	const query = "landscape=rastrigin&sigma=1,0.3&steps=20&particles=700"
	ends, paths := rows(t, query, "csv"), rows(t, query, "paths")
	if end, last := ends[2][2:5], paths[len(paths)-1][3:]; !slices.Equal(end, last) {
		t.Errorf("particle 1 ends at %v, its path at %v", end, last)
	}
}

func TestDivergedCellsAreNumbersOrEmpty(t *testing.T) {
	for _, row := range rows(t, "formula=x^4%2By^4&sigma=0&rate=9&steps=50&start=3,3&particles=3", "csv")[1:] {
		for _, cell := range row[:5] {
			if x, err := strconv.ParseFloat(cell, 64); cell != "" && (err != nil || math.IsInf(x, 0) || math.IsNaN(x)) ||
				row[5] != "diverged" {
				t.Error(row)
			}
		}
	}
}

func TestAnAnimationEndsOnThePicture(t *testing.T) {
	const query = "landscape=rastrigin&sigma=1,0&steps=40&particles=200"
	picture, err := png.Decode(write(t, query, Options{Format: "png", Width: 400, Height: 300, Scale: 1}))
	if err != nil {
		t.Fatal(err)
	}
	film, err := gif.DecodeAll(write(t, query, Options{Format: "gif", Width: 400, Height: 300, Frames: 9}))
	if err != nil {
		t.Fatal(err)
	}
	shown := image.NewRGBA(picture.Bounds())
	for _, frame := range film.Image {
		draw.Draw(shown, frame.Rect, frame, frame.Rect.Min, draw.Over)
	}
	if tile, by := sampler.Differ(shown, picture, 4); by > 12 || len(film.Image) != 9 ||
		shown.Rect != image.Rect(0, 0, 400, 300) {
		t.Errorf("%d frames of %v; the last is off by %.1f at %v", len(film.Image), shown.Rect, by, tile)
	}
}

func TestLimitsAreRefusedBeforeAnyWork(t *testing.T) {
	plan := scenetest.Plan(t, "landscape=rastrigin&sigma=1&steps=900000000")
	for _, test := range []struct {
		key string
		Options
	}{
		{"format", Options{Format: "jpeg"}},
		{"width", Options{Format: "png", Width: math.NaN()}},
		{"width", Options{Format: "svg", Width: 1e300}},
		{"height", Options{Format: "png", Height: -1}},
		{"scale", Options{Format: "png", Width: 9000, Height: 9000}},
		{"frames", Options{Format: "gif", Width: 4000, Frames: 900}},
		{"paths", Options{Format: "paths"}},
	} {
		var refusal *scene.Error
		if err := Write(t.Context(), nil, plan, test.Options, nil); !errors.As(err, &refusal) || refusal.Key != test.key {
			t.Errorf("%+v: %v", test.Options, err)
		}
	}
}

func TestCancellingAndAFailedWriterAreReported(t *testing.T) {
	plan := scenetest.Plan(t, bowl)
	for _, format := range allFormats {
		o := Options{Format: format, Width: 200, Scale: 1}
		ctx, cancel := context.WithCancel(t.Context())
		if err := Write(ctx, io.Discard, plan, o, func(int, int) { cancel() }); !errors.Is(err, context.Canceled) {
			t.Errorf("%s, cancelled: %v", format, err)
		}
		cancel()
		reader, pipe := io.Pipe()
		if err := errors.Join(reader.Close(), Write(t.Context(), pipe, plan, o, nil)); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s, into a closed pipe: %v", format, err)
		}
	}
}

func TestEveryViewStopsWhenCancelledWhileDrawing(t *testing.T) {
	for _, view := range []string{"map", "surface", "step", "continuation", "chart", "theory", "basins"} {
		ctx, cancel := context.WithCancel(t.Context())
		err := Write(ctx, io.Discard, scenetest.Plan(t, bowl+"&view="+view), Options{Format: "png", Scale: 0.2},
			func(done, total int) {
				if done == total-1 {
					cancel()
				}
			})
		if cancel(); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", view, err)
		}
	}
}
