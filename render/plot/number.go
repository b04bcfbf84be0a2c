package plot

import (
	"math"
	"strconv"
	"strings"

	"mlsgd/core/numeric"
)

// Number writes v to at most the given significant digits, as in print:
// −0.25, 1,200, 3.1×10⁻⁷.
func Number(v float64, digits int) string {
	size := math.Abs(v)
	switch {
	case math.IsNaN(v):
		return "undefined"
	case math.IsInf(v, 1):
		return "∞"
	case math.IsInf(v, -1):
		return "−∞"
	case v == 0:
		return "0"
	case size >= 1e6 || size < 1e-4:
		return scientific(v, digits)
	}
	decimals := max(digits-1-int(math.Floor(math.Log10(size))), 0)
	return typeset(trimZeros(strconv.FormatFloat(v, 'f', decimals, 64)))
}

// Count writes a whole number with its thousands apart: 20,000.
func Count(n int) string { return typeset(strconv.Itoa(n)) }

// Percent writes a share as a percentage. Only none is 0% and only all is 100%.
func Percent(share float64) string {
	switch percent := 100 * share; {
	case percent > 0 && percent < 0.1:
		return "<0.1%"
	case percent > 99.9 && percent < 100:
		return ">99.9%"
	case percent > 0 && percent < 1, percent > 99 && percent < 100:
		return strconv.FormatFloat(percent, 'f', 1, 64) + "%"
	default:
		return strconv.FormatFloat(percent, 'f', 0, 64) + "%"
	}
}

var (
	raised = strings.NewReplacer("-", "⁻", "0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴",
		"5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")
	lowered = strings.NewReplacer("0", "₀", "1", "₁", "2", "₂", "3", "₃", "4", "₄",
		"5", "₅", "6", "₆", "7", "₇", "8", "₈", "9", "₉")
)

// Variable sets a coordinate's name as in print: x12 becomes x₁₂. Words after it stay as they are.
func Variable(name string) string {
	word, _, _ := strings.Cut(name, " ")
	if letter := strings.TrimRight(word, "0123456789"); len([]rune(letter)) == 1 {
		return lowered.Replace(word) + name[len(word):]
	}
	return name
}

func scientific(v float64, digits int) string {
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(v, 'e', max(digits-1, 0), 64), "e")
	power := "10" + raised.Replace(strings.Replace(strings.TrimLeft(exponent, "+0"), "-0", "-", 1))
	switch mantissa = typeset(trimZeros(mantissa)); {
	case exponent == "+00":
		return mantissa
	case mantissa == "1":
		return power
	case mantissa == "−1":
		return "−" + power
	}
	return mantissa + "×" + power
}

func trimZeros(number string) string {
	if !strings.Contains(number, ".") {
		return number
	}
	return strings.TrimSuffix(strings.TrimRight(number, "0"), ".")
}

// typeset gives a decimal number a true minus sign and thousands separators.
func typeset(number string) string {
	return strings.Replace(numeric.Thousands(number), "-", "−", 1)
}

// RoundTo rounds to the power of ten that is at most grain.
func RoundTo(x, grain float64) float64 {
	digits := int(math.Floor(math.Log10(math.Abs(x))) - math.Floor(math.Log10(grain)))
	if x == 0 || !numeric.Finite(x) || !(grain > 0) {
		return x
	}
	if digits < 0 {
		return 0
	}
	rounded, err := strconv.ParseFloat(strconv.FormatFloat(x, 'e', min(digits, 16), 64), 64)
	if err != nil {
		return x
	}
	return rounded
}
