package swarm

import "mlsgd/core/smoothing"

// live is the running particles of a block, packed side by side so that a step has no gaps to
// skip. While all are running, its columns are the block's own.
type live struct {
	n         int
	x, state  []float64
	sigma     []float64 // with Auto
	spent     int       // evaluations that every particle has yet to be charged
	keys      []uint32
	stepKey   uint32
	gradient  []float64 // scratch, as long as x
	scratch   []float64
	workspace *smoothing.Workspace
	detail    *Step // if not nil, the one particle's step is explained here

	block   *Block
	allKeys []uint32
	members []int // the place of each in the block
	stopped []stopped
}

type stopped struct {
	member int
	x      []float64
}

func newLive(r *Run, b *Block, detail *Step) *live {
	l := &live{block: b, detail: detail, workspace: smoothing.NewWorkspace(), allKeys: make([]uint32, b.N)}
	l.gradient, l.members = make([]float64, len(b.X)), make([]int, 0, b.N)
	for i := range l.allKeys {
		l.allKeys[i] = smoothing.ParticleKey(r.Seed, b.First+i)
	}
	return l
}

// stop halts particle i where it is now, whatever the rest of the step does to its columns.
func (l *live) stop(i int, why Status) {
	if member := l.members[i]; l.block.Status[member] == Running {
		l.block.Status[member] = why
		l.stopped = append(l.stopped, stopped{member, PointOf(l.x, l.n, i)})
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
	l.n = len(l.members)
	l.gradient = l.gradient[:b.Dim*l.n]
	l.x, l.state, l.sigma = packed(l, l.x, b.X), packed(l, l.state, b.State), packed(l, l.sigma, b.Sigma)
	l.keys = packed(l, l.keys, l.allKeys)
}

// packed gives the members' part of some columns, in the space of old if that is free.
func packed[T any](l *live, old, columns []T) []T {
	n := l.block.N
	if l.n == n {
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
	b.Evaluations += float64(l.spent) * float64(l.n)
	if l.spent = 0; l.n < b.N {
		l.restore(b.X, l.x)
		l.restore(b.State, l.state)
		l.restore(b.Sigma, l.sigma)
	}
	for _, s := range l.stopped {
		for d, coordinate := range s.x {
			b.X[d*b.N+s.member] = coordinate
		}
	}
	l.stopped = l.stopped[:0]
}

func (l *live) restore(columns, part []float64) {
	for ; len(part) > 0; columns, part = columns[l.block.N:], part[l.n:] {
		for i, member := range l.members {
			columns[member] = part[i]
		}
	}
}
