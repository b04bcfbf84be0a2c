// Package sweep runs a scene at every point of a grid of settings.
package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"mlsgd/core/scene"
	"mlsgd/core/swarm"
)

// MaxCells bounds the points of a grid.
const MaxCells = 10_000

// mostLines is how many values of a second axis are still told apart as lines.
const mostLines = 6

// Axis is a key of the scene and the values that it takes in turn.
type Axis = scene.Axis

// ParseAxis reads "KEY=VALUES", with the values as for scene.NewAxis.
func ParseAxis(text string) (Axis, error) {
	key, list, _ := strings.Cut(text, "=")
	return scene.NewAxis(key, list, MaxCells, "over")
}

// Grid is a scene and the axes to vary it along.
type Grid struct {
	Axes  []Axis
	Runs  int    // the most that a scene has
	Title string // empty if the scenes differ in it
	Theme string
	// Measure is what a chart shows, and what the table has besides the share that arrived.
	Measure string
	Within  float64 // the tolerance, for Steps
	// Heat is set if a chart shows the first two axes as a heat map, and not as lines.
	Heat  bool
	Notes []string // what the user should know about the scenes

	base  scene.Scene
	cells int
}

// New checks the scene at every point of the grid, so that a bad value is refused before any work.
func New(base scene.Scene, axes []Axis) (*Grid, error) {
	if len(axes) == 0 {
		return nil, refuse("a sweep needs a setting to vary, as in --over rate=0.001,0.01")
	}
	g := &Grid{Axes: axes, base: base, cells: 1}
	g.Heat = len(axes) == 2 && len(axes[1].Values) > mostLines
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
		g.Measure, g.Within = plan.View.Sweep.Measure, plan.View.Sweep.Within
		g.Notes = append(g.Notes, plan.Notes...)
		if plan.View.Titled {
			titles = append(titles, plan.Title)
		}
	}
	if base.Get("measure") == "" && strings.EqualFold(base.Get("chart"), Error) {
		g.Measure = Error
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

// SceneAt returns the scene at a point, which has a place on each axis.
func (g *Grid) SceneAt(at []int) (scene.Scene, error) {
	keys := map[string]string{}
	for i, a := range g.Axes {
		keys[a.Key] = a.Values[at[i]]
	}
	top, err := scene.FromKeys(keys)
	return g.base.Override(top), err
}

// Name says where a point is, as in "rate=0.1, momentum=0.9".
func (g *Grid) Name(at []int) string {
	var where []string
	for i, a := range g.Axes {
		where = append(where, a.Key+"="+a.Values[at[i]])
	}
	return strings.Join(where, ", ")
}

func (g *Grid) compile(at []int) (*scene.Plan, error) {
	s, err := g.SceneAt(at)
	if err != nil {
		return nil, err
	}
	plan, err := scene.Compile(s)
	if bad, ok := errors.AsType[*scene.Error](err); ok {
		return nil, &scene.Error{Key: bad.Key, Message: "at " + g.Name(at) + ": " + bad.Message, Position: -1}
	}
	return plan, err
}

// Run finishes every scene in turn, each on all cores and from the same seed. With tune=true each is tuned by itself,
// but for the keys that are swept. It tells progress, if not nil, the share of the grid that is done.
func (g *Grid) Run(ctx context.Context, progress func(share float64)) ([]Row, error) {
	var rows []Row
	for cell := range g.cells {
		more, err := g.runCell(ctx, g.at(cell), func(share float64) {
			if progress != nil {
				progress((float64(cell) + share) / float64(g.cells))
			}
		})
		if err != nil {
			return nil, err
		}
		rows = append(rows, more...)
	}
	return rows, nil
}

func (g *Grid) runCell(ctx context.Context, at []int, progress func(share float64)) ([]Row, error) {
	plan, err := g.compile(at)
	if err != nil {
		return nil, err
	}
	plan, err = plan.Tuned(ctx, nil)
	if err != nil {
		return nil, err
	}
	samples := make([]sample, len(plan.Runs))
	report, err := plan.RunRange(ctx, 0, plan.Runs[0].Particles, func(run int, b *swarm.Block) error {
		samples[run].add(b)
		return nil
	}, progress)
	for run := 0; err == nil && g.Measure == Steps && run < len(plan.Runs); run++ {
		samples[run].Steps, err = countSteps(ctx, plan.Runs[run], g.Within)
	}
	if err != nil {
		return nil, err
	}
	return g.rows(at, plan, report, samples)
}

// countSteps replays a run's first particles, to see when each came within the tolerance.
func countSteps(ctx context.Context, run *swarm.Run, within float64) (steps []float64, err error) {
	const mostParticles = 1000
	d := begin(run, min(run.Particles, mostParticles))
	for finished := false; !finished && err == nil; {
		finished, err = d.advance(run, within, time.Now().Add(pieceTime))
		err = cmp.Or(err, ctx.Err())
	}
	return d.Steps, err
}

func tooLarge() error { return refuse("a sweep takes at most %s points", scene.Count(MaxCells)) }

func refuse(format string, args ...any) error {
	return &scene.Error{Key: "over", Message: fmt.Sprintf(format, args...), Position: -1}
}
