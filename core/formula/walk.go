package formula

import (
	"slices"

	"mlsgd/core/cooperate"
)

// Listing is every node under some roots once, each after its operands. Nodes refer to one another
// by position, so that a pass over a large graph can keep what it learns in slices.
type Listing struct {
	Nodes []Expr
	Roots []int32

	operands []int32 // those of node i are from starts[i] to starts[i+1]
	starts   []int32
}

// Operands gives the positions of the operands of node i.
func (l Listing) Operands(i int) []int32 { return l.operands[l.starts[i]:l.starts[i+1]] }

func (l *Listing) add(e Expr, operands []int32) {
	cooperate.YieldAfter(1)
	// Doubling leaves less garbage than append, which grows a long slice by a quarter.
	if n := len(l.Nodes); n == cap(l.Nodes) {
		l.Nodes, l.starts, l.operands = slices.Grow(l.Nodes, n), slices.Grow(l.starts, n), slices.Grow(l.operands, 2*n)
	}
	l.Nodes, l.operands = append(l.Nodes, e), append(l.operands, operands...)
	l.starts = append(l.starts, int32(len(l.operands)))
}

// List lists the nodes under the roots.
func List(roots ...Expr) Listing {
	l := Listing{starts: []int32{0}}
	positions := map[Expr]int32{}
	type visit struct {
		e    Expr
		done int
		args [3]int32
	}
	// A long sum is a deep chain, and the browser's call stack is short.
	var stack []visit
	for _, root := range roots {
		if _, seen := positions[root]; !seen {
			stack = append(stack, visit{e: root})
		}
		for len(stack) > 0 {
			top := &stack[len(stack)-1]
			if top.done < len(top.args) && top.e.Arg(top.done) != (Expr{}) {
				arg := top.e.Arg(top.done)
				if at, seen := positions[arg]; seen {
					top.args[top.done] = at
					top.done++
				} else {
					stack = append(stack, visit{e: arg})
				}
				continue
			}
			positions[top.e] = int32(len(l.Nodes))
			l.add(top.e, top.args[:top.done])
			stack = stack[:len(stack)-1]
		}
		l.Roots = append(l.Roots, positions[root])
	}
	return l
}

// Order lists every node under the roots once, each after its operands.
func Order(roots ...Expr) []Expr { return List(roots...).Nodes }

// Substitute replaces subexpressions, all at once, and simplifies the results.
func Substitute(es []Expr, with map[Expr]Expr) []Expr {
	l := List(es...)
	became := l.Nodes
	for i, e := range l.Nodes {
		var args [3]Expr
		for k, operand := range l.Operands(i) {
			args[k] = became[operand]
		}
		if replacement, ok := with[e]; ok {
			became[i] = replacement
		} else if args != e.n.args {
			became[i] = rebuild(e.Op(), args)
		}
	}
	out := make([]Expr, len(es))
	for i, root := range l.Roots {
		out[i] = became[root]
	}
	return out
}

func rebuild(op Op, args [3]Expr) Expr {
	switch op {
	case OpAdd:
		return Add(args[0], args[1])
	case OpSub:
		return Sub(args[0], args[1])
	case OpMul:
		return Mul(args[0], args[1])
	case OpDiv:
		return Div(args[0], args[1])
	}
	return apply(op, args[:]...)
}

// Size is the number of nodes in e.
func Size(e Expr) int {
	if e.n.size.Load() == 0 {
		e.n.size.Store(int32(len(Order(e))))
	}
	return int(e.n.size.Load())
}

// Reads reports whether e holds an operation, such as OpColumn.
func Reads(e Expr, op Op) bool { return e.n.under&(1<<op) != 0 }

// HasJumps reports whether e may be discontinuous in the coordinates. Averaging gradients then
// misses the jumps' share of the smoothed gradient.
func HasJumps(e Expr) bool { return e.n.jumps }

// makesJumps reports whether an operation may be discontinuous in the coordinates even where its operands are not.
func makesJumps(op Op, args [3]Expr) bool {
	switch a, b := args[0], args[1]; op {
	case OpFloor, OpSign, OpIf:
		return Reads(a, OpVar)
	case OpLess, OpLessEqual, OpEqual:
		return Reads(a, OpVar) || Reads(b, OpVar)
	case OpAtan2: // its cut lies along b < 0, which the inverse sine, cosine and tangent never cross
		return Reads(a, OpVar) && !b.is(1) && b.Op() != OpSqrt && a.Op() != OpSqrt
	}
	return false
}
