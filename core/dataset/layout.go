package dataset

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// maxPreamble is how many rows of title and header the limit on rows allows for.
const maxPreamble = 100

var (
	errNoNumbers = errors.New("found no rows of numbers; expected columns separated by commas, semicolons or tabs")
	errTooLong   = fmt.Errorf("the table has more than %d rows or %d cells", MaxRows, MaxCells)
)

// findNumericColumns keeps the columns that hold a number in at least half of the rows with any.
func (s *sheet) findNumericColumns() error {
	var numbers [MaxColumns]int
	var widths [MaxColumns + 1]int
	rows := 0
	for _, r := range s.rows {
		hasNumber := false
		for j, cell := range r.cells {
			if isNumber(cell) {
				numbers[j]++
				hasNumber = true
			}
		}
		if hasNumber {
			rows++
			widths[len(r.cells)]++ // readRows has refused wider rows with numbers
		}
	}
	for j, count := range numbers {
		if count > 0 && 2*count >= rows {
			s.numeric = append(s.numeric, j)
		}
	}
	if s.numeric == nil {
		return errNoNumbers
	}
	s.width = max(slices.Index(widths[:], slices.Max(widths[:])), s.numeric[len(s.numeric)-1]+1)
	return nil
}

// count is the number of the row's cells in numeric columns that pass the test.
func (s *sheet) count(r row, test func(string) bool) int {
	return countFunc(s.numeric, func(j int) bool { return test(r.cell(j)) })
}

func isText(cell string) bool { return !isMissing(cell) && !isNumber(cell) }

// findHeader takes the header, and any title above it, off the top of the rows.
func (s *sheet) findHeader() error {
	first := slices.IndexFunc(s.rows, func(r row) bool { return s.count(r, isNumber) == len(s.numeric) })
	if first < 0 {
		return errors.New("no row has a number in every column")
	}
	// A line such as "2023,2024" above the header is a title, not the first row.
	if next := slices.IndexFunc(s.rows, s.looksLikeHeader); next > first && next <= first+2 && 4*next < len(s.rows) {
		first = next + 1
	}
	header := -1
	for i, r := range s.rows[:first] {
		if len(r.cells) >= min(2, s.width) && s.count(r, isText) > 0 && (header < 0 || s.replaces(r, s.rows[header])) {
			header = i
		}
	}
	if header < 0 && s.startsWithNumberedHeader() {
		header = 0
	}
	if header >= 0 {
		s.header = s.aligned(s.rows[header])
		if s.count(s.header, isNumber) > 0 {
			s.note("Took line %d as the header, though it holds numbers.", s.header.line)
		}
		if header > 0 {
			s.note("Skipped %s above the header, from %s.", plural(header, "line"), quote(s.rows[0].join()))
		}
		s.rows = s.rows[header+1:]
	}
	return nil
}

// startsWithNumberedHeader knows columns named 0, 1, 2, as pandas names them, or by consecutive years.
func (s *sheet) startsWithNumberedHeader() bool {
	countsUp := func(r row) (start int, counts bool) {
		names := slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return !isNumber(cell) })
		for i, name := range names {
			n, err := strconv.Atoi(name)
			if i == 0 {
				start = n
			}
			if err != nil || n != start+i {
				return 0, false
			}
		}
		return start, len(names) >= 2 && len(r.cells) >= 3
	}
	start, counts := countsUp(s.rows[0])
	if !counts || len(s.rows) < 2 {
		return false
	}
	_, nextCounts := countsUp(s.rows[1])
	isIndexed := s.rows[0].cell(0) == "" && s.rows[1].cell(0) != ""
	isWide := s.count(s.rows[0], isNumber) >= 3
	return !nextCounts && (start == 0 && (isIndexed || isWide && strings.Contains(s.rows[1].join(), ".")) || start >= 1900 && start <= 2100)
}

func (s *sheet) looksLikeHeader(r row) bool { return s.count(r, isText) == len(s.numeric) }

// replaces reports whether a later row is a better header: no worse filled, and no row of units or rules.
func (s *sheet) replaces(later, earlier row) bool {
	isName := func(cell string) bool { return isText(cell) && !strings.ContainsAny(cell[:1], "([-=:") }
	return s.count(later, isName) >= max(1, s.count(earlier, isName))
}

