//go:build !js

package main

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"time"

	"mlsgd/core/scene"
	"mlsgd/render/export"
	"mlsgd/wasm/app"
)

const pictured = layered + "particles=1000 moment=400 "

var seeds int

// fresh gives a scene that nothing has been computed for, so that no try finds the results of another.
func fresh(words string) scene.Scene {
	seeds++
	return sceneOf(fmt.Sprintf("%s seed=%d box=-4,4.%03d", words, seeds, seeds))
}

func exportInProcess(s scene.Scene, format string) error {
	plan, err := scene.Compile(s)
	if err != nil {
		return err
	}
	return export.Write(context.Background(), io.Discard, plan, export.Options{Format: format}, nil)
}

func benchViews(r *rig) error {
	page, err := r.open(false)
	if err != nil {
		return err
	}
	defer page.Close()
	embed, err := r.open(true)
	if err != nil {
		return err
	}
	defer embed.Close()
	window, err := openWindowModel()
	if err != nil {
		return err
	}
	defer window.close()
	header("to the finished picture, ms", "Go API (PNG)", "command line (PNG)", "window", "page", "embed")
	for _, view := range []string{
		"view=map", "view=map particles=100000 steps=25 moment=40", "view=map kernel=ball", "view=surface", "view=step",
		"view=continuation", "view=chart", "view=theory theory=variance", "view=theory theory=sgd",
		"view=theory theory=lipschitz", "view=basins",
		"view=sweep xkey=rate xvalues=0.001..0.1:8 ykey=samples yvalues=1..8:8 particles=64",
	} {
		words := pictured + view
		if err := timeRow(view, 2,
			clocked(func() error { return exportInProcess(fresh(words), "png") }),
			r.commandTime(fresh(words), "render", "-o", filepath.Join(r.folder, "out.png")),
			func() (time.Duration, error) { return window.open(fresh(words))() },
			func() (time.Duration, error) { return page.timed("show", fresh(words).Query()) },
			func() (time.Duration, error) { return embed.timed("show", fresh(words).Query()) },
		); err != nil {
			return err
		}
	}

	start := fresh(pictured + "particles=10000 moment=500").Query()
	if _, err := window.do(app.Command{Do: "open", Value: start}); err != nil {
		return err
	}
	if _, err := page.timed("show", start); err != nil {
		return err
	}
	moment := 500
	back := func() int { moment -= 37; return moment }
	return timeRow("scrub back, 10,000 particles", 3, nil, nil,
		func() (time.Duration, error) { return window.do(app.Command{Do: "seek", Value: strconv.Itoa(back())}) },
		func() (time.Duration, error) { return page.timed("seek", back()) }, nil)
}
