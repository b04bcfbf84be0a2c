package reloop

import (
	"encoding/binary"
	"slices"
)

// writer lays out each loop as Go lays out the whole function, with a block that ends where each part begins.
// A loop with entries past its header begins with a switch that leads to them; any other pc leads to the header.
type writer struct {
	*function
	out    []byte
	labels []label // that are open, the outermost first
	pcs    map[*basicBlock][]int
}

// label is the end of the block before a part, or the top of a loop.
type label struct {
	before *basicBlock
	top    *loop
}

func (f *function) write() []byte {
	w := &writer{function: f, out: f.before, pcs: map[*basicBlock][]int{}}
	for pc, i := range f.caseOf {
		w.pcs[f.cases[i]] = append(w.pcs[f.cases[i]], pc)
	}
	w.loop(f.findLoops())
	return append(w.out, f.after...)
}

func (w *writer) loop(l *loop) {
	w.open(opLoop, label{top: l})
	for _, p := range slices.Backward(l.parts) {
		w.open(opBlock, label{before: p.block})
	}
	if l.parent == nil {
		w.functionSwitch(l)
	} else if l.resumes() {
		w.loopSwitch(l)
	}
	for i, p := range l.parts {
		w.end()
		if p.inner != nil {
			w.loop(p.inner)
			continue
		}
		w.block(p.block, l.parts[i+1:])
	}
	w.end()
}

func (l *loop) resumes() bool {
	return slices.ContainsFunc(l.parts[1:], func(p part) bool { return len(p.entries()) > 0 })
}

// routes gives the part of a loop to which the pc of each entry leads.
func (w *writer) routes(parts []part) map[int]int {
	routes := map[int]int{}
	for i, p := range parts {
		for _, entry := range p.entries() {
			for _, pc := range w.pcs[entry] {
				routes[pc] = i
			}
		}
	}
	return routes
}

// functionSwitch spares a fresh call, whose pc is 0, the table. It traps on a pc that is no entry's.
func (w *writer) functionSwitch(l *loop) {
	routes := w.routes(l.parts)
	w.out = append(w.out, opBlock, noResult)
	w.out = append(w.out, opLocalGet, pcLocal, opI32Eqz)
	w.branch(opBrIf, routes[0]+1)
	w.out = append(w.out, opLocalGet, pcLocal)
	w.table(routes, 0, len(w.caseOf)-1)
	w.out = append(w.out, opEnd, opUnreachable)
}

func (w *writer) loopSwitch(l *loop) {
	routes := w.routes(l.parts[1:])
	first, last := len(w.caseOf), 0
	for pc := range routes {
		first, last = min(first, pc), max(last, pc)
	}
	w.out = append(appendConst(append(w.out, opLocalGet, pcLocal), first), opI32Sub)
	w.table(routes, first, last)
}

// table writes a br_table for some pcs, which goes to label i+1 for route i, and otherwise to label 0.
func (w *writer) table(routes map[int]int, first, last int) {
	w.branch(opBrTable, last+1-first)
	for pc := first; pc <= last; pc++ {
		label := 0
		if i, routed := routes[pc]; routed {
			label = i + 1
		}
		w.out = binary.AppendUvarint(w.out, uint64(label))
	}
	w.out = append(w.out, 0)
}

func (w *writer) block(b *basicBlock, following []part) {
	for _, p := range b.code {
		w.out = append(w.out, p.bytes...)
		switch {
		case p.target != nil:
			w.jump(b, p.target, p.depth)
		case p.op != 0:
			w.branch(p.op, p.depth+len(w.labels))
			if p.depth > 0 {
				// Within an if, Go calls only morestack and sigpanic. Neither returns, and an engine that knows it
				// saves no registers for them.
				w.out = append(w.out, opUnreachable)
			}
		}
	}
	switch {
	case b.next == nil:
		w.out = append(w.out, opUnreachable)
	case len(following) == 0 || following[0] != part{block: b.next}:
		w.jump(b, b.next, 0)
	}
}

// jump branches from within so many ifs.
func (w *writer) jump(from, to *basicBlock, depth int) {
	target := label{before: to}
	switch {
	case !canBranch(from, to):
		w.setPC(to.pc)
		target = w.labels[0]
	case to.isHeader():
		if to.loop.resumes() {
			w.setPC(0)
		}
		if to.loop.contains(from) {
			target = label{top: to.loop}
		}
	}
	w.branch(opBr, depth+len(w.labels)-1-slices.Index(w.labels, target))
}

func (w *writer) setPC(pc int) { w.out = append(appendConst(w.out, pc), opLocalSet, pcLocal) }

func (w *writer) branch(op byte, operand int) {
	w.out = binary.AppendUvarint(append(w.out, op), uint64(operand))
}

func (w *writer) open(op byte, l label) {
	w.out, w.labels = append(w.out, op, noResult), append(w.labels, l)
}

func (w *writer) end() {
	w.out, w.labels = append(w.out, opEnd), w.labels[:len(w.labels)-1]
}
