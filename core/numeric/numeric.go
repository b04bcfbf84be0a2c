// Package numeric holds the small functions of numbers that every layer needs and the standard library lacks.
package numeric

import (
	"math"
	"strconv"
	"strings"
)

// Finite reports whether x is neither infinite nor NaN.
func Finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// DivideUp is a/b rounded up, for a ≥ 0 and b > 0.
func DivideUp(a, b int) int { return (a + b - 1) / b }

// Thousands puts commas between the thousands of a decimal number: -1234.5678 becomes -1,234.5678.
func Thousands(decimal string) string {
	point := strings.IndexByte(decimal+".", '.')
	for i := point - 3; i > 0 && decimal[i-1] != '-'; i -= 3 {
		decimal = decimal[:i] + "," + decimal[i:]
	}
	return decimal
}

// Plural writes a count of things: 1 step, 2,000 steps.
func Plural(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return Thousands(strconv.Itoa(n)) + " " + thing
}

// FiniteOrNil lets JSON, which has no NaN or infinity, say null.
func FiniteOrNil(x float64) *float64 {
	if !Finite(x) {
		return nil
	}
	return &x
}
