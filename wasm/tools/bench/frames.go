//go:build !js

package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"
)

// spread gives the median and the 95th percentile.
func spread(ms []float64) string {
	if len(ms) == 0 {
		return "–"
	}
	slices.Sort(ms)
	return fmt.Sprintf("%.1f / %.1f", ms[len(ms)/2], ms[len(ms)*95/100])
}

// benchFrames reads the page's own meter, which counts the main thread's time by the clock. Software
// WebGL takes the cores away from it, so each case is also run with the draw calls skipped.
func benchFrames(r *rig) error {
	page, err := r.open(false)
	if err != nil {
		return err
	}
	defer page.Close()
	header("main thread, ms", "a frame: median / 95%", "its processor time in script", "longest task",
		"σ to picture", "a frame, software WebGL", "σ to picture, software WebGL")
	for _, c := range []struct{ name, query, probe string }{
		{"first screen", "", "play"},
		{"one run of 100,000 particles", "landscape=rastrigin-himmelblau&batch=1&particles=100000", "play"},
		{"first screen, 2 × 100,000 particles", "particles=100000", "play"},
		{"figure-3", "preset=figure-3", "play"},
		{"dragging σ", "moment=300", "smooth"},
		{"orbiting in 3D", "view=surface&moment=300", "orbit"},
		{"one step", "view=step", "play"},
		{"continuation", "view=continuation", "play"},
		{"chart", "view=chart", "play"},
		{"theory", "view=theory", "play"},
		{"basins", "view=basins", "play"},
		{"a swarm of networks", "preset=networks", "play"},
		{"a typed rule", "preset=projection", "play"},
		{"a lesson with a goal", "lesson=4", "play"},
	} {
		var stats [2]struct {
			FrameMs, SigmaMs  []float64
			Frames, LongestMs float64
			scriptMs          float64
		}
		for i, paint := range []bool{false, true} {
			if err := errors.Join(page.call(nil, "paint", paint), page.call(nil, "show", "v=2&"+c.query)); err != nil {
				return err
			}
			if stats[i].scriptMs, err = page.scriptTime(func() error { return page.call(&stats[i], c.probe) }); err != nil {
				return err
			}
		}
		skipped, painted := stats[0], stats[1]
		row(c.name, spread(skipped.FrameMs), fmt.Sprintf("%.1f", skipped.scriptMs/skipped.Frames),
			fmt.Sprintf("%.0f", skipped.LongestMs), spread(skipped.SigmaMs), spread(painted.FrameMs), spread(painted.SigmaMs))
	}
	return nil
}

// scriptTime is the processor time in ms that the main thread spends in script during some work.
// Unlike the clock, it leaves out the time in which workers had the core.
func (f *figure) scriptTime(work func() error) (ms float64, err error) {
	byThread := performance.EnableParams{TimeDomain: performance.EnableTimeDomainThreadTicks}
	if _, err := chromedp.Call(f.Context, performance.Enable, byThread); err != nil {
		return 0, err
	}
	soFar := func() float64 {
		result, failed := chromedp.Call(f.Context, performance.GetMetrics, cdp.Empty{})
		err = errors.Join(err, failed)
		for _, metric := range result.Metrics {
			if metric.Name == "ScriptDuration" {
				return 1000 * metric.Value
			}
		}
		return 0
	}
	before := soFar()
	failed := work()
	ms = soFar() - before
	_, stopped := chromedp.Call(f.Context, performance.Disable, cdp.Empty{})
	return ms, errors.Join(err, failed, stopped)
}
