package formula

import "math"

// The arithmetic constructors simplify as they build. A constant factor always moves to the
// front of its product, where it can meet the next one.

// maxExpandedPower is the largest whole exponent that becomes repeated multiplication.
const maxExpandedPower = 1024

var zero, one, two, half = Const(0), Const(1), Const(2), Const(0.5)

func constants(a, b Expr) (x, y float64, both bool) {
	x, aIs := a.Constant()
	y, bIs := b.Constant()
	return x, y, aIs && bIs
}

// factor splits e into a constant and the rest.
func factor(e Expr) (float64, Expr) {
	if c, ok := e.Constant(); ok {
		return c, one
	}
	if e.Op() == OpMul {
		if c, ok := e.Arg(0).Constant(); ok {
			return c, e.Arg(1)
		}
	}
	return 1, e
}

// Add is a + b.
func Add(a, b Expr) Expr {
	if x, y, both := constants(a, b); both {
		return Const(x + y)
	}
	ca, restA := factor(a)
	cb, restB := factor(b)
	switch {
	case a.is(0):
		return b
	case b.is(0):
		return a
	case a == b:
		return Mul(two, a)
	case cb == -1:
		return Sub(a, restB)
	case ca == -1:
		return Sub(b, restA)
	}
	return apply(OpAdd, a, b)
}

// Sub is a − b.
func Sub(a, b Expr) Expr {
	if x, y, both := constants(a, b); both {
		return Const(x - y)
	}
	switch {
	case b.is(0):
		return a
	case a.is(0):
		return Neg(b)
	}
	return apply(OpSub, a, b)
}

// Neg is −a.
func Neg(a Expr) Expr { return Mul(Const(-1), a) }

// Mul is a · b.
func Mul(a, b Expr) Expr {
	if x, y, both := constants(a, b); both {
		return Const(x * y)
	}
	if a.is(0) || b.is(0) {
		return zero
	}
	ca, restA := factor(a)
	cb, restB := factor(b)
	c := ca * cb
	if c == 0 || math.IsInf(c, 0) {
		return apply(OpMul, a, b) // joining the factors would overflow
	}
	var rest Expr
	switch one {
	case restA:
		rest = restB
	case restB:
		rest = restA
	default:
		rest = apply(OpMul, restA, restB)
	}
	if c == 1 {
		return rest
	}
	return apply(OpMul, Const(c), rest)
}

// Div is a / b.
func Div(a, b Expr) Expr {
	if x, y, both := constants(a, b); both {
		return Const(x / y)
	}
	if c, ok := b.Constant(); ok {
		// Only a power of two has an exact reciprocal.
		if fraction, _ := math.Frexp(c); math.Abs(fraction) == 0.5 {
			return Mul(Const(1/c), a)
		}
	}
	return apply(OpDiv, a, b)
}

// Pow is a to the power b.
func Pow(a, b Expr) Expr {
	if n, ok := b.Constant(); ok {
		switch {
		case n == 0.5:
			return Sqrt(a)
		case n == math.Trunc(n) && math.Abs(n) <= maxExpandedPower:
			return wholePower(a, int(n))
		}
	}
	if a.is(math.E) {
		return Exp(b)
	}
	return apply(OpPow, a, b)
}

func wholePower(a Expr, n int) Expr {
	switch {
	case n < 0:
		return Div(one, wholePower(a, -n))
	case n == 0:
		return one
	case n%2 == 1:
		return Mul(wholePower(a, n-1), a)
	}
	root := wholePower(a, n/2)
	return Mul(root, root)
}

// Sum adds the terms from left to right.
func Sum(terms ...Expr) Expr {
	total := zero
	for _, term := range terms {
		total = Add(total, term)
	}
	return total
}
