package study

import (
	"math"
	"slices"

	"mlsgd/core/landscape"
	"mlsgd/core/smoothing"
	"mlsgd/core/swarm"
)

// Lattice is an even grid over a window of one or two dimensions, both ends included. Its nodes
// are numbered in rows that rise along the second coordinate.
type Lattice struct {
	Window landscape.Box
	Side   int
}

// Node is the node nearest to x, or −1 outside the window.
func (g Lattice) Node(x ...float64) int {
	node := 0
	for d, r := range slices.Backward(g.Window) {
		at := math.Round((x[d] - r.Lo) / (r.Hi - r.Lo) * float64(g.Side-1))
		if !(at >= 0 && at < float64(g.Side)) {
			return -1
		}
		node = node*g.Side + int(at)
	}
	return node
}

// Position is where a node lies.
func (g Lattice) Position(node int) []float64 {
	return g.position([]float64{float64(node % g.Side), float64(node / g.Side)})
}

// position turns coordinates counted in nodes into the landscape's.
func (g Lattice) position(p []float64) []float64 {
	x := make([]float64, len(g.Window))
	for d, side := range g.Window {
		x[d] = side.Lo + (side.Hi-side.Lo)*p[d]/float64(g.Side-1)
	}
	return x
}

// planeOf describes a run's box as a field: beyond two dimensions, on the slice through the
// global minimum or, if there is none, through the box's centre.
func planeOf(r *swarm.Run, slice [2]int) (smoothing.FieldSpec, error) {
	spec := smoothing.FieldSpec{Landscape: r.Landscape, Kernel: r.Kernel, Slice: slice}
	for _, d := range slice[:min(len(r.Box), 2)] {
		spec.Window = append(spec.Window, r.Box[d])
	}
	goal, err := r.Goal()
	spec.Through = centreOf(r.Box)
	if len(goal.Points) > 0 {
		spec.Through = goal.Points[0]
	}
	return spec, err
}

// onPlane gives the coordinates of x that a field's window spans.
func onPlane(spec smoothing.FieldSpec, x []float64) []float64 {
	if len(x) == 1 {
		return x
	}
	return []float64{x[spec.Slice[0]], x[spec.Slice[1]]}
}
