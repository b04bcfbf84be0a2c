//go:build !js

package main

import (
	"fmt"
	"slices"
	"time"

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

// benchFrames reads the page's own meter. Software WebGL limits the frame rate, so it reports
// the main thread's time and not frames a second.
func benchFrames(r *rig) error {
	page, err := r.open(false)
	if err != nil {
		return err
	}
	defer page.Close()
	header("main thread, ms", "a frame: median / 95%", "longest task", "σ to picture: median / 95%")
	for _, c := range []struct{ name, query, probe string }{
		{"first screen", "", "play"},
		{"first screen, 100,000 particles", "particles=100000", "play"},
		{"figure-3", "preset=figure-3", "play"},
		{"dragging σ", "moment=300", "smooth"},
		{"orbiting in 3D", "view=surface&moment=300", "orbit"},
		{"one step", "view=step", "play"},
		{"continuation", "view=continuation", "play"},
		{"chart", "view=chart", "play"},
		{"theory", "view=theory", "play"},
		{"basins", "view=basins", "play"},
	} {
		var stats struct {
			FrameMs, SigmaMs []float64
			LongestMs        float64
		}
		if _, err := page.timed("show", "v=1&"+c.query); err != nil {
			return err
		}
		if err := page.call(&stats, c.probe); err != nil {
			return err
		}
		row(c.name, spread(stats.FrameMs), fmt.Sprintf("%.0f", stats.LongestMs), spread(stats.SigmaMs))
	}
	return nil
}

func benchStart(r *rig) error {
	page, err := r.chromium.NewPage(1440, 900)
	if err != nil {
		return err
	}
	defer page.Close()
	ready := func(address, window string) timer {
		return clocked(func() error {
			if err := page.Do(chromedp.Navigate(address)); err != nil {
				return err
			}
			if err := page.Until(window + ".mlsgd"); err != nil {
				return err
			}
			return page.Eval(window+".mlsgd.ready", nil)
		})
	}
	header("start-up, ms", "command line (eval)", "embed", "page")
	eval := r.commandTime(sceneOf(ripples+"sigma=0"), "eval", "--at", "1,1")
	if err := timeRow("to the first result or live frame", 3, eval, ready(r.host.URL, "frames[0]"), ready(r.site.URL+"?autoplay=0", "window")); err != nil {
		return err
	}
	const rest = 3 * time.Second
	time.Sleep(rest)
	before, err := r.chromium.CPUSeconds()
	if err != nil {
		return err
	}
	time.Sleep(rest)
	after, err := r.chromium.CPUSeconds()
	fmt.Printf("\nPaused, the page uses %.1f%% of a core.\n", 100*(after-before)/rest.Seconds())
	return err
}
