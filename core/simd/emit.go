package simd

// The module's integer locals. Those before pointLocal are read from the words at the start of
// memory; all sizes and addresses are in bytes.
const (
	strideLocal local = iota // of one column
	columnsLocal
	keysLocal
	samplesLocal
	nodesLocal
	nodeSizeLocal
	rowsLocal
	rowSizeLocal
	firstPickLocal // the rows themselves or, with PickedRows, the lists of picks
	pickStepLocal
	picksEndLocal

	pointLocal // the group's offset in a column
	sampleLocal
	pickLocal
	pieceLocal
	baseLocal // always 0
	integerLocals
)

// emitter writes a builder's instructions as the loops of one function.
type emitter struct {
	code
	*builder
	rows    RowMode
	locals  [][]local // of each value
	lastUse []value   // of each value; 0 if an inner loop needs it
	free    []local
	vectors uint32
	spare   [3]local // for operands that are slots
	group   int

	firstSumSlot, hugeSlot, hugeBranches int
}

func (p *Program) emit(b *builder, rows RowMode) {
	e := &emitter{builder: b, rows: rows, group: p.group, locals: make([][]local, len(b.instructions))}
	e.firstSumSlot = len(e.slots)
	e.slots = append(e.slots, make([]slot, p.outputs*e.parts(wide))...)
	p.firstSumSlot = e.firstSumSlot
	e.findLastUses()
	for _, v := range p.stored {
		e.lastUse[v] = 0
	}
	copy(e.spare[:], e.allocate(len(e.spare)))
	for l := range pointLocal {
		e.integer(0)
		e.word(4 * uint32(l))
		e.set(l)
	}
	e.integer(0)
	e.word(zeroSlot * vectorBytes)
	e.set(baseLocal)

	e.instructionsAt(perCall)
	e.repeat(pointLocal, e.constant(8*uint32(e.group)), e.variable(strideLocal), func() {
		e.instructionsAt(perGroup)
		if p.stored != nil {
			e.instructionsAt(perSample)
			e.storeValues(p.stored)
			return
		}
		e.sampleLoop(p.readsRows)
		e.storeOutputs(p.outputs)
	})
	functions := []code{function(e.code, e.vectors)}
	if e.hugeSlot > 0 {
		functions = append(functions, e.slowPath())
	}
	p.module, p.slots = string(module(functions)), e.slots
}

// parts is how many vectors hold a value for a whole group.
func (e *emitter) parts(w width) int { return max(int(w)*e.group/4, 1) }

func (e *emitter) constant(n uint32) func() { return func() { e.integer(n) } }
func (e *emitter) variable(l local) func()  { return func() { e.get(l) } }

func (e *emitter) sampleLoop(readsRows bool) {
	e.integer(0)
	e.set(sampleLocal)
	e.repeat(sampleLocal, e.constant(1), e.variable(samplesLocal), func() {
		e.instructionsAt(perSample)
		if readsRows {
			e.get(firstPickLocal)
			e.set(pickLocal)
			e.repeat(pickLocal, e.variable(pickStepLocal), e.variable(picksEndLocal), func() { e.instructionsAt(perRow) })
		}
	})
}

// storeOutputs writes the scaled sums over the group's inputs, and clears them for the next group.
func (e *emitter) storeOutputs(outputs int) {
	for output := range outputs {
		for part := range e.parts(wide) {
			sum := e.sumSlot(output, part)
			e.columnAddress(output)
			e.loadSlot(sum)
			e.loadSlot(scaleSlot)
			e.op(f64Mul)
			e.access(v128Store, uint32(part)*vectorBytes)
			e.get(baseLocal)
			e.loadSlot(zeroSlot)
			e.access(v128Store, uint32(sum)*vectorBytes)
		}
	}
}

func (e *emitter) sumSlot(output, part int) int { return e.firstSumSlot + output*e.parts(wide) + part }

func (e *emitter) loadSlot(index int) {
	e.get(baseLocal)
	e.access(v128Load, uint32(index)*vectorBytes)
}

func (e *emitter) columnAddress(column int) {
	e.element(columnsLocal, e.constant(uint32(column)), strideLocal)
	e.get(pointLocal)
	e.raw(wasmAdd)
}

// element pushes start + index·size.
func (e *emitter) element(start local, index func(), size local) {
	e.get(start)
	index()
	e.get(size)
	e.raw(wasmMul, wasmAdd)
}

// wordAddress pushes the address of the group's entries in a list of 32-bit words.
func (e *emitter) wordAddress(list local) {
	e.get(list)
	e.get(pointLocal)
	e.integer(1)
	e.raw(wasmShr, wasmAdd)
}

// Locals are reused after a value's last use, because engines allow only 50,000 of them.
func (e *emitter) findLastUses() {
	e.lastUse = make([]value, len(e.instructions))
	outlives := make([]bool, len(e.instructions))
	for v, in := range e.instructions {
		for _, arg := range in.args {
			e.lastUse[arg] = value(v)
			if outlives[arg] = outlives[arg] || in.depth > e.instructions[arg].depth; outlives[arg] {
				e.lastUse[arg] = 0
			}
		}
	}
}

func (e *emitter) allocate(count int) []local {
	locals := make([]local, count)
	for i := range locals {
		if last := len(e.free) - 1; last >= 0 {
			locals[i], e.free = e.free[last], e.free[:last]
		} else {
			locals[i] = integerLocals + local(e.vectors)
			e.vectors++
		}
	}
	return locals
}

func (e *emitter) instructionsAt(d depth) {
	for v, in := range e.instructions {
		if v == 0 || in.depth != d || in.op == readSlot {
			continue
		}
		if in.op != accumulate {
			e.locals[v] = e.allocate(e.parts(in.width))
		}
		e.instruction(in, e.locals[v])
		for _, arg := range in.args {
			if e.lastUse[arg] == value(v) {
				e.free = append(e.free, e.locals[arg]...)
				e.locals[arg] = nil
			}
		}
	}
}
