package swarm

import (
	"slices"

	"mlsgd/core/optim"
	"mlsgd/core/smoothing"
)

// live is the running particles of a block, packed side by side so that a step has no gaps to
// skip. While all are running, its columns are the block's own.
type live struct {
	optim.Particles

	price   int
	block   *Block
	allKeys []uint32
	members []int     // the place of each in the block
	stopped []int     // the places in the block of those that the last step stopped
	stops   []float64 // where they stopped, one after another
}

func newLive(r *Run, b *Block, detail *optim.Step) *live {
	l := &live{block: b, price: r.Price, allKeys: make([]uint32, b.N)}
	l.Detail, l.Workspace, l.Stop = detail, smoothing.NewWorkspace(), l.stop
	l.Gradient, l.members = make([]float64, len(b.X)), make([]int, 0, b.N)
	for i := range l.allKeys {
		l.allKeys[i] = smoothing.ParticleKey(r.Seed, b.First+i)
	}
	return l
}

func (l *live) stop(i int, why Status) {
	if member := l.members[i]; l.block.Status[member] == Running {
		l.block.Status[member] = why
		l.stopped = append(l.stopped, member)
		for at := i; at < len(l.X); at += l.N {
			l.stops = append(l.stops, l.X[at])
		}
	}
}

func (l *live) pack() {
	b := l.block
	l.members = l.members[:0]
	for i, status := range b.Status {
		if status == Running {
			l.members = append(l.members, i)
		}
	}
	l.N = len(l.members)
	l.Gradient = l.Gradient[:b.Dim*l.N]
	l.X, l.State, l.Sigma = packed(l, l.X, b.X), packed(l, l.State, b.State), packed(l, l.Sigma, b.Sigma)
	l.Keys = packed(l, l.Keys, l.allKeys)
}

// packed gives the members' part of some columns, in the space of old if that is free.
func packed[T any](l *live, old, columns []T) []T {
	n := l.block.N
	if l.N == n {
		return columns
	}
	if len(old) == len(columns) {
		old = nil
	}
	members := l.members
	part := slices.Grow(old[:0], len(columns)/n*len(members))
	for ; len(columns) > 0; columns = columns[n:] {
		column := part[len(part):][:len(members)]
		for i, member := range members {
			column[i] = columns[member]
		}
		part = part[:len(part)+len(members)]
	}
	return part
}

func (l *live) unpack() {
	b := l.block
	b.Evaluations += float64(l.Spent) * float64(l.price)
	l.Spent = 0
	if l.N < b.N {
		l.restore(b.X, l.X)
		l.restore(b.State, l.State)
		l.restore(b.Sigma, l.Sigma)
	}
	for i, member := range l.stopped {
		for d := range b.Dim {
			b.X[d*b.N+member] = l.stops[i*b.Dim+d]
		}
	}
	l.stopped, l.stops = l.stopped[:0], l.stops[:0]
}

func (l *live) restore(columns, part []float64) {
	for ; len(part) > 0; columns, part = columns[l.block.N:], part[l.N:] {
		for i, member := range l.members {
			columns[member] = part[i]
		}
	}
}
