//go:build !js

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"mlsgd/core/scene"
)

// An edit is something that a user does to the first screen.
type edit struct {
	name  string
	probe string
	// input differs in each try, so that none finds what another has compiled.
	input func(try int) string
}

func edits() []edit {
	table := func(words string, rows int) func(int) scene.Scene {
		return func(try int) scene.Scene { return dataScene(words, rows+try) }
	}
	keys := func(format string) func(int) scene.Scene {
		return func(try int) scene.Scene { return sceneOf(fmt.Sprintf(format, try)) }
	}
	file := func(name string, s func(int) scene.Scene) edit {
		return edit{name, "dropScene", func(try int) string { return string(s(try).JSON()) }}
	}
	csv := func(name string, rows int) edit {
		return edit{name, "dropData", func(try int) string { return table("", rows)(try).Get("data") }}
	}
	set := func(name, key, format string) edit {
		return edit{name, "set", func(try int) string { return fmt.Sprintf("{%q: %q}", key, fmt.Sprintf(format, try)) }}
	}
	return []edit{
		set("a new formula", "formula", "x^2 + y^4/%d + sin(3x)cos(2y)"),
		set("a typed rule", "rule", "v = 0.8%dv + g; x = x - rate*v"),
		csv("a CSV of 1,000 rows", 1000),
		csv("a CSV of 100,000 rows", 100_000),
		{"the same as text, through set", "paste", csv("", 100_000).input},
		{"a CSV of 2,000 rows and 200 columns", "dropData", wideTable},
		file("a scene file with a model of 100,000 rows", table("model=a*sin(b*u)+c*v", 100_000)),
		file("a network of 900 weights", keys("landscape=spiral hidden=28,28 particles=20 ridge=1e-%d")),
		file("a rotated function in 1,000 dimensions", keys("landscape=rastrigin dim=1000 particles=20 rotate=%d")),
		{"a course of 20 lessons", "dropScene", course},
	}
}

func wideTable(try int) string {
	const rows, columns = 2000, 200
	random := rand.New(rand.NewPCG(uint64(try), 0))
	var csv strings.Builder
	for range rows {
		for range columns - 1 {
			fmt.Fprintf(&csv, "%.5f,", random.NormFloat64())
		}
		fmt.Fprintf(&csv, "%.5f\n", random.NormFloat64())
	}
	return csv.String()
}

// course is a file of lessons, each with a formula of its own, mathematics and a goal.
func course(try int) string {
	var lessons []map[string]any
	for i := range 20 {
		formula := fmt.Sprintf("x^2 + %d.%d y^2 + sin(3x)", try, i)
		lessons = append(lessons, map[string]any{
			"title": fmt.Sprint("Lesson ", i+1), "text": `Follow $-\nabla f$.`,
			"controls": "rate", "goal": "share > 0.5",
			"scene": map[string]string{"formula": formula, "method": "momentum"},
		})
	}
	file, _ := json.Marshal(map[string]any{"lessons": lessons}) // it holds only strings
	return string(file)
}

// benchEdits times what a user waits for after one action in the page, and how long the page is deaf meanwhile.
func benchEdits(r *rig) error {
	page, err := r.open(false)
	if err != nil {
		return err
	}
	defer page.Close()
	header("in the page, ms", "until it takes effect", "longest task on the main thread, processor time")
	try := 0
	for _, e := range edits() {
		// start hands the page its input beforehand, since that is the benchmark's own work.
		start := func() error {
			try++
			return errors.Join(page.call(nil, "show", "v=2"), page.call(nil, "hold", e.input(try)))
		}
		wait := func() (time.Duration, error) {
			if err := start(); err != nil {
				return 0, err
			}
			return page.timed(e.probe)
		}
		longest := func() (time.Duration, error) {
			if err := start(); err != nil {
				return 0, err
			}
			return page.LongestTask(func() error {
				return errors.Join(page.call(nil, e.probe), page.call(nil, "watch"))
			})
		}
		if err := timeRow(e.name, 2, wait, longest); err != nil {
			return err
		}
	}
	return timeRow("Figure 4(d)'s first coarse basin map", 3, func() (time.Duration, error) {
		try++
		query := "landscape=rastrigin-himmelblau&nu=5,50&steps=1000&batch=1&rate=0.0005&seed="
		if err := page.call(nil, "show", fmt.Sprint(query, try)); err != nil {
			return 0, err
		}
		return page.timed("firstBasins")
	}, nil)
}
