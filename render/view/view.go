// Package view defines what every view is given and what it hands back.
package view

import (
	"mlsgd/core/jobs"
	"mlsgd/core/landscape"
	"mlsgd/core/scene"
	"mlsgd/core/swarm"
	"mlsgd/render"
	"mlsgd/render/plot"
)

// Frame is everything that one picture is drawn from.
type Frame struct {
	Plan    *scene.Plan
	Moment  int
	Runs    []*swarm.Snapshot // one for each of Plan.Runs; nil until it is first computed
	Results jobs.Source       // of the jobs that the view needs
	Theme   *render.Theme
	Scale   float64       // device pixels per CSS pixel
	Pointer *render.Point // nil when there is none
	Held    *Handle       // the start that is being dragged, where it now is; Plan may lag behind it
	Live    bool          // on screen, where the next frame can improve on this one
	Playing bool          // the moment is about to move on, on screen or in an animation
	Moving  bool          // a slider or the picture is being dragged: quick answers matter more than sharp ones
}

// Snapshot is the state of a run, or an empty one before the first has arrived.
func (f *Frame) Snapshot(run int) *swarm.Snapshot {
	if run < len(f.Runs) && f.Runs[run] != nil {
		return f.Runs[run]
	}
	return &swarm.Snapshot{}
}

// PanelKind says what dragging and clicking in a panel mean.
type PanelKind int

// The kinds of panel.
const (
	Map       PanelKind = iota // X and Y are the two coordinates of Plan.View.Slice
	Curve                      // X is the only coordinate, and Y is f
	Surface                    // dragging orbits
	Scenes                     // each point stands for a scene, which a click plays
	Particles                  // a click picks one
	Other
)

// Panel is where a view drew a run, for hit tests.
type Panel struct {
	Run  int
	Rect render.Rect
	X, Y plot.Scale
	Kind PanelKind
	// Through is the point that a slice of more than two dimensions passes through.
	Through []float64
	// ParticleAt gives the particle that a pixel stands for, or -1, in a panel of Particles.
	ParticleAt func(render.Point) int
	// Window is the part of the landscape that a Map or a Curve was asked to show. It may show more.
	Window landscape.Box
	// Handles are what can be dragged.
	Handles []Handle
	// SceneAt gives the scene that a pixel stands for, in a panel of Scenes.
	SceneAt func(render.Point) (scene.Scene, error)
}

// Handle is a mark by which a particle's start can be dragged.
type Handle struct {
	At       render.Point
	Particle int
	Start    []float64 // with every coordinate
}

// Under is the point of a Map or a Curve that is nearest to a pixel, in no more digits than tell pixels apart.
func (p Panel) Under(at render.Point) []float64 {
	at = plot.Clamp(p.Rect, at)
	x := []float64{plot.RoundTo(p.X.Invert(at.X), p.X.PerPixel())}
	if p.Kind == Curve {
		return x
	}
	return append(x, plot.RoundTo(p.Y.Invert(at.Y), p.Y.PerPixel()))
}

// Func is a view: it draws a frame into area.
type Func func(c render.Canvas, area render.Rect, f *Frame) []Panel

// WithTextSize is the frame with type and lines scaled down, if its type is larger than size.
func (f *Frame) WithTextSize(size float64) *Frame {
	if size >= f.Theme.TextSize {
		return f
	}
	frame, theme := *f, *f.Theme
	theme.TextSize, theme.LineWidth = size, theme.LineWidth*size/theme.TextSize
	frame.Theme = &theme
	return &frame
}

// Margin is the blank border of a figure of some width.
func Margin(width float64) float64 { return max(8, min(width/70, 18)) }
