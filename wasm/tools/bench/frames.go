//go:build !js

package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"

	"mlsgd/core/scene"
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
	header("main thread, ms", "a frame: median / 95%", "its processor time in script", "longest task", "σ to picture", "a frame, software WebGL", "σ to picture, software WebGL")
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
	} {
		var stats [2]struct {
			FrameMs, SigmaMs  []float64
			Frames, LongestMs float64
			scriptMs          float64
		}
		for i, paint := range []bool{false, true} {
			if err := errors.Join(page.call(nil, "paint", paint), page.call(nil, "show", "v=1&"+c.query)); err != nil {
				return err
			}
			if stats[i].scriptMs, err = page.scriptTime(func() error { return page.call(&stats[i], c.probe) }); err != nil {
				return err
			}
		}
		row(c.name, spread(stats[0].FrameMs), fmt.Sprintf("%.1f", stats[0].scriptMs/stats[0].Frames), fmt.Sprintf("%.0f", stats[0].LongestMs),
			spread(stats[0].SigmaMs), spread(stats[1].FrameMs), spread(stats[1].SigmaMs))
	}
	return nil
}

// scriptTime is the processor time in ms that the main thread spends in script during some work.
// Unlike the clock, it leaves out the time in which workers had the core.
func (f *figure) scriptTime(work func() error) (ms float64, err error) {
	if _, err := chromedp.Call(f.Context, performance.Enable, performance.EnableParams{TimeDomain: performance.EnableTimeDomainThreadTicks}); err != nil {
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

// benchEdits times what a user waits for after one action in the page.
func benchEdits(r *rig) error {
	page, err := r.open(false)
	if err != nil {
		return err
	}
	defer page.Close()
	after := func(query, probe string, args func(try int) []any) timer {
		return func() (time.Duration, error) {
			seeds++
			if err := page.call(nil, "show", fmt.Sprint(query, "&seed=", seeds)); err != nil {
				return 0, err
			}
			return page.timed(probe, args(seeds)...)
		}
	}
	set := func(key string, value func(try int) string) timer {
		return after("v=1", "set", func(try int) []any { return []any{map[string]string{key: value(try)}} })
	}
	table := func(rows int) func(int) string {
		return func(try int) string { return dataScene("", rows+try).Get("data") }
	}
	header("in the page", "ms")
	return errors.Join(
		timeRow("Figure 4(d)'s first coarse basin map", 3, after("landscape=rastrigin-himmelblau&nu=5,50&steps=1000&batch=1&rate=0.0005", "firstBasins", func(int) []any { return nil })),
		timeRow("main thread held by a new formula", 3, set("formula", func(try int) string { return fmt.Sprintf("x^2 + y^4/%d + sin(3x)cos(2y)", try) })),
		timeRow("main thread held by a CSV of 1,000 rows", 3, set("data", table(1000))),
		timeRow("main thread held by a CSV of 100,000 rows", 3, set("data", table(100_000))))
}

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

// firstVisit times a probe from the start of loading, in a tab that has loaded nothing before.
func (r *rig) firstVisit(framed bool, probe string) timer {
	return func() (time.Duration, error) {
		f, err := r.open(framed)
		if err != nil {
			return 0, err
		}
		defer f.Close()
		return f.timed(probe)
	}
}

func benchStart(r *rig) error {
	header("start-up, ms", "command line (eval)", "page", "embed")
	eval := r.commandTime(sceneOf(ripples+"sigma=0"), "eval", "--at", "1,1")
	if err := errors.Join(
		timeRow("to the poster", 3, nil, r.firstVisit(false, "poster"), r.firstVisit(true, "poster")),
		timeRow("to the first result or live frame", 3, eval, r.firstVisit(false, "live"), r.firstVisit(true, "live")),
	); err != nil {
		return err
	}
	page, err := r.open(false)
	if err != nil {
		return err
	}
	defer page.Close()
	const rest = 10 * time.Second
	time.Sleep(rest) // the browser goes on optimising the program for a while
	before, err := r.chromium.CPUSeconds()
	if err != nil {
		return err
	}
	time.Sleep(rest)
	after, err := r.chromium.CPUSeconds()
	fmt.Printf("\nPaused, the page uses %.1f%% of a core.\n", 100*(after-before)/rest.Seconds())
	return err
}
