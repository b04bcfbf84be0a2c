package simd

// operand pushes the vector of a value that goes with one part of a result.
type operand func(part int)

// place is an address: a local plus a constant.
type place struct {
	local  local
	offset uint32
}

// fixed is the place n bytes into the frame.
func fixed(n uint32) place { return place{baseLocal, n} }

func (e *emitter) push(p place) {
	e.get(p.local)
	e.integer(p.offset)
	e.raw(wasmAdd)
}

// pushOffset pushes how far into the frame a place is. That is how an immediate which is no address is passed.
func (e *emitter) pushOffset(p place) {
	e.push(p)
	e.get(baseLocal)
	e.raw(wasmSub)
}

func (e *emitter) load(from place, part int) {
	e.get(from.local)
	e.access(v128Load, from.offset+uint32(part)*vectorBytes)
}

func (e *emitter) store(to place, part int, vector func()) {
	e.get(to.local)
	vector()
	e.access(v128Store, to.offset+uint32(part)*vectorBytes)
}

// inLocals is the operand of an instruction whose value is in some locals.
func (e *emitter) inLocals(in instruction, locals []local) operand {
	return func(part int) { e.get(locals[part*len(locals)/e.parts(in.width)]) }
}

// inSlot loads a shared vector once, for all the parts of an instruction.
func (e *emitter) inSlot(from place, into local) operand {
	e.load(from, 0)
	e.set(into)
	return func(int) { e.get(into) }
}

// immediate is readVar's column, the offset of readNode's cell, or the address of accumulate's sum.
func (e *emitter) immediate(in instruction) uint32 {
	switch in.op {
	case accumulate:
		return uint32(e.sumSlot(int(in.imm))) * vectorBytes
	case readNode:
		return 8 * in.imm
	}
	return in.imm
}

// instruction writes one instruction for each part of its result.
func (e *emitter) instruction(in instruction, immediate place, operands []operand, result []local) {
	switch in.op {
	case reduceHuge:
		e.reduceHuge(result, operands[0], operands[1])
		return
	case readVar:
		e.column(func() { e.pushOffset(immediate) })
	case readNode:
		e.element(nodesLocal, e.variable(sampleLocal), nodeSizeLocal)
		e.pushOffset(immediate)
		e.raw(wasmAdd)
		e.access(v128Load64Splat, 0)
		e.set(result[0])
		return
	}
	for part := range e.wave(e.parts(in.width)) {
		push := func() {
			for _, operand := range operands {
				operand(part)
			}
		}
		if in.op == accumulate {
			e.store(immediate, part, func() {
				e.load(immediate, part)
				push()
				e.op(f64Add)
			})
			continue
		}
		e.part(in, uint32(part), push)
		e.set(result[part])
	}
}

// part leaves one vector of the result on the stack; push puts its operands there.
func (e *emitter) part(in instruction, part uint32, push func()) {
	switch in.op {
	case readVar:
		e.load(place{local: columnLocal}, int(part))
	case readKeys:
		e.wordAddress(keysLocal)
		e.access(v128Load, part*vectorBytes)
	case readSample:
		e.get(sampleLocal)
		e.op(i32Splat)
	case readRow:
		e.readRow(in.imm, part)
	case widen:
		push()
		if part%2 == 1 {
			push()
			e.op(i8x16Shuffle)
			e.raw(8, 9, 10, 11, 12, 13, 14, 15, 8, 9, 10, 11, 12, 13, 14, 15)
		}
		e.op(f64PromoteLow)
	case i32Shl, i32Shr, i32ShrSigned, i64Shl, i64Shr:
		push()
		e.integer(in.imm)
		e.op(in.op)
	default:
		push()
		e.op(in.op)
	}
}

func (e *emitter) readRow(cell, part uint32) {
	if e.rows == AllRows {
		e.get(pickLocal)
		e.access(v128Load64Splat, 8*cell)
		return
	}
	rowOf := func(point uint32) {
		e.element(rowsLocal, func() {
			e.wordAddress(pickLocal)
			e.word(4 * point)
		}, rowSizeLocal)
	}
	rowOf(2*part + 1)
	rowOf(2 * part)
	e.access(v128Load64Splat, 8*cell)
	e.access(v128Load64Lane, 8*cell)
	e.raw(1)
}
