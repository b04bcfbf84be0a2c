package simd

import "slices"

// routineWriter writes the code of one routine.
type routineWriter struct {
	*emitter
	*routine
	loaded   map[value]bool      // the fields already read from the tape
	products map[value][]operand // the factors of each product that its user works out
}

func (e *emitter) routine(r *routine) {
	w := routineWriter{e, r, map[value]bool{}, map[value][]operand{}}
	words := w.wordOf(len(r.varies))
	e.get(tapeLocal)
	e.word(4 * words)
	e.set(routineLocal)
	var used []local
	for i, v := range r.first.values {
		used = append(used, w.write(v, r.first.values[i+1:])...)
	}
	e.free = append(e.free, used...)
	e.get(tapeLocal)
	e.integer(4 * (words + 1))
	e.raw(wasmAdd)
	e.set(tapeLocal)
}

// write writes the instruction of a value, and gives the locals that it took.
func (w routineWriter) write(v value, later []value) (used []local) {
	in := w.instructions[v]
	var operands []operand
	for _, arg := range in.operands() {
		spare := w.allocate(1)
		used = append(used, spare...)
		operands = append(operands, w.operand(in, arg, spare[0]))
	}
	// A product that goes straight into a sum needs no registers of its own.
	if in.op == f64Mul && len(later) > 0 && w.lastUse[v] == later[0] {
		if next := w.instructions[later[0]]; next.width == in.width && addsOrSubtracts(next.op) {
			w.products[v] = operands
			return used
		}
	}
	var immediate place
	if slices.Contains(w.first.fields, -v) {
		immediate = w.field(-v)
	}
	result := w.allocate(w.parts(in.width))
	w.locals[v] = result
	w.instruction(in, immediate, operands, result)
	if w.outlives(v, &w.first) {
		to := w.field(v)
		for part, l := range slices.Backward(result) {
			w.store(to, part, w.variable(l))
		}
	}
	return append(used, result...)
}

func addsOrSubtracts(op opcode) bool { return op == f64Add || op == f64Sub || op == accumulate }

func (w routineWriter) operand(in instruction, arg value, spare local) operand {
	if factors, ok := w.products[arg]; ok {
		return func(part int) {
			factors[0](part)
			factors[1](part)
			w.op(f64Mul)
		}
	}
	if slices.Contains(w.first.values, arg) {
		return w.inLocals(in, w.locals[arg])
	}
	from, width := w.field(arg), w.instructions[arg].width
	if width == shared {
		return w.inSlot(from, spare)
	}
	return func(part int) { w.load(from, part*w.parts(width)/w.parts(in.width)) }
}

// field gives a field's number, reading it from the tape when first needed.
func (w routineWriter) field(v value) place {
	k := slices.Index(w.first.fields, v)
	if !w.varies[k] {
		return fixed(w.first.words[k])
	}
	l := integerLocals + local(k)
	if !w.loaded[v] {
		w.loaded[v] = true
		w.get(tapeLocal)
		w.word(4 * w.wordOf(k))
		w.set(l)
	}
	return place{local: l}
}

// wordOf is where a field is among its step's words on the tape.
func (r *routine) wordOf(field int) (word uint32) {
	for _, varies := range r.varies[:field] {
		if varies {
			word++
		}
	}
	return word
}
