//go:build !js

package main

import (
	"errors"
	"fmt"
	"strings"

	"mlsgd/core/scene"
)

// A growing is a command whose work is in proportion to a size.
type growing struct {
	name    string
	largest int
	command func(size int) (s scene.Scene, words []string)
}

func growings() []growing {
	run := []string{"run"}
	keys := func(format string) func(int) (scene.Scene, []string) {
		return func(size int) (scene.Scene, []string) { return sceneOf(layered + fmt.Sprintf(format, size)), run }
	}
	return []growing{
		{"particles, to 1,000,000", 1_000_000, keys("steps=10 particles=%d")},
		{"steps, to 50,000", 25_000, keys("particles=1000 steps=%d")},
		{"rows, to 500,000", 500_000, func(rows int) (scene.Scene, []string) { return dataScene("", rows), run }},
		{"length of a rule, to 2,000 characters", 2000, func(length int) (scene.Scene, []string) {
			return sceneOf(layered + "sigma=0 rule=x=x-rate*(" + terms("sin(g/%d)", "+", length-11) + ")"), run
		}},
		{"length of a schedule, to 500", 500, func(length int) (scene.Scene, []string) {
			return sceneOf(layered + "particles=8 steps=50000 schedule=" + terms("exp(-k/%d)", "*", length)), run
		}},
		{"length of a goal, to 500", 500, func(length int) (scene.Scene, []string) {
			const lessons = `[{"controls": "rate", "goal": %q, "scene": {"formula": "x^2", "rate": 0.1}}]`
			keys := map[string]string{"lessons": fmt.Sprintf(lessons, terms("f < %d", " and ", length))}
			return sceneWith("", keys), []string{"mark", "lesson=1"}
		}},
		{"data in a compressed link, to 1 MB", scene.MaxInflated, func(bytes int) (scene.Scene, []string) {
			const header, rows = "x,y\n", "1,2.5\n2,3.25\n3,4.5\n4,7\n"
			data := header + strings.Repeat(rows, (bytes-len(header))/len(rows))
			return scene.Scene{}, []string{"run", sceneWith("", map[string]string{"data": data}).Query()}
		}},
		{"weights of a network, to 1,000", 1000, func(weights int) (scene.Scene, []string) {
			// On two features, a hidden unit has four weights.
			return sceneOf(fmt.Sprint("landscape=moons particles=64 steps=500 hidden=", (weights-1)/4)), run
		}},
		{"budget of a tuned run, to 20,000", 20_000, keys("particles=200 tune=true budget=%d")},
		{"points of a sweep, to 1,000", 100, func(rates int) (scene.Scene, []string) {
			across, up := fmt.Sprint("rate=0.001..0.1:", rates), "seed=1,2,3,4,5,6,7,8,9,10"
			return sceneOf(layered + "particles=16"), []string{"sweep", "--over", across, "--over", up}
		}},
		{"answers to mark, to 100", 100, func(count int) (scene.Scene, []string) {
			return scene.Scene{}, append([]string{"mark"}, answers(count)...)
		}},
	}
}

// terms joins as many as fit in a length, each with another number.
func terms(format, separator string, length int) string {
	text := fmt.Sprintf(format, 1000)
	for i := 1001; ; i++ {
		longer := text + separator + fmt.Sprintf(format, i)
		if len(longer) > length {
			return text
		}
		text = longer
	}
}

// benchScaling makes one thing ten times larger at a time, at the command line.
func benchScaling(r *rig) error {
	header("ten times the", "time", "processor time", "peak memory, MB")
	for _, g := range growings() {
		at := func(size int) (usage, error) {
			s, words := g.command(size)
			return r.command(s, words[0], words[1:]...)
		}
		small, err := at(g.largest / 10)
		large, failed := at(g.largest)
		if err := errors.Join(err, failed); err != nil {
			return fmt.Errorf("%s: %w", g.name, err)
		}
		row(g.name, fmt.Sprintf("%.1f×", large.took.Seconds()/small.took.Seconds()),
			fmt.Sprintf("%.1f×", large.processor.Seconds()/small.processor.Seconds()),
			fmt.Sprint(small.megabytes, " → ", large.megabytes))
	}
	return nil
}
