package dataset

import (
	"math"
	"strconv"
	"strings"
)

// Cell writes a number so that it reads back to the same bits, or nothing if it is not finite.
func Cell(x float64) string {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return ""
	}
	return strconv.FormatFloat(x, 'g', -1, 64)
}

// Inert makes a cell of the user's text that a spreadsheet will not run as a formula.
func Inert(text string) string {
	if _, err := strconv.ParseFloat(text, 64); err != nil && strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}
