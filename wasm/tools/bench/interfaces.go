//go:build !js

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"mlsgd/core/mark"
	"mlsgd/core/scene"
	"mlsgd/core/sweep"
	"mlsgd/wasm/app"
)

// interfaces are all the ways in to the product.
type interfaces struct {
	*rig
	window      *windowModel
	page, embed *figure
}

// benchRuns times every method, and every way of comparing and teaching, through each interface. Each is timed once,
// with its compiling, as a user meets it. Where a row has several scenes, it gives their sum.
func benchRuns(r *rig) (err error) {
	in := interfaces{rig: r}
	if in.window, err = openWindowModel(); err != nil {
		return err
	}
	defer in.window.close()
	if in.page, err = r.open(false); err != nil {
		return err
	}
	defer in.page.Close()
	if in.embed, err = r.open(true); err != nil {
		return err
	}
	defer in.embed.Close()
	header("to the result, ms", "Go API", "command line", "window", "page", "embed")
	for _, g := range runGroups() {
		if err := in.runs(g); err != nil {
			return err
		}
	}
	return errors.Join(in.tuning(), in.sweep(), in.verdict(), in.marking())
}

// runs takes scenes to their end. The window has no way to run one but to show it.
func (in interfaces) runs(g runGroup) error {
	inWindow := func(s scene.Scene) timer { return in.window.open(s.With("moment", strconv.Itoa(scene.MaxSteps))) }
	command := func(s scene.Scene) timer { return in.commandTime(s, "run") }
	var timers []timer
	for _, run := range []func(scene.Scene) timer{runInProcess, command, inWindow, in.page.run, in.embed.run} {
		timers = append(timers, func() (total time.Duration, err error) {
			for _, c := range g.cases {
				took, err := run(c.scene)()
				if err != nil {
					return 0, fmt.Errorf("%s: %w", c.name, err)
				}
				total += took
			}
			return total, nil
		})
	}
	return timeRow(g.name, 1, timers...)
}

func (in interfaces) tuning() error {
	s := sceneOf(ripples + "particles=200 budget=2000 run1.method=adam run1.sigma=0 run2.sigma=1,0.3 moment=0")
	inWindow := func() (time.Duration, error) {
		if _, err := in.window.open(s)(); err != nil {
			return 0, err
		}
		return in.window.until(app.Command{Do: "compare"}, func(s app.State) bool { return s.Comparison.Tuned })
	}
	inFigure := func(f *figure) timer {
		return func() (time.Duration, error) {
			if err := f.call(nil, "show", s.Query()); err != nil {
				return 0, err
			}
			return f.timed("compare")
		}
	}
	asked := s.With("tune", "true")
	return timeRow("Compare fairly: two runs, budget 2,000", 1,
		runInProcess(asked), in.commandTime(asked, "run"), inWindow, inFigure(in.page), inFigure(in.embed))
}

func (in interfaces) sweep() error {
	s := sceneOf(layered + "particles=64 view=sweep xkey=rate xvalues=0.001..0.1:8 " +
		"ykey=samples yvalues=1,2,3,4,5,6,7,8")
	inProcess := clocked(func() error {
		plan, err := scene.Compile(s)
		if err != nil {
			return err
		}
		grid, err := sweep.New(s, plan.View.Sweep.Axes)
		if err == nil {
			_, err = grid.Run(context.Background(), nil)
		}
		return err
	})
	return timeRow("a sweep of 8 × 8 points, 64 particles", 1, inProcess, in.commandTime(s, "sweep"),
		in.window.open(s), in.page.probe("show", s.Query()), in.embed.probe("show", s.Query()))
}

func (in interfaces) verdict() error {
	s, err := scene.FromJSON([]byte(course(0)))
	if err != nil {
		return err
	}
	link := s.With("lesson", "2").With("rate", "0.02").Query()
	inWindow := func() (time.Duration, error) {
		isJudged := func(s app.State) bool { return s.Verdict != nil && !s.Verdict.Pending }
		return in.window.until(app.Command{Do: "open", Value: link}, isJudged)
	}
	return timeRow("a verdict, from a link with 20 lessons in it", 1, markInProcess(s, link), in.markCommand(s, link),
		inWindow, in.page.probe("judge", link), in.embed.probe("judge", link))
}

func (in interfaces) marking() error {
	links := answers(30)
	return timeRow("marking 30 answers to the lesson on Figure 3", 1,
		markInProcess(scene.Scene{}, links...), in.markCommand(scene.Scene{}, links...), nil, nil, nil)
}

// answers are to a built-in lesson of 1,000 particles. No two are the same, or they would share a run.
func answers(count int) (links []string) {
	for i := range count {
		links = append(links, fmt.Sprintf("lesson=figure-3&run6.nu=0.1,0.5,1.%03d", i))
	}
	return links
}

func markInProcess(course scene.Scene, links ...string) timer {
	return clocked(func() error {
		marker, err := mark.New(course)
		if err != nil {
			return err
		}
		marks, err := marker.All(context.Background(), links, nil)
		if err == nil && marks[0].Measures == nil {
			return errors.New("the answer was not run: " + marks[0].Reason)
		}
		return err
	})
}

func (r *rig) markCommand(course scene.Scene, links ...string) timer {
	return func() (time.Duration, error) {
		file := filepath.Join(r.folder, "links.txt")
		if err := os.WriteFile(file, []byte(strings.Join(links, "\n")), 0o600); err != nil {
			return 0, err
		}
		return r.commandTime(course, "mark", file)()
	}
}
