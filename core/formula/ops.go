package formula

import "math"

// exactly applies an operation that every platform rounds alike, so a constant may be folded.
func exactly(op Op, fold func(float64) float64, a Expr) Expr {
	if c, ok := a.Constant(); ok {
		return Const(fold(c))
	}
	return apply(op, a)
}

// Abs is |a|.
func Abs(a Expr) Expr { return exactly(OpAbs, math.Abs, a) }

// Sqrt is the square root of a.
func Sqrt(a Expr) Expr { return exactly(OpSqrt, math.Sqrt, a) }

// Floor is the largest whole number not above a.
func Floor(a Expr) Expr { return exactly(OpFloor, math.Floor, a) }

// Ceil is the smallest whole number not below a.
func Ceil(a Expr) Expr { return Neg(Floor(Neg(a))) }

// Round is the nearest whole number; halves go up.
func Round(a Expr) Expr { return Floor(Add(a, half)) }

// Mod is the remainder of a / b, with the sign of b.
func Mod(a, b Expr) Expr { return Sub(a, Mul(b, Floor(Div(a, b)))) }

// Sign is −1, 0 or 1.
func Sign(a Expr) Expr { return apply(OpSign, a) }

// Min is the smaller of a and b.
func Min(a, b Expr) Expr { return apply(OpMin, a, b) }

// Max is the larger of a and b.
func Max(a, b Expr) Expr { return apply(OpMax, a, b) }

// Cbrt is the real cube root of a.
func Cbrt(a Expr) Expr { return apply(OpCbrt, a) }

// Exp is e to the power a.
func Exp(a Expr) Expr { return apply(OpExp, a) }

// Log is the natural logarithm of a.
func Log(a Expr) Expr { return apply(OpLog, a) }

// Sin is the sine of a radians.
func Sin(a Expr) Expr { return wave(OpSin, OpSinTurns, a) }

// Cos is the cosine of a radians.
func Cos(a Expr) Expr { return wave(OpCos, OpCosTurns, a) }

// wave measures the angle in turns when its factor is a simple multiple of π, as in cos(2πx).
func wave(inRadians, inTurns Op, angle Expr) Expr {
	const parts = 120 // of a turn: halves, thirds, quarters, fifths and so on
	c, rest := factor(angle)
	turns := math.Round(c/(2*math.Pi)*parts) / parts
	if turns != 0 && math.Abs(turns) <= 1000 && math.Abs(turns*(2*math.Pi)/c-1) < 1e-15 {
		return apply(inTurns, Mul(Const(turns), rest))
	}
	return apply(inRadians, angle)
}

// Tan is the tangent of a.
func Tan(a Expr) Expr { return Div(Sin(a), Cos(a)) }

// Atan2 is the angle of the point (x, y).
func Atan2(y, x Expr) Expr { return apply(OpAtan2, y, x) }

// Atan is the inverse tangent of a.
func Atan(a Expr) Expr { return Atan2(a, one) }

// Asin is the inverse sine of a.
func Asin(a Expr) Expr { return Atan2(a, otherLeg(a)) }

// Acos is the inverse cosine of a.
func Acos(a Expr) Expr { return Atan2(otherLeg(a), a) }

// otherLeg is √(1 − a²), in the form that stays accurate near ±1.
func otherLeg(a Expr) Expr { return Sqrt(Mul(Sub(one, a), Add(one, a))) }

// Sinh is the hyperbolic sine of a.
func Sinh(a Expr) Expr { return apply(OpSinh, a) }

// Cosh is the hyperbolic cosine of a.
func Cosh(a Expr) Expr { return Mul(half, Add(Exp(a), Exp(Neg(a)))) }

// Tanh is the hyperbolic tangent of a.
func Tanh(a Expr) Expr { return apply(OpTanh, a) }

// Less is 1 where a < b and 0 elsewhere.
func Less(a, b Expr) Expr { return apply(OpLess, a, b) }

// LessEqual is 1 where a ≤ b and 0 elsewhere.
func LessEqual(a, b Expr) Expr { return apply(OpLessEqual, a, b) }

// Equal is 1 where a = b and 0 elsewhere.
func Equal(a, b Expr) Expr { return apply(OpEqual, a, b) }

// If is a where cond is not 0, and b where it is. The branch not taken may be undefined.
func If(cond, a, b Expr) Expr {
	c, known := cond.Constant()
	switch {
	case a == b, known && c != 0:
		return a
	case known:
		return b
	}
	return apply(OpIf, cond, a, b)
}
