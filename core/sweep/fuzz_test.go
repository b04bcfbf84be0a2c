package sweep_test

import (
	"context"
	"io"
	"testing"
	"time"

	"mlsgd/core/scene"
	"mlsgd/core/sweep"
)

func FuzzSweep(f *testing.F) {
	const mostValues = 12
	settings := scene.Settings()
	for i := range settings {
		f.Add(uint8(i), "0..2:3", "rate=0.01..1:2")
	}
	f.Add(uint8(0), "", "sigma=1,0.5;auto")
	f.Add(uint8(0), "", "method=adam,cmaes")
	base, err := scene.FromQuery("landscape=quadratic&particles=2&steps=3&budget=40&sigma=0&measure=steps")
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, key uint8, values, second string) {
		var axes []sweep.Axis
		cells := 1
		for _, text := range []string{settings[int(key)%len(settings)].Key + "=" + values, second} {
			if axis, err := sweep.ParseAxis(text); err == nil && len(axis.Values) <= mostValues {
				axes, cells = append(axes, axis), cells*len(axis.Values)
			}
		}
		// What takes longer is cut short, so that the target stays quick.
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer cancel()
		grid, err := sweep.New(base.WithContext(ctx), axes)
		if err != nil {
			return
		}
		rows, err := grid.Run(ctx, nil)
		if ctx.Err() != nil {
			return
		}
		if err != nil || len(rows) < cells || grid.WriteCSV(io.Discard, rows) != nil {
			t.Errorf("%v gives %d rows: %v", axes, len(rows), err)
		}
	})
}
