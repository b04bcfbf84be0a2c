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

func (l *live) pack(row int) {
	b := l.block
	l.members = l.members[:0]
	for i, status := range b.Status {
		if status == Running {
			l.members = append(l.members, i)
		}
	}
	l.N = len(l.members)
	l.Gradient = l.Gradient[:b.Dim*l.N]
	l.X, l.Sigma = packed(l, l.X, b.X, 0), packed(l, l.Sigma, b.Sigma, 0)
	l.State, l.Keys = packed(l, l.State, b.State, row), packed(l, l.Keys, l.allKeys, 0)
}

// packed gives the members' part of the block's numbers, in the space of old if that is free. The numbers are rows of
// some length, which may be 0, and then columns.
func packed[T any](l *live, old, all []T, row int) []T {
	n, members := l.block.N, l.members
	if l.N == n {
		return all
	}
	if len(old) == len(all) {
		old = nil
	}
	part := slices.Grow(old[:0], len(all)/n*len(members))
	for i := 0; row > 0 && i < len(members); i++ {
		part = append(part, all[members[i]*row:][:row]...)
	}
	for columns := all[n*row:]; len(columns) > 0; columns = columns[n:] {
		column := part[len(part):][:len(members)]
		for i, member := range members {
			column[i] = columns[member]
		}
		part = part[:len(part)+len(members)]
	}
	return part
}

func (l *live) unpack(row int) {
	b := l.block
	b.Evaluations += float64(l.Spent) * float64(l.price)
	l.Spent = 0
	if l.N < b.N {
		l.restore(b.X, l.X, 0)
		l.restore(b.State, l.State, row)
		l.restore(b.Sigma, l.Sigma, 0)
	}
	for i, member := range l.stopped {
		for d := range b.Dim {
			b.X[d*b.N+member] = l.stops[i*b.Dim+d]
		}
	}
	l.stopped, l.stops = l.stopped[:0], l.stops[:0]
}

// restore is the reverse of packed.
func (l *live) restore(all, part []float64, row int) {
	n, members := l.block.N, l.members
	for i := 0; row > 0 && i < len(members); i++ {
		copy(all[members[i]*row:], part[i*row:][:row])
	}
	columns, part := all[n*row:], part[len(members)*row:]
	for ; len(part) > 0; columns, part = columns[n:], part[len(members):] {
		for i, member := range members {
			columns[member] = part[i]
		}
	}
}
