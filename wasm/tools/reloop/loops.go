package reloop

import "slices"

// loop is blocks that can all reach each other, in an order in which the only branches back are to the first, its
// header. The outermost is the whole function.
type loop struct {
	parent *loop
	parts  []part
}

// part is a block, or an inner loop and its header.
type part struct {
	block *basicBlock
	inner *loop
}

// findLoops nests the blocks that can be reached, and marks as entries those that a goto reaches from outside their
// loop: WebAssembly cannot branch there.
func (f *function) findLoops() *loop {
	order := f.reversePostorder()
	whole := &loop{}
	whole.add(order)
	for _, b := range order {
		for _, target := range b.successors() {
			target.isEntry = target.isEntry || !canBranch(b, target)
		}
	}
	return whole
}

// reversePostorder also fills in the blocks' ranks and predecessors.
func (f *function) reversePostorder() (order []*basicBlock) {
	seen := map[*basicBlock]bool{}
	var visit func(*basicBlock)
	visit = func(b *basicBlock) {
		seen[b] = true
		for _, next := range b.successors() {
			next.predecessors = append(next.predecessors, b)
			if !seen[next] {
				visit(next)
			}
		}
		order = append(order, b)
	}
	for _, b := range f.cases {
		if b.isEntry && !seen[b] {
			visit(b)
		}
	}
	slices.Reverse(order)
	for rank, b := range order {
		b.rank = rank
	}
	return order
}

// add makes a part of each strongly connected component of some blocks in reverse postorder, by Kosaraju's algorithm.
func (l *loop) add(order []*basicBlock) {
	free := map[*basicBlock]bool{}
	for _, b := range order {
		free[b] = true
	}
	for _, b := range order {
		if !free[b] {
			continue
		}
		free[b] = false
		component := []*basicBlock{b}
		for i := 0; i < len(component); i++ {
			for _, before := range component[i].predecessors {
				if free[before] {
					free[before] = false
					component = append(component, before)
				}
			}
		}
		if len(component) == 1 && !slices.Contains(b.predecessors, b) {
			b.loop, l.parts = l, append(l.parts, part{block: b})
			continue
		}
		slices.SortFunc(component, func(a, b *basicBlock) int { return a.rank - b.rank })
		b.loop = &loop{parent: l, parts: []part{{block: b}}}
		b.loop.add(component[1:])
		l.parts = append(l.parts, part{b, b.loop})
	}
}

func (l *loop) contains(b *basicBlock) bool {
	for in := b.loop; in != nil; in = in.parent {
		if in == l {
			return true
		}
	}
	return false
}

func (b *basicBlock) isHeader() bool { return b.loop.parent != nil && b.loop.parts[0].block == b }

// canBranch reports whether a jump enters no loop but by its header.
func canBranch(from, to *basicBlock) bool {
	if to.isHeader() {
		return to.loop.parent.contains(from)
	}
	return to.loop.contains(from)
}

// entries gives the entries that lie in a part.
func (p part) entries() (all []*basicBlock) {
	if p.inner == nil && p.block.isEntry {
		return []*basicBlock{p.block}
	}
	if p.inner != nil {
		for _, inner := range p.inner.parts {
			all = append(all, inner.entries()...)
		}
	}
	return all
}
