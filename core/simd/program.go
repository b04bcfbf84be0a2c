// Package simd compiles formulas to a WebAssembly SIMD module and runs it: in the browser's own
// engine on the web, and in wazero elsewhere. Both give the same bits.
//
// A program is one fused loop:
//
//	for each point
//	    for each sample (fresh random draws, or the next quadrature node)
//	        for each data row
//	            add every expression to its output
package simd

import (
	"slices"

	"mlsgd/core/formula"
)

// Program is a compiled list of expressions. It is immutable and may be shared.
type Program struct {
	module    string
	slots     []slot
	vars      int
	outputs   int
	size      int
	group     int
	readsRows bool

	stored       []value // the outputs of an elementwise program
	firstSumSlot int
}

// The first slots of memory hold the call: three of addresses and counts, then these.
const (
	zeroSlot = 3 + iota
	scaleSlot
	stepKeySlot
	firstSampleSlot
	sampleStrideSlot
	firstScalarSlot
	callSlots = firstScalarSlot + MaxScalars
)

// MaxScalars is how many formula.Scalar inputs a program may read.
const MaxScalars = 4

// RowMode says which data rows formula.Column reads.
type RowMode bool

// A program sums over every row of the table, or over those picked for each point.
const (
	AllRows    RowMode = false
	PickedRows RowMode = true
)

// Compile turns expressions into a program with one output for each.
func Compile(outputs []formula.Expr, rows RowMode) *Program {
	b := newBuilder()
	p := &Program{outputs: len(outputs)}
	order := formula.Order(outputs...)
	innermost := perSample
	if slices.ContainsFunc(order, func(e formula.Expr) bool { return e.Op() == formula.OpColumn }) {
		innermost, p.readsRows = perRow, true
	}
	outputsOf := map[formula.Expr][]int{}
	for i, e := range outputs {
		outputsOf[e] = append(outputsOf[e], i)
	}
	lowered := make(map[formula.Expr]value, len(order))
	for _, e := range order {
		v := b.lower(e, lowered[e.Arg(0)], lowered[e.Arg(1)], lowered[e.Arg(2)])
		lowered[e] = v
		// Adding a result as soon as it exists keeps few values alive at once.
		for _, i := range outputsOf[e] {
			b.add(instruction{op: accumulate, args: [3]value{v}, imm: uint32(i), depth: innermost, width: wide})
		}
		if e.Op() == formula.OpVar {
			p.vars = max(p.vars, e.Index()+1)
		}
	}
	p.size = len(b.instructions)
	p.group = groupFor(p.size)
	p.emit(b, rows)
	return p
}

// groupFor is how many points go round the loops together. Their instructions alternate, which
// hides the latency of long polynomials, but a long program would only compile slowly.
func groupFor(instructions int) int {
	switch {
	case instructions < 3000:
		return 16
	case instructions < 12000:
		return 8
	}
	return 4
}

// Size is the number of instructions: a measure of the cost of one sample.
func (p *Program) Size() int { return p.size }

// ReadsRows reports whether the program loops over data rows.
func (p *Program) ReadsRows() bool { return p.readsRows }

// Outputs is the number of expressions.
func (p *Program) Outputs() int { return p.outputs }

var arithmetic = map[formula.Op]opcode{
	formula.OpAdd: f64Add, formula.OpSub: f64Sub, formula.OpMul: f64Mul, formula.OpDiv: f64Div,
	formula.OpMin: f64Min, formula.OpMax: f64Max, formula.OpSqrt: f64Sqrt, formula.OpFloor: f64Floor,
}

var comparisons = map[formula.Op]opcode{formula.OpLess: f64Lt, formula.OpLessEqual: f64Le, formula.OpEqual: f64Eq}

var functions = map[formula.Op]func(*builder, value) value{
	formula.OpAbs: (*builder).abs, formula.OpSign: (*builder).sign, formula.OpCbrt: (*builder).cbrt,
	formula.OpExp: (*builder).exp, formula.OpLog: (*builder).log,
	formula.OpSinh: (*builder).sinh, formula.OpTanh: (*builder).tanh,
	formula.OpSin:      func(b *builder, x value) value { return b.sin(b.turns(x)) },
	formula.OpCos:      func(b *builder, x value) value { return b.cos(b.turns(x)) },
	formula.OpSinTurns: func(b *builder, x value) value { return b.sin(b.fraction(x)) },
	formula.OpCosTurns: func(b *builder, x value) value { return b.cos(b.fraction(x)) },
}

// lower builds e from its operands x, y and z.
func (b *builder) lower(e formula.Expr, x, y, z value) value {
	op := e.Op()
	switch op {
	case formula.OpConst:
		c, _ := e.Constant()
		return b.f64(c)
	case formula.OpScalar:
		return b.slot(firstScalarSlot + e.Index())
	case formula.OpVar:
		return b.add(instruction{op: readVar, imm: uint32(e.Index()), depth: perGroup, width: wide})
	case formula.OpNode:
		return b.add(instruction{op: readNode, imm: uint32(e.Index()), depth: perSample})
	case formula.OpColumn:
		return b.add(instruction{op: readRow, imm: uint32(e.Index()), depth: perRow, width: wide})
	case formula.OpNormal:
		return b.normal(e.Index())
	case formula.OpUniform:
		return b.uniform(e.Index())
	case formula.OpPow:
		return b.pow(x, y)
	case formula.OpAtan2:
		return b.atan2(x, y)
	case formula.OpIf:
		return b.pick(b.do(f64Ne, x, b.f64(0)), y, z)
	}
	if function, ok := functions[op]; ok {
		return function(b, x)
	}
	if comparison, ok := comparisons[op]; ok {
		return b.do(v128And, b.do(comparison, x, y), b.f64(1))
	}
	return b.do(arithmetic[op], x, y)
}
