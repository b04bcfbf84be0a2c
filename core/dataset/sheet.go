package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"mlsgd/core/cooperate"
	"mlsgd/core/numeric"
)

// listedSkips is how many skipped rows a note names.
const listedSkips = 3

// Sheet is every column of a file, gaps and all. Table picks from it what is to be fitted.
type Sheet struct {
	columns []column
	lines   []int // of each row, in the file
	skipped []skip
	notes   []string
}

// ChoiceError says that the target or the features that were asked for cannot be had.
type ChoiceError struct {
	Key    string // "target" or "features"
	Reason string // completes a sentence that begins with Key
}

func (e *ChoiceError) Error() string { return e.Key + " " + e.Reason }

// Targets names the columns that can be predicted: those of numbers and those of labels.
func (s *Sheet) Targets() []string { return s.names(hasValues) }

// Features names the columns that can predict: those of numbers.
func (s *Sheet) Features() []string { return s.names((*column).isNumbers) }

// Numeric names the columns that have a number in most rows, identifiers among them,
// but for an unnamed first one that counts the rows.
func (s *Sheet) Numeric() []string {
	isNumeric := func(c *column) bool { return c.isNumbers() && (c.leftOut == "" || c.isIndex) }
	names, first := s.names(isNumeric), &s.columns[0]
	isFraction := func(v float64) bool { return v != math.Trunc(v) }
	if len(names) > 2 && names[0] == "column 1" && slices.IsSorted(first.values) &&
		!slices.ContainsFunc(first.values, isFraction) {
		return names[1:]
	}
	return names
}

func hasValues(c *column) bool { return c.values != nil }

func (s *Sheet) names(keep func(*column) bool) (names []string) {
	for j := range s.columns {
		if keep(&s.columns[j]) {
			names = append(names, s.columns[j].name)
		}
	}
	return names
}

// find returns the column of that name, or else the one whose name differs only in case, or nil.
func (s *Sheet) find(name string) *column {
	j := slices.IndexFunc(s.columns, func(c column) bool { return c.name == name })
	if j < 0 {
		j = slices.IndexFunc(s.columns, func(c column) bool { return strings.EqualFold(c.name, name) })
	}
	if j < 0 {
		return nil
	}
	return &s.columns[j]
}

// Table returns the features in the file's order and then the target, in the rows that have them all.
// An empty target or nil features stand for the default. The table's Notes report all that was left out.
func (s *Sheet) Table(target string, features []string) (*Table, error) {
	predicted, err := s.target(target)
	if err != nil {
		return nil, err
	}
	asked := map[*column]bool{}
	for _, name := range features {
		c := s.find(name)
		if c == nil || c != predicted && !c.isNumbers() {
			return nil, &ChoiceError{"features",
				fmt.Sprintf("takes columns of numbers (%s), not %s", strings.Join(s.Features(), ", "), quote(name))}
		}
		asked[c] = true
	}
	t := &Table{Labels: predicted.labels, Notes: slices.Clone(s.notes)}
	var chosen []*column
	for j := range s.columns {
		switch c := &s.columns[j]; {
		case c == predicted:
		case asked[c], features == nil && c.leftOut == "":
			chosen = append(chosen, c)
		case features == nil:
			t.Notes = append(t.Notes, fmt.Sprintf("Skipped %s: %s.", c.described, c.leftOut))
		}
	}
	if features != nil && chosen == nil {
		return nil, &ChoiceError{"features", "needs a column other than the target, " + quote(predicted.name)}
	}
	if target == "" && predicted != &s.columns[len(s.columns)-1] {
		t.Notes = append(t.Notes, fmt.Sprintf("The target is %s.", quote(predicted.name)))
	}
	return t, s.fill(t, append(chosen, predicted))
}

// target finds the column to predict. By default it is the last that holds numbers or two labels.
func (s *Sheet) target(name string) (*column, error) {
	if name != "" {
		c := s.find(name)
		if c == nil || !hasValues(c) {
			return nil, &ChoiceError{"target",
				fmt.Sprintf("takes a column of numbers or labels (%s), not %s",
					strings.Join(s.Targets(), ", "), quote(name))}
		}
		return c, nil
	}
	for j := len(s.columns) - 1; j >= 0; j-- {
		switch c := &s.columns[j]; {
		case strings.ContainsRune(c.unread, utf8.RuneError):
			return nil, fmt.Errorf("%s would be the target, but cannot be read; %s", c.described, saveAsUTF8)
		case c.unread != "":
			return nil, fmt.Errorf("%s would be the target, but %s in it is not a number; "+
				"leave only numbers in its cells, or remove it, or name another target", c.described, quote(c.unread))
		case c.isNumbers() && !c.isIndex && !c.isAside, len(c.labels) == 2 && j == len(s.columns)-1:
			return c, nil
		}
	}
	return nil, errNoNumbers
}

// fill copies the rows that have no gap in the chosen columns.
func (s *Sheet) fill(t *Table, chosen []*column) error {
	skipped := slices.Clone(s.skipped)
	complete := make([]int, 0, len(s.lines))
	for i, line := range s.lines {
		cooperate.YieldAfter(1)
		gap := slices.IndexFunc(chosen, func(c *column) bool { return math.IsNaN(c.values[i]) })
		switch {
		case gap < 0:
			complete = append(complete, i)
		case i-len(complete) < listedSkips:
			held := "nothing"
			if cell := chosen[gap].gaps[i]; cell != "" {
				held = quote(cell)
			}
			skipped = append(skipped, skip{line, fmt.Sprintf("has %s in %s", held, chosen[gap].described)})
		}
	}
	if len(complete) == 0 {
		return errors.New("no row has a value in every column that is used")
	}
	for _, c := range chosen {
		cooperate.Yield()
		values := make([]float64, len(complete))
		for k, i := range complete {
			values[k] = c.values[i]
		}
		t.Names, t.Columns = append(t.Names, c.name), append(t.Columns, values)
		if c.percent {
			t.Notes = append(t.Notes, fmt.Sprintf("Read the percentages in %s as fractions: 50%% is 0.5.", c.described))
		}
	}
	if count := len(s.skipped) + len(s.lines) - len(complete); count > 0 {
		t.Notes = append(t.Notes, skipNote(skipped, count))
	}
	return nil
}

// skipNote names the first few of count skipped rows.
func skipNote(skipped []skip, count int) string {
	slices.SortFunc(skipped, func(a, b skip) int { return cmp.Compare(a.line, b.line) })
	var reasons []string
	for _, s := range skipped[:min(count, listedSkips)] {
		reasons = append(reasons, fmt.Sprintf("line %d %s", s.line, s.reason))
	}
	if count > listedSkips {
		reasons = append(reasons, fmt.Sprintf("and %d more", count-listedSkips))
	}
	return fmt.Sprintf("Skipped %s: %s.", numeric.Plural(count, "row"), strings.Join(reasons, "; "))
}
