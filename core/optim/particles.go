package optim

import (
	"slices"

	"mlsgd/core/landscape"
	"mlsgd/core/optim/linesearch"
	"mlsgd/core/optim/rule"
	"mlsgd/core/smoothing"
)

// Overflow is the size from which a value or a gradient counts as diverged: its square still fits.
const Overflow = rule.MaxGradient

// Status says whether a particle still moves and, if not, why.
type Status uint8

// All but Diverged particles move again on the next layer.
const (
	Running   Status = iota
	Converged        // the gradient's norm is within the tolerance
	Stalled          // the line search finds no lower point within rounding error
	Diverged         // it overflowed or left f's domain, and keeps its last finite position
	Exhausted        // its line searches have spent the layer's part of the budget
)

func (s Status) String() string {
	return [...]string{"ok", "converged", "stalled", "diverged", "exhausted"}[s]
}

// Particles are the running ones of a block, side by side, as a Stepper sees them.
type Particles struct {
	N        int
	X, State []float64
	Sigma    []float64 // each one's own width, if the plan has a Stretch
	Gradient []float64 // scratch, as long as X

	Step      int // of the whole run
	Keys      []uint32
	StepKey   uint32
	Workspace *smoothing.Workspace

	// Spent counts the evaluations of all together. A stepper adds to it.
	Spent int
	// Stop halts particle i where it is now, whatever the rest of the step does to its columns.
	Stop func(i int, why Status)
	// Detail, if not nil, asks for the one particle's step to be explained in it.
	Detail *Step

	scratch []float64
	lines   linesearch.Workspace
	rule    struct {
		workspace rule.Workspace
		step      rule.Step
	}
}

// Scratch gives room that holds anything, until the next call.
func (p *Particles) Scratch(size int) []float64 {
	p.scratch = slices.Grow(p.scratch[:0], size)[:size]
	return p.scratch
}

// gather reads particle i of n from some columns.
func gather(to, columns []float64, i, n int) {
	for j := range to {
		to[j] = columns[j*n+i]
	}
}

// scatter is the reverse of gather.
func scatter(columns, from []float64, i, n int) {
	for j, v := range from {
		columns[j*n+i] = v
	}
}

// screen stops the particles whose gradient has overflowed, is undefined or is within the tolerance, and clears it.
func (p *Particles) screen(g []float64, tolerance float64) {
	if tolerance == 0 && squaredNorm(g) < Overflow*Overflow {
		return
	}
	for i := range p.N {
		squared := 0.0
		for at := i; at < len(g); at += p.N {
			squared += float64(g[at] * g[at])
		}
		switch {
		case !(squared < Overflow*Overflow):
			p.Stop(i, Diverged)
		case tolerance > 0 && squared <= tolerance*tolerance:
			p.Stop(i, Converged)
		default:
			continue
		}
		for at := i; at < len(g); at += p.N {
			g[at] = 0
		}
	}
}

// squaredNorm runs on every step, so it keeps four sums going at once.
func squaredNorm(v []float64) float64 {
	var a, b, c, d float64
	for ; len(v) >= 4; v = v[4:] {
		a, b, c, d = a+v[0]*v[0], b+v[1]*v[1], c+v[2]*v[2], d+v[3]*v[3]
	}
	for _, x := range v {
		a += x * x
	}
	return a + b + c + d
}

// Project moves each of the points x to the nearest one in the box.
func Project(box landscape.Box, x []float64) {
	n := len(x) / len(box)
	for d, side := range box {
		column := x[d*n:][:n]
		for i, v := range column {
			column[i] = side.Clamp(v)
		}
	}
}

// ProjectGradient clears the parts of g along which descent from the points x would leave the box at once.
func ProjectGradient(box landscape.Box, x, g []float64) {
	n := len(x) / len(box)
	for d, side := range box {
		for at := d * n; at < (d+1)*n; at++ {
			if x[at] <= side.Lo && g[at] > 0 || x[at] >= side.Hi && g[at] < 0 {
				g[at] = 0
			}
		}
	}
}
