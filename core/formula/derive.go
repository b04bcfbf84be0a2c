package formula

import (
	"math"
	"slices"
)

// Gradient gives ∂f/∂x₀ … ∂f/∂x_{dim−1}. It works in reverse mode, so the whole gradient costs
// a small multiple of f in any dimension. At a kink or cusp it gives 0 or one side's slope.
func Gradient(f Expr, dim int) []Expr {
	l := List(f)
	adjoint := make([]Expr, len(l.Nodes))
	adjoint[l.Roots[0]] = one
	// Under an If, a branch not taken may be undefined, and 0 · NaN must count as 0.
	gated := make([]bool, len(l.Nodes))
	gradient := slices.Repeat([]Expr{zero}, dim)
	for at, e := range slices.Backward(l.Nodes) {
		outer := adjoint[at]
		if e.Op() == OpVar && e.Index() < dim {
			gradient[e.Index()] = outer
		}
		for i, arg := range l.Operands(at) {
			if !Reads(l.Nodes[arg], OpVar) {
				continue
			}
			share := chain(e, i, outer)
			if gated[at] && e.Op() != OpAdd && e.Op() != OpSub {
				share = If(outer, share, zero)
			}
			if adjoint[arg] != (Expr{}) {
				share = Add(adjoint[arg], share)
			}
			adjoint[arg] = share
			gated[arg] = gated[arg] || gated[at] || e.Op() == OpIf
		}
	}
	return gradient
}

// chain is outer times the derivative of e by its operand i.
func chain(e Expr, i int, outer Expr) Expr {
	a, b := e.Arg(0), e.Arg(1)
	switch e.Op() {
	case OpAdd:
		return outer
	case OpSub:
		return Mul(outer, Const(float64(1-2*i)))
	case OpMul:
		return Mul(outer, e.Arg(1-i))
	case OpDiv:
		if i == 0 {
			return Div(outer, b)
		}
		return Neg(Div(Mul(outer, e), b))
	case OpPow:
		if i == 0 {
			return Mul(outer, unlessZero(a, Mul(b, Pow(a, Sub(b, one)))))
		}
		return Mul(outer, unlessZero(e, Mul(e, Log(a))))
	case OpMin:
		return branch(LessEqual(a, b), i, outer)
	case OpMax:
		return branch(LessEqual(b, a), i, outer)
	case OpIf:
		if i == 0 {
			return zero
		}
		return branch(a, i-1, outer)
	case OpAtan2:
		slope := [2]Expr{b, Neg(a)}[i]
		return Div(Mul(outer, slope), Add(Mul(a, a), Mul(b, b)))
	}
	return Mul(outer, slopeOf(e))
}

// slopeOf differentiates a function of one operand.
func slopeOf(e Expr) Expr {
	a := e.Arg(0)
	switch e.Op() {
	case OpAbs:
		return Sign(a)
	case OpSqrt:
		return unlessZero(e, Div(half, e))
	case OpCbrt:
		return unlessZero(e, Div(Const(1.0/3), Mul(e, e)))
	case OpExp:
		return e
	case OpLog: // 1/a alone would let a particle walk on where f is undefined
		return If(Less(a, zero), Const(math.NaN()), Div(one, a))
	case OpSin:
		return apply(OpCos, a)
	case OpCos:
		return Neg(apply(OpSin, a))
	case OpSinTurns:
		return Mul(Const(2*math.Pi), apply(OpCosTurns, a))
	case OpCosTurns:
		return Mul(Const(-2*math.Pi), apply(OpSinTurns, a))
	case OpSinh:
		return Cosh(a)
	case OpTanh:
		return Sub(one, Mul(e, e))
	}
	return zero // steps and comparisons are flat
}

func unlessZero(a, slope Expr) Expr { return If(a, slope, zero) }

func branch(first Expr, i int, outer Expr) Expr {
	if i == 0 {
		return If(first, outer, zero)
	}
	return If(first, zero, outer)
}
