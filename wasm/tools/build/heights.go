package build

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/url"
	"slices"

	"mlsgd/core/scene"
	"mlsgd/render/figure"
)

const heightsName = "heights.json"

// A curve covers these widths, and is this close to figure.Height on them.
const (
	narrowest, widest, widthStep = 200, 1400, 20
	heightTolerance              = 0.1
)

// curve is a figure's height against its width, as the corners of a broken line.
type curve [][2]int

// heightTable lets embed.js give a figure its height before anything has loaded.
// The numbers in its maps are indices of Curves.
type heightTable struct {
	Curves []curve           `json:"curves"`
	Scenes map[string][2]int `json:"scenes"` // by the query of a built-in scene, with its number of runs
	Views  map[string]int    `json:"views"`  // those views whose height is not that of the maps
	Panels map[string][]int  `json:"panels"` // for other scenes: by the kind of panel, for 1 run and more
}

func (b *Builder) heightStep() step {
	run := func(context.Context) error {
		table, err := measureHeights()
		if err != nil {
			return err
		}
		content, err := json.Marshal(table)
		if err != nil {
			return err
		}
		return writeFile(b.built(heightsName), content)
	}
	return step{name: "heights", doing: "measuring the figures", outputs: []string{heightsName}, run: run}
}

func measureHeights() (*heightTable, error) {
	t := &heightTable{Scenes: map[string][2]int{}, Views: map[string]int{}, Panels: map[string][]int{}}
	queries, failures := builtInScenes()
	measure := func(query string) (index, runs int) {
		plan, err := compileQuery(query)
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("the height of %q: %w", query, err))
			return 0, 0
		}
		return t.add(func(width int) float64 { return figure.Height(plan, float64(width)) }), len(plan.Runs)
	}
	for _, query := range queries {
		index, runs := measure(query)
		t.Scenes[query] = [2]int{index, runs}
	}
	for _, kind := range [][2]string{
		{"maps", "formula=x*x-y*y"}, {"curves", "formula=x*x"}, {"data", "data=" + url.QueryEscape("0,1\n1,3\n2,4")},
	} {
		for runs := 1; runs <= scene.MaxRuns; runs++ {
			index, _ := measure(fmt.Sprint(kind[1], "&runs=", runs))
			t.Panels[kind[0]] = append(t.Panels[kind[0]], index)
		}
	}
	plan, err := compileQuery("")
	if err != nil {
		return nil, err
	}
	controls := plan.Controls()
	views := controls[slices.IndexFunc(controls, func(c scene.Control) bool { return c.Name == "view" })]
	for _, view := range views.Choices {
		if view.Value != "map" && view.Value != "surface" {
			t.Views[view.Value], _ = measure("view=" + view.Value)
		}
	}
	return t, failures
}

func compileQuery(query string) (*scene.Plan, error) {
	s, err := scene.FromQuery(query)
	if err != nil {
		return nil, err
	}
	return scene.Compile(s)
}

// add returns the index of a curve that follows height, which is a new one only if none does.
func (t *heightTable) add(height func(width int) float64) int {
	if index := slices.IndexFunc(t.Curves, func(c curve) bool { return c.follows(height) }); index >= 0 {
		return index
	}
	corner := func(width int) [2]int { return [2]int{width, 10 * int(math.Round(height(width)/10))} }
	c := curve{corner(narrowest)}
	for width := narrowest + 2*widthStep; width <= widest; width += widthStep {
		if segment := (curve{c[len(c)-1], corner(width)}); !segment.follows(height) {
			c = append(c, corner(width-widthStep))
		}
	}
	t.Curves = append(t.Curves, append(c, corner(widest)))
	return len(t.Curves) - 1
}

func (c curve) follows(height func(width int) float64) bool {
	for i := 1; i < len(c); i++ {
		from, to := c[i-1], c[i]
		slope := float64(to[1]-from[1]) / float64(to[0]-from[0])
		for width := from[0]; width <= to[0]; width += widthStep {
			if math.Abs((float64(from[1])+slope*float64(width-from[0]))/height(width)-1) > heightTolerance {
				return false
			}
		}
	}
	return true
}
