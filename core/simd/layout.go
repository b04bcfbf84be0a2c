package simd

import "mlsgd/core/cooperate"

// roomyCells is how many values get memory of their own. Those that follow reuse memory, which
// suits the cache, but their addresses fall into no pattern that findBases could use.
const roomyCells = 512

// layout gives out the memory of the values that pass between steps: a cell for each.
type layout struct {
	*emitter
	addresses []uint32 // of each value; 0 if it has none yet
	cells     int
	free      []uint32
}

// layOut fills in the words of every step.
func (e *emitter) layOut() {
	l := layout{emitter: e, addresses: make([]uint32, len(e.instructions))}
	for v, in := range e.instructions {
		if in.op == readSlot {
			l.addresses[v] = in.imm * vectorBytes
		}
	}
	// What an inner loop takes from outside lies in the order in which it is read.
	for d := len(e.tape.steps) - 1; d >= 0; d-- {
		for _, s := range e.tape.steps[d] {
			for _, v := range s.fields {
				if v > 0 && e.lastUse[v] == forever && l.addresses[v] == 0 {
					l.addresses[v] = l.newCell()
				}
			}
		}
	}
	l.cells = 0
	relays := [2]uint32{l.newCell(), l.newCell()}
	for _, steps := range e.tape.steps {
		for i := range steps {
			cooperate.YieldAfter(len(steps[i].fields))
			l.relay(steps[i:], relays)
			l.address(&steps[i], relays)
		}
	}
}

func (l *layout) newCell() uint32 {
	l.cells++
	return uint32(l.reserve(l.parts(wide))) * vectorBytes
}

// relay gives a cell that the first step does not read to a result that only the second needs.
func (l *layout) relay(steps []step, relays [2]uint32) {
	cell, result := relays[0], value(0)
	for _, v := range steps[0].fields {
		switch {
		case v < 0:
		case l.addresses[v] == relays[0]:
			cell = relays[1]
		case l.addresses[v] == 0 && len(steps) > 1 && !l.outlives(v, &steps[1]):
			result = v
		}
	}
	l.addresses[result] = cell
}

func (l *layout) address(s *step, relays [2]uint32) {
	s.words = make([]uint32, len(s.fields))
	for i, v := range s.fields {
		if v < 0 {
			s.words[i] = l.immediate(l.instructions[-v])
			continue
		}
		if l.addresses[v] == 0 {
			l.addresses[v] = l.cell()
		}
		s.words[i] = l.addresses[v]
	}
	for _, v := range s.fields {
		if v > 0 && l.addresses[v] > relays[1] && !l.outlives(v, s) {
			l.free = append(l.free, l.addresses[v])
		}
	}
}

func (l *layout) cell() uint32 {
	last := len(l.free) - 1
	if l.cells < roomyCells || last < 0 {
		return l.newCell()
	}
	cell := l.free[last]
	l.free = l.free[:last]
	return cell
}
