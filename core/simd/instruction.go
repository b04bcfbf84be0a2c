package simd

// instruction writes one instruction for each part of its result.
func (e *emitter) instruction(in instruction, result []local) {
	var operands [3][]local
	for i, arg := range in.args {
		operands[i] = e.locals[arg]
		if source := e.instructions[arg]; source.op == readSlot {
			e.loadSlot(int(source.imm))
			e.set(e.spare[i])
			operands[i] = e.spare[i : i+1]
		}
	}
	if in.op == reduceHuge {
		e.reduceHuge(result, operands[0], operands[1])
		return
	}
	parts := e.parts(in.width)
	for part := range parts {
		push := func() {
			for _, operand := range operands {
				if len(operand) > 0 {
					e.get(operand[part*len(operand)/parts])
				}
			}
		}
		if in.op == accumulate {
			sum := e.sumSlot(int(in.imm), part)
			e.get(baseLocal)
			e.loadSlot(sum)
			push()
			e.op(f64Add)
			e.access(v128Store, uint32(sum)*vectorBytes)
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
		e.columnAddress(int(in.imm))
		e.access(v128Load, part*vectorBytes)
	case readKeys:
		e.wordAddress(keysLocal)
		e.access(v128Load, part*vectorBytes)
	case readCounter:
		push()
		e.get(sampleLocal)
		e.op(i32Splat)
		e.loadSlot(sampleStrideSlot)
		e.op(i32Mul)
		e.op(i32Add)
	case readNode:
		e.element(nodesLocal, e.variable(sampleLocal), nodeSizeLocal)
		e.access(v128Load64Splat, 8*in.imm)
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
