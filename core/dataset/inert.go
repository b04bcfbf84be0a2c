package dataset

import (
	"strconv"
	"strings"
)

// Inert makes a cell of the user's text that a spreadsheet will not run as a formula.
func Inert(text string) string {
	if _, err := strconv.ParseFloat(text, 64); err != nil && strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}
