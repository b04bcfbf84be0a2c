// Package views is the table of views. The figure, the app and the exports know a view only by its entry.
package views

import (
	"slices"

	"mlsgd/core/scene"
	"mlsgd/render/insight"
	"mlsgd/render/learning"
	"mlsgd/render/sweepchart"
	"mlsgd/render/terrain"
	"mlsgd/render/view"
)

// View is one way to picture a scene.
type View struct {
	// Name is the value of the scene's key view.
	Name string
	// Draw reads the frame and starts no work: it declares what it needs with jobs.Need.
	Draw view.Func
	// Height is the height that suits a width.
	Height func(plan *scene.Plan, width float64) float64
	// Table gives the numbers that the view plots, with a header, if it is a chart.
	Table func(*view.Frame) ([][]string, error)
	// Click is what a click on a map or a curve does.
	Click Click
	// Orbits is set if dragging turns a camera, in two dimensions or more, in place of panning the window.
	Orbits bool
	// OneRun is set if only the focused run is shown, so that the user needs a way to pick it.
	OneRun bool
	// NoLandscape is set if nothing is drawn that the σ slider would change.
	NoLandscape bool
	// HasNotes is set if text takes much of the room, so that large type has to shrink.
	HasNotes bool
}

// Click is the meaning of a click.
type Click int

// The meanings of a click.
const (
	Drop Click = iota // a new particle starts there
	Pick              // the nearest particle is chosen
)

// All are the views, in the order of the choices of the scene's key view.
var All = []View{
	{Name: "data", Draw: learning.Draw, Height: learning.Height, NoLandscape: true},
	{Name: "map", Draw: withChart(terrain.DrawMap), Height: heightWithChart},
	{Name: "surface", Draw: withChart(terrain.Draw), Height: heightWithChart, Orbits: true},
	{Name: "step", Draw: insight.Step, Height: insight.StepHeight, Click: Pick, OneRun: true, HasNotes: true},
	{Name: "continuation", Draw: insight.Continuation, Height: insight.ContinuationHeight, OneRun: true, HasNotes: true},
	{
		Name: "chart", Draw: insight.Chart, Height: insight.ChartHeight, Table: insight.ChartTable,
		NoLandscape: true, HasNotes: true,
	},
	{Name: "theory", Draw: insight.Theory, Height: insight.TheoryHeight, OneRun: true, HasNotes: true},
	{Name: "basins", Draw: insight.Basins, Height: insight.BasinsHeight, NoLandscape: true, HasNotes: true},
	{
		Name: "sweep", Draw: sweepchart.View, Height: sweepchart.Height, Table: sweepchart.Table,
		NoLandscape: true, HasNotes: true,
	},
}

// Of returns the view that a plan shows.
func Of(plan *scene.Plan) View { return Named(plan.View.Kind) }

// Named returns the view of a name, or the map if there is none.
func Named(name string) View {
	if i := slices.IndexFunc(All, func(v View) bool { return v.Name == name }); i >= 0 {
		return All[i]
	}
	return Named("map")
}
