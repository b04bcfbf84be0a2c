//go:build !js

package main

import (
	"fmt"
	"strconv"
	"time"

	"mlsgd/core/scene"
)

// benchSoak switches presets for ten minutes.
func benchSoak(r *rig) error {
	page, err := r.open(false)
	if err != nil {
		return err
	}
	defer page.Close()
	header("minute", "switches", "Go heap, MB", "page, workers and GPU process, MB")
	presets, switches := scene.Presets(), 0
	for minute := 1; minute <= 10; minute++ {
		for began := time.Now(); time.Since(began) < time.Minute; switches++ {
			query := fmt.Sprintf("preset=%s&seed=%d", presets[switches%len(presets)].Name, switches)
			if err := page.Eval(fmt.Sprintf("mlsgd.open(%q).then(mlsgd.play)", query), nil); err != nil {
				return err
			}
			time.Sleep(time.Second)
		}
		var stats struct{ HeapBytes int }
		if err := page.Eval("mlsgd.stats()", &stats); err != nil {
			return err
		}
		memory, err := page.Megabytes()
		if err != nil {
			return err
		}
		row(strconv.Itoa(minute), strconv.Itoa(switches), strconv.Itoa(stats.HeapBytes>>20), strconv.Itoa(memory))
	}
	return nil
}
