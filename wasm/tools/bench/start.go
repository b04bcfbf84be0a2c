//go:build !js

package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/chromedp/chromedp"
)

// firstVisit times a probe from the start of loading, in a tab that has loaded nothing before.
func (r *rig) firstVisit(address, probe string) timer {
	return func() (time.Duration, error) {
		page, err := r.chromium.NewPage(1440, 900)
		if err != nil {
			return 0, err
		}
		defer page.Close()
		if err := errors.Join(page.Before(probes), page.Do(chromedp.Navigate(r.site.URL+address))); err != nil {
			return 0, err
		}
		return (&figure{page, "window"}).timed(probe)
	}
}

func benchStart(r *rig) error {
	header("start-up, ms", "to the poster", "to the first result or live frame")
	err := timeRow("the command line (eval)", 3, nil, r.commandTime(sceneOf(ripples+"sigma=0"), "eval", "--at", "1,1"))
	for _, c := range []struct{ name, query string }{
		{"the page", ""}, {"a lesson", "lesson=4"}, {"a swarm of networks", "preset=networks"},
	} {
		address := "?autoplay=0&" + c.query
		err = errors.Join(err, timeRow(c.name, 2, r.firstVisit(address, "poster"), r.firstVisit(address, "live")))
	}
	return errors.Join(err,
		timeRow("the first of five embedded figures", 2, nil, r.firstVisit("examples/", "embedded")),
		benchRest(r))
}

// benchRest tells what the page has loaded to start, and what it costs while paused.
func benchRest(r *rig) error {
	page, err := r.open(false)
	if err != nil {
		return err
	}
	defer page.Close()
	var bytes float64
	if err := page.call(&bytes, "bytesBeforeLive"); err != nil {
		return err
	}
	const rest = 10 * time.Second
	time.Sleep(rest) // the browser goes on optimising the program for a while
	before, err := r.chromium.CPUSeconds()
	if err != nil {
		return err
	}
	time.Sleep(rest)
	after, err := r.chromium.CPUSeconds()
	fmt.Printf("\n%.2f MB arrives before the first live frame. Paused, the page uses %.1f%% of a core.\n",
		bytes/1e6, 100*(after-before)/rest.Seconds())
	return err
}
