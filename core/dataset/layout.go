package dataset

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"mlsgd/core/cooperate"
)

// maxPreamble is how many rows of title and header the limit on rows allows for.
const maxPreamble = 100

var (
	errNoNumbers = errors.New("found no rows of numbers; expected columns separated by commas, semicolons or tabs")
	errTooLong   = fmt.Errorf("the table has more than %d rows or %d cells", MaxRows, MaxCells)
)

// A skip is a line that is left out.
type skip struct {
	line   int
	reason string // completes "line 7 ..."
}

// findNumericColumns keeps the columns that hold a number in at least half of the rows with any.
func (g *grid) findNumericColumns() error {
	var numbers [MaxColumns]int
	var widths [MaxColumns + 1]int
	rows := 0
	for _, r := range g.rows {
		cooperate.YieldAfter(1)
		if r.comment || !g.hasNumber(r) {
			continue
		}
		rows++
		g.widest = max(g.widest, r.width)
		widths[r.width]++ // readRows has refused wider rows with numbers
		for j := range r.width {
			if g.isNumber(r, j) {
				numbers[j]++
			}
		}
	}
	for j, count := range numbers {
		if count > 0 && 2*count >= rows {
			g.numeric = append(g.numeric, j)
		}
	}
	if g.numeric == nil {
		return errNoNumbers
	}
	g.width = max(slices.Index(widths[:], slices.Max(widths[:])), g.numeric[len(g.numeric)-1]+1)
	return nil
}

// numbersIn counts the row's numbers in the numeric columns.
func (g *grid) numbersIn(r row) int {
	return countFunc(g.numeric, func(j int) bool { return g.isNumber(r, j) })
}

// checkWidths refuses rows that have slipped sideways, as when a comma in a number splits it.
func (g *grid) checkWidths() error {
	width := g.width
	if g.header.width > 0 {
		width = g.header.width
	}
	for _, r := range g.rows {
		if r.width > width && !r.comment && slices.Max(g.marksOf(r)[width:]) != 0 && g.numbersIn(r) > 0 {
			return fmt.Errorf("line %d has %d cells where the table has %d; "+
				"name every column, and quote cells that hold a %q", r.line, r.width, width, g.separator)
		}
	}
	return nil
}

// keepDataRows drops comments, rows with no number and summaries. Rows with gaps stay, since the
// gap may be in a column that is not used.
func (g *grid) keepDataRows() error {
	var stray row // a header in the midst of the rows
	kept := g.rows[:0]
	for _, r := range g.rows {
		switch total := g.label(r, totalLabels); {
		case r.comment:
			g.skip(r, "is a comment")
		case g.numbersIn(r) == 0:
			g.skip(r, "has no numbers, only "+quote(g.join(r)))
			if len(kept) > 0 && g.startsAnotherTable(r) {
				stray = r
			}
		case total != "":
			g.skip(r, "is a summary, "+quote(total))
		case stray.width > 0 && g.numbersIn(r) == len(g.numeric):
			return fmt.Errorf("line %d starts a second table, %s; keep one table in a file",
				stray.line, quote(g.join(stray)))
		default:
			kept = append(kept, r)
		}
	}
	g.rows = kept
	g.dropClosingMean()
	if len(g.rows) == 0 {
		return errNoNumbers
	}
	if len(g.rows) > MaxRows {
		return errTooLong
	}
	return nil
}

func (g *grid) skip(r row, reason string) { g.skipped = append(g.skipped, skip{r.line, reason}) }

func (g *grid) startsAnotherTable(r row) bool {
	return r.width == g.width && len(g.numeric) > 1 && g.looksLikeHeader(r) &&
		!slices.Equal(g.cells(r), g.cells(g.header))
}

var (
	totalLabels = []string{"total", "totals", "subtotal", "grand total", "sum", "summe", "gesamt"}
	meanLabels  = []string{"mean", "average"}
)

// label returns the row's cell that is one of the words, if any is.
func (g *grid) label(r row, words []string) string {
	cooperate.YieldAfter(1)
	for j := range r.width {
		cell := g.cell(r, j)
		if !g.isNumber(r, j) && isOneOf(strings.TrimSuffix(cell, ":"), words) {
			return cell
		}
	}
	return ""
}

// dropClosingMean drops a last row labelled as a mean. If other rows have such a label too, it is a category.
func (g *grid) dropClosingMean() {
	first := slices.IndexFunc(g.rows, func(r row) bool { return g.label(r, meanLabels) != "" })
	if first > 0 && first == len(g.rows)-1 {
		g.skip(g.rows[first], "is a summary, "+quote(g.label(g.rows[first], meanLabels)))
		g.rows = g.rows[:first]
	}
}

// endsWithSums reports whether the last row's numbers are the sums of those above them, as far as
// rounding lets one tell. In a short table that could be chance.
func endsWithSums(columns [][]float64) bool {
	const fewestRows = 5
	matches := 0
	for _, column := range columns {
		if len(column) < fewestRows || math.IsNaN(column[len(column)-1]) {
			continue
		}
		last, sum, tolerance := column[len(column)-1], 0.0, 0.0
		for _, v := range column[:len(column)-1] {
			if math.IsNaN(v) {
				continue
			}
			sum += v
			if v != math.Trunc(v) {
				tolerance = 1e-3
			}
		}
		if math.Abs(sum-last) > tolerance*math.Abs(last) {
			return false
		}
		if last != 0 {
			matches++
		}
	}
	return matches >= 2
}