// aligned undoes the ways in which NumPy and R set a header off from its columns.
func (s *sheet) aligned(header row) row {
	if header.cells[0] == "#" && len(header.cells) > s.width {
		header.cells = header.cells[1:]
	}
	header.cells[0] = strings.TrimPrefix(header.cells[0], "# ")
	if len(header.cells) == s.width-1 && s.separator != ',' {
		header.cells = slices.Insert(header.cells, 0, "")
	}
	return header
}

func (r row) join() string { return strings.Join(r.cells, " ") }

// checkWidths refuses rows that have slipped sideways, as when a comma in a number splits it.
func (s *sheet) checkWidths() error {
	width := s.width
	if s.header.cells != nil {
		width = len(s.header.cells)
	}
	for _, r := range s.rows {
		if len(r.cells) > width && slices.ContainsFunc(r.cells[width:], isNumber) && s.count(r, isNumber) > 0 {
			return fmt.Errorf("line %d has %d cells where the table has %d; name every column, and quote cells that hold a %q",
				r.line, len(r.cells), width, s.separator)
		}
	}
	for j := range min(max(width, s.width), MaxColumns) {
		i := slices.IndexFunc(s.rows, func(r row) bool { return !isMissing(r.cell(j)) })
		switch {
		case slices.Contains(s.numeric, j), i < 0 && s.header.cell(j) == "":
		case i >= 0 && isText(s.rows[i].cell(j)):
			s.note("Skipped %s: it holds text, such as %s.", s.describe(j), quote(s.rows[i].cell(j)))
		default:
			s.note("Skipped %s: most rows have no number in it.", s.describe(j))
		}
	}
	return nil
}

var summaryLabels = []string{"total", "totals", "subtotal", "grand total", "sum", "mean", "average", "summe", "gesamt"}

func isSummaryLabel(cell string) bool {
	cell = strings.TrimSuffix(cell, ":")
	return slices.ContainsFunc(summaryLabels, func(label string) bool { return strings.EqualFold(cell, label) })
}

// dropIncompleteRows keeps the rows with a number in every numeric column, but no row of totals.
func (s *sheet) dropIncompleteRows() error {
	const listed = 3
	var reasons []string
	var stray row // a header in the midst of the rows
	kept, skipped := s.rows[:0], 0
	for _, r := range s.rows {
		gap := slices.IndexFunc(s.numeric, func(j int) bool { return !isNumber(r.cell(j)) })
		label := -1
		if len(r.cells) > len(s.numeric) {
			label = slices.IndexFunc(r.cells, isSummaryLabel)
		}
		switch {
		case gap < 0 && label < 0 && stray.cells != nil:
			return fmt.Errorf("line %d starts a second table, %s; keep one table in a file", stray.line, quote(stray.join()))
		case gap < 0 && label < 0:
			kept = append(kept, r)
			continue
		case len(reasons) == listed:
		case label >= 0:
			reasons = append(reasons, fmt.Sprintf("line %d is a summary, %s", r.line, quote(r.cells[label])))
		case r.cell(s.numeric[gap]) == "":
			reasons = append(reasons, fmt.Sprintf("line %d has nothing in %s", r.line, s.describe(s.numeric[gap])))
		default:
			reasons = append(reasons, fmt.Sprintf("line %d has %s in %s", r.line, quote(r.cell(s.numeric[gap])), s.describe(s.numeric[gap])))
		}
		skipped++
		if len(kept) > 0 && len(r.cells) == s.width && s.width > 1 && s.looksLikeHeader(r) && !slices.Equal(r.cells, s.header.cells) {
			stray = r
		}
	}
	if s.rows = kept; len(kept) == 0 {
		return errNoNumbers
	}
	if len(kept) > MaxRows {
		return errTooLong
	}
	if skipped > listed {
		reasons = append(reasons, fmt.Sprintf("and %d more", skipped-listed))
	}
	if skipped > 0 {
		s.note("Skipped %s: %s.", plural(skipped, "row"), strings.Join(reasons, "; "))
	}
	return nil
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
