package simd

import "mlsgd/core/formula"

// elementwiseGroup is small, because a short program is quickest when its values stay in registers.
const elementwiseGroup = 8

// CompileElementwise is Compile for expressions that take one sample and read no table, such as an
// update rule's. Its outputs are stored as they are, with no sum to keep or scale.
// It also adds up total over all the points of a call: see Frame.Total.
func CompileElementwise(outputs []formula.Expr, total formula.Expr) *Program {
	b := newBuilder()
	p := &Program{outputs: len(outputs)}
	lowered := map[formula.Expr]value{}
	for _, e := range formula.Order(append([]formula.Expr{total}, outputs...)...) {
		lowered[e] = b.lower(e, lowered[e.Arg(0)], lowered[e.Arg(1)], lowered[e.Arg(2)])
		if e.Op() == formula.OpVar {
			p.vars = max(p.vars, e.Index()+1)
		}
	}
	b.add(instruction{op: accumulate, args: [3]value{lowered[total]}, depth: perSample, width: wide})
	for _, e := range outputs {
		p.stored = append(p.stored, lowered[e])
	}
	p.size = len(b.instructions)
	p.emit(b, AllRows, elementwiseGroup)
	return p
}

// Total is the sum that an elementwise program kept. It includes the spare lanes that fill the last
// group, whose variables are 0, and its rounding depends on the points' order: use it only as a bound.
func (f *Frame) Total() (total float64) {
	for _, lane := range view[float64](f.sums)[:elementwiseGroup] {
		total += lane
	}
	return total
}

// storeValues writes values over the group's inputs.
func (e *emitter) storeValues(values []value) {
	for output, v := range values {
		column, parts := e.column(e.constant(uint32(output))), e.parts(wide)
		for part := parts - 1; part >= 0; part-- {
			e.store(column, part, func() {
				if in := e.instructions[v]; in.op == readSlot {
					e.loadSlot(int(in.imm))
				} else {
					e.get(e.locals[v][part*len(e.locals[v])/parts])
				}
			})
		}
	}
}
