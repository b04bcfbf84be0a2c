// Package insight draws the views that show why a method works: one step taken apart, the
// continuation picture, charts, theorems beside measurements, and basins. What they show is
// measured by package study.
package insight

import (
	"mlsgd/core/scene"
	"mlsgd/render"
	"mlsgd/render/view"
)

// Step draws one step of the picked particle.
func Step(c render.Canvas, area render.Rect, f *view.Frame) []view.Panel { return nil }

// Continuation draws the minimisers as σ changes.
func Continuation(c render.Canvas, area render.Rect, f *view.Frame) []view.Panel { return nil }

// Chart draws the swarm's progress.
func Chart(c render.Canvas, area render.Rect, f *view.Frame) []view.Panel { return nil }

// Theory draws a theorem beside a measurement.
func Theory(c render.Canvas, area render.Rect, f *view.Frame) []view.Panel { return nil }

// Basins colours each start by where it ends.
func Basins(c render.Canvas, area render.Rect, f *view.Frame) []view.Panel { return nil }

// Height is the height that suits the plan's view at a width.
func Height(plan *scene.Plan, width float64) float64 { return 600 }
