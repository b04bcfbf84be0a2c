package formula

import "slices"

// Order lists every node under the roots once, each after its operands.
func Order(roots ...Expr) []Expr {
	var order []Expr
	seen := map[Expr]bool{{}: true}
	type visit struct {
		e    Expr
		next int
	}
	// A long sum is a deep chain, and the browser's call stack is short.
	var stack []visit
	push := func(e Expr) {
		if !seen[e] {
			seen[e] = true
			stack = append(stack, visit{e: e})
		}
	}
	for _, root := range roots {
		for push(root); len(stack) > 0; {
			top := &stack[len(stack)-1]
			if top.next == len(node{}.args) {
				order = append(order, top.e)
				stack = stack[:len(stack)-1]
				continue
			}
			top.next++
			push(top.e.Arg(top.next - 1))
		}
	}
	return order
}

// Substitute replaces subexpressions, all at once, and simplifies the results.
func Substitute(es []Expr, with map[Expr]Expr) []Expr {
	order := Order(es...)
	became := make(map[Expr]Expr, len(order))
	for _, e := range order {
		if replacement, ok := with[e]; ok {
			became[e] = replacement
			continue
		}
		old := e.handle.Value().args
		args := [3]Expr{became[old[0]], became[old[1]], became[old[2]]}
		if args == old {
			became[e] = e
		} else {
			became[e] = rebuild(e.Op(), args)
		}
	}
	out := make([]Expr, len(es))
	for i, e := range es {
		out[i] = became[e]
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

// Reads reports whether e holds an operation, such as OpColumn.
func Reads(e Expr, op Op) bool {
	return slices.ContainsFunc(Order(e), func(n Expr) bool { return n.Op() == op })
}

// HasJumps reports whether e may be discontinuous in the coordinates. Averaging gradients then
// misses the jumps' share of the smoothed gradient.
func HasJumps(e Expr) bool {
	order := Order(e)
	moves := dependsOnVars(order)
	return slices.ContainsFunc(order, func(n Expr) bool {
		switch n.Op() {
		case OpFloor, OpSign, OpLess, OpLessEqual, OpEqual:
			return moves[n]
		case OpIf:
			return moves[n.Arg(0)]
		case OpAtan2: // its cut lies along x < 0, which the inverse sine, cosine and tangent never cross
			y, x := n.Arg(0), n.Arg(1)
			return moves[y] && x != one && x.Op() != OpSqrt && y.Op() != OpSqrt
		}
		return false
	})
}

func dependsOnVars(order []Expr) map[Expr]bool {
	moves := make(map[Expr]bool, len(order))
	for _, e := range order {
		if e.Op() == OpVar || moves[e.Arg(0)] || moves[e.Arg(1)] || moves[e.Arg(2)] {
			moves[e] = true
		}
	}
	return moves
}
