package simd

import "slices"

// routineWriter writes the code of one routine, from the first of its steps.
type routineWriter struct {
	*emitter
	*step
	loaded   []bool              // the bases already read from the tape
	inHand   map[value][]local   // the values in locals
	products map[value][]operand // the factors of each product that its user works out
	taken    []local
}

func (e *emitter) routine(r *routine) {
	w := routineWriter{emitter: e, step: r.steps[0], loaded: make([]bool, len(r.bases))}
	words := r.wordOf(len(r.bases))
	e.get(tapeLocal)
	e.word(4 * words)
	e.set(routineLocal)
	e.checkSlots()
	e.inWaves(func() {
		w.inHand, w.products = map[value][]local{}, map[value][]operand{}
		for i, v := range w.values {
			w.write(v, w.values[i+1:])
		}
	})
	e.free = append(e.free, w.taken...)
	e.get(tapeLocal)
	e.integer(4 * (words + 1))
	e.raw(wasmAdd)
	e.set(tapeLocal)
}

func (w *routineWriter) take(count int) []local {
	locals := w.allocate(count)
	w.taken = append(w.taken, locals...)
	return locals
}

// write writes the instruction of a value, and stores the result if a later step needs it.
func (w *routineWriter) write(v value, later []value) {
	in := w.instructions[v]
	var operands []operand
	for _, arg := range in.operands() {
		operands = append(operands, w.operand(in, arg, later))
	}
	// A product that goes straight into a sum needs no registers of its own.
	if in.op == f64Mul && len(later) > 0 && w.lastUse[v] == later[0] {
		next := w.instructions[later[0]]
		if next.width == in.width && addsOrSubtracts(next.op) {
			w.products[v] = operands
			return
		}
	}
	var immediate place
	if slices.Contains(w.fields, -v) {
		immediate = w.field(-v)
	}
	result := w.take(w.parts(in.width))
	w.inHand[v] = result
	w.instruction(in, immediate, operands, result)
	if w.outlives(v, w.step) {
		to := w.field(v)
		for part := range w.wave(len(result)) {
			w.store(to, part, w.variable(result[part]))
		}
	}
}

func addsOrSubtracts(op opcode) bool { return op == f64Add || op == f64Sub || op == accumulate }

func (w *routineWriter) operand(in instruction, arg value, later []value) operand {
	if factors, ok := w.products[arg]; ok {
		return func(part int) {
			factors[0](part)
			factors[1](part)
			w.op(f64Mul)
		}
	}
	if locals, ok := w.inHand[arg]; ok {
		return w.inLocals(in, locals)
	}
	from, parts := w.field(arg), w.parts(w.instructions[arg].width)
	if parts == 1 {
		return w.inSlot(from, w.take(1)[0])
	}
	if w.usesOf(arg, later) < 2 {
		return func(part int) { w.load(from, part*parts/w.parts(in.width)) }
	}
	locals := w.take(parts)
	for part := range w.wave(parts) {
		w.load(from, part)
		w.set(locals[part])
	}
	w.inHand[arg] = locals
	return w.inLocals(in, locals)
}

func (w *routineWriter) usesOf(v value, among []value) (uses int) {
	for _, user := range among {
		if slices.Contains(w.instructions[user].args[:], v) {
			uses++
		}
	}
	return uses
}

// field gives a field's place, reading its base from the tape when first needed.
func (w *routineWriter) field(v value) place {
	k := slices.Index(w.fields, v)
	base := w.step.routine.bases[k]
	if base == constant {
		return fixed(w.words[k])
	}
	if !w.loaded[base] {
		w.loadBase(base)
	}
	return place{integerLocals + local(base), w.words[k] - w.words[base]}
}

func (w *routineWriter) loadBase(base int) {
	r, l := w.step.routine, integerLocals+local(base)
	w.loaded[base] = true
	w.get(tapeLocal)
	w.word(4 * r.wordOf(base))
	w.get(baseLocal)
	w.raw(wasmAdd)
	w.set(l)
	var furthest uint32
	for k, v := range w.fields {
		if r.bases[k] == base {
			last := uint32(w.parts(w.instructions[max(v, -v)].width)-1) * vectorBytes
			furthest = max(furthest, w.words[k]-w.words[base]+last)
		}
	}
	w.check(place{l, furthest})
}

// wordOf is where a base is among its step's words on the tape.
func (r *routine) wordOf(field int) (word uint32) {
	for k, base := range r.bases[:field] {
		if base == k {
			word++
		}
	}
	return word
}
