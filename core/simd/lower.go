package simd

import (
	"slices"

	"mlsgd/core/formula"
)

// maxPhrase is the size, in operations, from which a phrase is not joined to the next.
const maxPhrase = 16

// term is a node of the graph on its way to instructions.
type term struct {
	formula.Expr
	args    [3]*term
	outputs []uint32
	uses    int32
	size    int32 // of its phrase, up to and with itself
	joined  bool  // to the phrase of its only user
	lowered value
}

// lowerAll builds the instructions of some outputs, phrase by phrase. A phrase is one function,
// such as tanh, or a few arithmetic operations whose inner results nothing else needs.
func (b *builder) lowerAll(outputs []formula.Expr) (vars int, readsRows bool) {
	terms := termsOf(outputs)
	readsRows = slices.ContainsFunc(terms, func(t term) bool { return t.Op() == formula.OpColumn })
	innermost := innermostOf(readsRows)
	b.instructions = slices.Grow(b.instructions, len(terms)+len(outputs))
	var outlets outletRun
	for i := range terms {
		t := &terms[i]
		if t.joined {
			continue
		}
		if !outlets.takes(t) {
			b.phrase++
		}
		b.lowerPhrase(t)
		// Adding a result as soon as it exists keeps few values alive at once.
		for _, output := range t.outputs {
			b.add(instruction{op: accumulate, args: [3]value{t.lowered}, imm: output, depth: innermost, width: wide})
		}
		if t.Op() == formula.OpVar {
			vars = max(vars, t.Index()+1)
		}
	}
	return vars, readsRows
}

func innermostOf(readsRows bool) depth {
	if readsRows {
		return perRow
	}
	return perSample
}

// outletRun is a run of outputs that nothing else uses and that have an operand in common, as the
// slopes by the weights of one unit do. They make one phrase, which loads that operand once.
type outletRun struct {
	common []*term
	size   int32
}

// takes reports whether t continues the run. If not, t starts a new one.
func (r *outletRun) takes(t *term) bool {
	var operands []*term
	if t.uses == 0 && t.size > 0 {
		operands = t.operands(nil)
	}
	r.common = slices.DeleteFunc(r.common, func(c *term) bool { return !slices.Contains(operands, c) })
	if len(r.common) == 0 || r.size >= maxPhrase {
		*r = outletRun{operands, t.size + 1}
		return false
	}
	r.size += t.size + 1
	return true
}

// operands appends what t's phrase takes from other phrases.
func (t *term) operands(list []*term) []*term {
	for _, arg := range t.args {
		if arg != nil && arg.joined {
			list = arg.operands(list)
		} else if arg != nil {
			list = append(list, arg)
		}
	}
	return list
}

// termsOf lists the nodes under the outputs, each after its operands, and joins them into phrases.
func termsOf(outputs []formula.Expr) []term {
	l := formula.List(outputs...)
	terms := make([]term, len(l.Nodes))
	for i, e := range l.Nodes {
		terms[i].Expr = e
		for k, arg := range l.Operands(i) {
			terms[i].args[k] = &terms[arg]
			terms[arg].uses++
		}
	}
	for i, root := range l.Roots {
		terms[root].outputs = append(terms[root].outputs, uint32(i))
	}
	for i := range terms {
		t := &terms[i]
		if !isCheap(t.Op()) {
			continue
		}
		t.size = 1
		for _, arg := range t.args {
			if arg != nil && arg.uses == 1 && arg.outputs == nil && 0 < arg.size && arg.size < maxPhrase {
				arg.joined = true
				t.size += arg.size
			}
		}
	}
	return terms
}

func isCheap(op formula.Op) bool {
	return arithmetic[op] != 0 || comparisons[op] != 0 || op == formula.OpIf
}

func (b *builder) lowerPhrase(t *term) {
	var args [3]value
	for k, arg := range t.args {
		if arg == nil {
			break
		}
		if arg.joined {
			b.lowerPhrase(arg)
		}
		args[k] = arg.lowered
	}
	t.lowered = b.lower(t.Expr, args[0], args[1], args[2])
}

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
	return b.addNew(instruction{op: arithmetic[op], args: [3]value{x, y}}) // the graph has no two alike
}
