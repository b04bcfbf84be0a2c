package swarm

import (
	"slices"

	"mlsgd/core/optim"
	"mlsgd/core/smoothing"
)

// Status says whether a particle still moves and, if not, why.
type Status = optim.Status

// The statuses are described in package optim.
const (
	Running   = optim.Running
	Converged = optim.Converged
	Stalled   = optim.Stalled
	Diverged  = optim.Diverged
	Exhausted = optim.Exhausted
)

const overflow = optim.Overflow

// Block is the whole state of particles First to First+N−1 at one step.
type Block struct {
	First, N, Dim, Step int

	X              Floats  // coordinate d of particle i is X[d*N+i]
	State          Floats  // what the optimiser remembers, in a layout of its own
	Sigma          Floats  // each particle's own width; only if the run has a Stretch
	Evaluations    float64 // spent by all its particles together
	Status         []Status
	BeforeRestarts int    // how many had arrived at Run.RestartsAt, once that is past
	Trail          *Trail // nil unless Record was called

	// Advance fills these in. F is the unsmoothed value, and NaN for a diverged particle.
	F     Floats
	Tally Tally
}

// Begin puts n particles, numbered from first, at their starts.
func (r *Run) Begin(first, n int) *Block {
	x := make([]float64, r.Landscape.Dim*n)
	for i := range n {
		key := smoothing.ParticleKey(r.Seed, first+i)
		for d, side := range r.Box {
			if r.Start != nil {
				x[d*n+i] = r.Start[d]
			} else {
				x[d*n+i] = side.Lo + float64((side.Hi-side.Lo)*smoothing.Fraction(key, d))
			}
		}
	}
	return r.BeginAt(first, x)
}

// BeginAt puts particles, numbered from first, at the points x. The block takes x over.
func (r *Run) BeginAt(first int, x []float64) *Block {
	n := len(x) / r.Landscape.Dim
	b := &Block{
		First: first, N: n, Dim: r.Landscape.Dim, X: x,
		State: make(Floats, r.plan.Slots*n), Status: make([]Status, n),
	}
	if r.Bounded {
		optim.Project(r.Box, x)
	}
	if r.Stretch() != nil {
		b.Sigma = slices.Repeat(Floats{r.Layers[0].Sigma}, n)
	}
	return b
}

// Single copies the block's i-th particle into a block of its own.
func (r *Run) Single(b *Block, i int) *Block {
	one := &Block{
		First: b.First + i, N: 1, Dim: b.Dim, Step: b.Step, Status: []Status{b.Status[i]},
		X: b.Position(i), State: PointOf(b.State, b.N, i), Sigma: PointOf(b.Sigma, b.N, i),
	}
	layer, _ := r.LayerAt(b.Step)
	row := r.plan.Phases[layer].RowSlots
	copy(one.State, b.State[i*row:][:row])
	return one
}

// Clone is a copy that shares nothing.
func (b *Block) Clone() *Block {
	c := *b
	for _, column := range []*Floats{&c.X, &c.State, &c.Sigma, &c.F} {
		*column = slices.Clone(*column)
	}
	c.Status = slices.Clone(b.Status)
	if b.Trail != nil {
		trail := *b.Trail
		trail.Points = slices.Clone(trail.Points)
		c.Trail = &trail
	}
	return &c
}

// Position is where the block's i-th particle is.
func (b *Block) Position(i int) []float64 { return PointOf(b.X, b.N, i) }

// Snapshot is a whole run at one step.
type Snapshot struct {
	Step    int
	Blocks  []*Block
	Dropped *Block // particles placed by hand, which no statistic counts; may be nil
	Tally   Tally
	Sigma   float64 // the width in force; where each particle has its own, their median
}

// Locate finds a particle. The block is nil if it is not there.
func (s *Snapshot) Locate(particle int) (b *Block, i int) {
	for _, b := range append(slices.Clip(s.Blocks), s.Dropped) {
		if b != nil && particle >= b.First && particle < b.First+b.N {
			return b, particle - b.First
		}
	}
	return nil, 0
}
