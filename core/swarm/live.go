package swarm

import (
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
	members []int // the place of each in the block
	stopped []stopped
}

type stopped struct {
	member int
	x      []float64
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
		l.stopped = append(l.stopped, stopped{member, PointOf(l.X, l.N, i)})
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
	part := old[:0]
	for ; len(columns) > 0; columns = columns[n:] {
		for _, member := range l.members {
			part = append(part, columns[member])
		}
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
	for _, s := range l.stopped {
		for d, coordinate := range s.x {
			b.X[d*b.N+s.member] = coordinate
		}
	}
	l.stopped = l.stopped[:0]
}

func (l *live) restore(columns, part []float64) {
	for ; len(part) > 0; columns, part = columns[l.block.N:], part[l.N:] {
		for i, member := range l.members {
			columns[member] = part[i]
		}
	}
}
