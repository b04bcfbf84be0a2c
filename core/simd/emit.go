package simd

import (
	"slices"
	"unique"

	"mlsgd/core/cooperate"
)

// The module's integer locals. The others before pointLocal are read from the words at the start of
// the frame; all sizes and addresses are in bytes.
const (
	baseLocal   local = iota // the frame's address, which is the function's argument
	strideLocal              // of one column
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
	columnLocal // the address of the group in one column
	sumLocal
	tapeLocal
	routineLocal
	integerLocals
)

// forever is the last use of a value that an inner loop needs.
const forever value = 1<<31 - 1

// Noise has four points to a vector, so it takes a larger group to hide its latency. That is worth
// the longer code only in a tiny program, where noise is much of the work.
const tinyProgram, noisyGroup = 200, 32

// emitter writes a builder's instructions as the loops of one function.
type emitter struct {
	code
	*builder
	rows              RowMode
	locals            [][]local // of each value
	lastUse           []value   // of each value
	free              []local
	integers, vectors local    // how many locals there are of each type
	tape              *tape    // nil if the program is written out in full
	spare             [3]local // for operands that are slots
	// Code may be written several times over, each for a share of the parts.
	waves, waveIndex int
	group            int

	firstSumSlot, hugeSlot, hugeBranches int
}

func (p *Program) emit(b *builder, rows RowMode, mostGroup int) {
	e := &emitter{builder: b, rows: rows, waves: 1, integers: integerLocals}
	e.findLastUses()
	for _, v := range p.stored {
		e.lastUse[v] = forever
	}
	if p.stored == nil {
		e.tape = e.newTape()
	}
	switch {
	case p.stored != nil:
		e.group = elementwiseGroup
	case e.tape != nil:
		e.group = groupFor(e.tape.size)
		e.integers += local(e.tape.mostFields)
	case p.size < tinyProgram && p.noisy:
		e.group = noisyGroup
	default:
		e.group = groupFor(p.size)
	}
	e.group = min(e.group, mostGroup)
	e.firstSumSlot = e.reserve(p.outputs * e.parts(wide))
	p.firstSumSlot = e.firstSumSlot
	if e.tape != nil {
		e.layOut()
	} else {
		e.locals = make([][]local, len(b.instructions))
	}
	copy(e.spare[:], e.allocate(len(e.spare)))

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
	loops := e.code
	e.code = nil
	e.readHeader()
	functions := []code{function(append(e.code, loops...), e.integers, e.vectors)}
	if e.hugeSlot > 0 {
		functions = append(functions, e.slowPath())
	}
	p.module, p.slots, p.group = unique.Make(string(module(functions))), e.slots, e.group
}

func isNoise(in instruction) bool { return in.op == widen }

// reserve adds empty slots and gives the first.
func (e *emitter) reserve(count int) int {
	e.slots = append(e.slots, make([]slot, count)...)
	return len(e.slots) - count
}

func (e *emitter) readHeader() {
	for l := strideLocal; l < pointLocal; l++ {
		e.get(baseLocal)
		e.word(4 * uint32(l))
		e.set(l)
	}
}

// checkSlots comes after a branch, at which wazero may forget what it has checked.
func (e *emitter) checkSlots() { e.check(fixed(uint32(len(e.slots)-1) * vectorBytes)) }

// check reads a vector for nothing. Once wazero has checked that address, it checks no lower
// offset from the same local.
func (e *emitter) check(furthest place) {
	e.load(furthest, 0)
	e.raw(wasmDrop)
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
			e.repeat(pickLocal, e.variable(pickStepLocal), e.variable(picksEndLocal), func() {
				e.instructionsAt(perRow)
			})
		}
	})
}

// storeOutputs writes the scaled sums over the group's inputs, and clears them for the next group.
func (e *emitter) storeOutputs(outputs int) {
	sum, column := place{local: sumLocal}, e.column(e.constant(0))
	sumAddress := func(output int) func() { return e.slotAddress(e.sumSlot(output)) }
	sumAddress(0)()
	e.set(sumLocal)
	e.repeat(sumLocal, e.constant(8*uint32(e.group)), sumAddress(outputs), func() {
		for part := e.parts(wide) - 1; part >= 0; part-- {
			e.store(column, part, func() {
				e.load(sum, part)
				e.loadSlot(scaleSlot)
				e.op(f64Mul)
			})
			e.store(sum, part, func() { e.loadSlot(zeroSlot) })
		}
		e.get(columnLocal)
		e.get(strideLocal)
		e.raw(wasmAdd)
		e.set(columnLocal)
	})
}

func (e *emitter) sumSlot(output int) int { return e.firstSumSlot + output*e.parts(wide) }

func (e *emitter) slotAddress(index int) func() {
	return func() { e.push(fixed(uint32(index) * vectorBytes)) }
}

func (e *emitter) loadSlot(index int) { e.load(fixed(0), index) }

// column is where the group's entries are in the column whose index is pushed.
func (e *emitter) column(index func()) place {
	e.element(columnsLocal, index, strideLocal)
	e.get(pointLocal)
	e.raw(wasmAdd)
	e.set(columnLocal)
	return place{local: columnLocal}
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
	for v, in := range e.instructions {
		for _, arg := range in.operands() {
			if in.depth > e.instructions[arg].depth {
				e.lastUse[arg] = forever
			}
			e.lastUse[arg] = max(e.lastUse[arg], value(v))
		}
	}
}

func (e *emitter) allocate(count int) []local {
	locals := make([]local, count)
	for i := range locals {
		if last := len(e.free) - 1; last >= 0 {
			locals[i], e.free = e.free[last], e.free[:last]
		} else {
			locals[i] = e.integers + e.vectors
			e.vectors++
		}
	}
	return locals
}

func (e *emitter) instructionsAt(d depth) {
	if e.tape != nil {
		e.play(d)
		return
	}
	e.checkSlots()
	for w := range wide + 1 {
		values := slices.DeleteFunc(e.valuesAt(d), func(v value) bool { return e.instructions[v].width != w })
		for stage := range e.stages(values) {
			e.writeOut(stage, w)
		}
	}
}

// valuesAt lists the values that take code to compute at a depth.
func (e *emitter) valuesAt(d depth) (values []value) {
	cooperate.YieldAfter(len(e.instructions))
	for v, in := range e.instructions {
		if v > 0 && in.depth == d && in.op != readSlot {
			values = append(values, value(v))
		}
	}
	return values
}

// writeOut writes a stage whose values all have one width.
func (e *emitter) writeOut(stage []value, w width) {
	cooperate.YieldAfter(len(stage))
	for _, v := range stage {
		if e.instructions[v].op != accumulate {
			e.locals[v] = e.allocate(e.parts(w))
		}
	}
	e.inWaves(func() {
		for _, v := range stage {
			in := e.instructions[v]
			e.instruction(in, fixed(e.immediate(in)), e.operands(in), e.locals[v])
		}
	})
	for _, v := range stage {
		for _, arg := range e.instructions[v].operands() {
			if e.lastUse[arg] == v && e.instructions[arg].width == wide {
				e.free = append(e.free, e.locals[arg]...)
				e.locals[arg] = nil
			}
		}
	}
}

func (e *emitter) operands(in instruction) (operands []operand) {
	for i, arg := range in.operands() {
		if source := e.instructions[arg]; source.op == readSlot {
			operands = append(operands, e.inSlot(fixed(source.imm*vectorBytes), e.spare[i]))
		} else {
			operands = append(operands, e.inLocals(in, e.locals[arg]))
		}
	}
	return operands
}
