// Package sweep runs a scene at every point of a grid of settings.
package sweep

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"mlsgd/core/scene"
	"mlsgd/core/swarm"
)

// MaxCells bounds the points of a grid.
const MaxCells = 10_000

// Axis is a key of the scene and the values that it takes in turn.
type Axis struct {
	Key    string
	Values []string
}

// ParseAxis reads "KEY=A,B,C". Values that hold commas themselves go between semicolons, as in
// "sigma=1,0.5;auto". Between commas, "0.001..0.1:5" is five numbers with a constant ratio.
func ParseAxis(text string) (Axis, error) {
	key, list, _ := strings.Cut(text, "=")
	a := Axis{Key: strings.TrimSpace(key)}
	setting, err := scene.SettingOf(a.Key)
	if err != nil {
		return a, err
	}
	if !setting.Restarts || a.Key == "data" {
		return a, refuse("over takes a setting of the landscape, the smoothing, the descent or the swarm, not %s", a.Key)
	}
	separator := ","
	if strings.Contains(list, ";") {
		separator = ";"
	}
	for item := range strings.SplitSeq(list, separator) {
		item = strings.TrimSpace(item)
		series, isSeries := scene.ParseGeometric(item)
		if isSeries && separator == "," {
			for _, x := range series {
				if strings.Contains(setting.Takes(), "whole number") {
					x = math.Round(x)
				}
				a.add(scene.Format(x))
			}
		} else if item != "" {
			a.add(item)
		}
		if len(a.Values) > MaxCells {
			return a, tooLarge()
		}
	}
	if len(a.Values) == 0 {
		return a, refuse("over needs values for %s, as in rate=0.001,0.01", a.Key)
	}
	return a, nil
}

func (a *Axis) add(value string) {
	if !slices.Contains(a.Values, value) {
		a.Values = append(a.Values, value)
	}
}

// Grid is a scene and the axes to vary it along.
type Grid struct {
	Axes  []Axis
	Runs  int    // the most that a scene has
	Title string // empty if the scenes differ in it
	Theme string
	// Errors says that the scene asks, by chart=error, for the error as well as the share that arrived.
	Errors bool
	Notes  []string // what the user should know about the scenes

	base  scene.Scene
	cells int
}

// New checks the scene at every point of the grid, so that a bad value is refused before any work.
func New(base scene.Scene, axes []Axis) (*Grid, error) {
	if len(axes) == 0 {
		return nil, refuse("a sweep needs a setting to vary, as in --over rate=0.001,0.01")
	}
	g := &Grid{Axes: axes, Errors: strings.EqualFold(base.Get("chart"), "error"), base: base, cells: 1}
	for i, a := range axes {
		if slices.ContainsFunc(axes[:i], func(earlier Axis) bool { return earlier.Key == a.Key }) {
			return nil, refuse("over names %s twice", a.Key)
		}
		g.cells *= len(a.Values)
		if g.cells > MaxCells {
			return nil, tooLarge()
		}
	}
	var titles, unused []string
	for cell := range g.cells {
		plan, err := g.compile(g.at(cell))
		if err != nil {
			return nil, err
		}
		here := plan.Unused()
		if cell == 0 {
			unused = here
		}
		// A setting is in vain only if it is so all over the grid.
		unused = slices.DeleteFunc(unused, func(note string) bool { return !slices.Contains(here, note) })
		g.Runs, g.Theme = max(g.Runs, len(plan.Runs)), plan.View.Theme
		g.Notes = append(g.Notes, plan.Notes...)
		if plan.View.Titled {
			titles = append(titles, plan.Title)
		}
	}
	if len(slices.Compact(titles)) == 1 {
		g.Title = titles[0]
	}
	slices.Sort(g.Notes)
	g.Notes = append(unused, slices.Compact(g.Notes)...)
	return g, nil
}

// at gives a cell's place on each axis. The first axis varies slowest.
func (g *Grid) at(cell int) []int {
	at := make([]int, len(g.Axes))
	for i, a := range slices.Backward(g.Axes) {
		at[i], cell = cell%len(a.Values), cell/len(a.Values)
	}
	return at
}

func (g *Grid) compile(at []int) (*scene.Plan, error) {
	keys, where := map[string]string{}, make([]string, len(at))
	for i, a := range g.Axes {
		keys[a.Key] = a.Values[at[i]]
		where[i] = a.Key + "=" + keys[a.Key]
	}
	top, err := scene.FromKeys(keys)
	if err != nil {
		return nil, err
	}
	plan, err := scene.Compile(g.base.Override(top))
	if bad := (*scene.Error)(nil); errors.As(err, &bad) {
		return nil, &scene.Error{Key: bad.Key, Message: "at " + strings.Join(where, ", ") + ": " + bad.Message, Position: -1}
	}
	return plan, err
}

// Row is the result of one run at one point of the grid.
type Row struct {
	At  []int // the place on each axis
	Run int   // from 0
	scene.RunReport
	Error Spread // if the grid has Errors
}

// Run finishes every scene in turn, each on all cores and from the same seed. It tells progress,
// if not nil, the share of the grid that is done.
func (g *Grid) Run(ctx context.Context, progress func(share float64)) ([]Row, error) {
	var rows []Row
	for cell := range g.cells {
		at := g.at(cell)
		plan, err := g.compile(at)
		if err != nil {
			return nil, err
		}
		values := make(finalValues, len(plan.Runs))
		var each func(int, *swarm.Block) error
		if g.Errors {
			each = values.add
		}
		report, err := plan.RunRange(ctx, 0, plan.Runs[0].Particles, each, func(share float64) {
			if progress != nil {
				progress((float64(cell) + share) / float64(g.cells))
			}
		})
		if err != nil {
			return nil, err
		}
		spreads, err := values.spreads(plan)
		if err != nil {
			return nil, err
		}
		for run, result := range report.Runs {
			rows = append(rows, Row{at, run, result, spreads[run]})
		}
	}
	return rows, nil
}

func tooLarge() error { return refuse("a sweep takes at most %s points", scene.Count(MaxCells)) }

func refuse(format string, args ...any) error {
	return &scene.Error{Key: "over", Message: fmt.Sprintf(format, args...), Position: -1}
}
