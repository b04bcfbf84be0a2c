package dataset

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"mlsgd/core/cooperate"
)

func countFunc[T any](items []T, counts func(T) bool) (n int) {
	for _, item := range items {
		cooperate.YieldAfter(1)
		if counts(item) {
			n++
		}
	}
	return n
}

func newReader(text string, separator rune) *csv.Reader {
	if separator == ' ' {
		text = strings.ReplaceAll(text, "\t", " ")
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = separator, -1
	reader.TrimLeadingSpace = separator != '\t' // it would swallow empty cells
	return reader
}

// readRows finds the rows that hold anything.
func (g *grid) readRows() error {
	const longestLine = 1 << 20
	for line := range strings.Lines(g.text) {
		cooperate.YieldAfter(1)
		if len(line) > longestLine {
			return errors.New("a line is longer than 1 MB; expected a table with one row on each line")
		}
	}
	g.rows = make([]row, 0, min(strings.Count(g.text, "\n")+1, MaxRows))
	reader, cells := newReader(g.text, g.separator), 0
	reader.ReuseRecord = true
	g.reserve(len(g.text), min(cap(g.rows)+strings.Count(g.text, string(g.separator)), MaxCells))
	for {
		cooperate.YieldAfter(1)
		if err := g.ctx.Err(); err != nil {
			return err
		}
		rest := g.text[reader.InputOffset():]
		record, err := reader.Read()
		var bad *csv.ParseError
		switch {
		case errors.Is(err, io.EOF):
			g.markComments()
			return nil
		case !errors.As(err, &bad):
		case errors.Is(err, csv.ErrBareQuote) && strings.HasPrefix(strings.TrimSpace(rest), "#"):
			g.rows = append(g.rows, g.newRow(bad.StartLine, []string{"#"})) // a comment need not be CSV
			continue
		default:
			return fmt.Errorf(`line %d: a " is out of place; quote the whole cell, and double each " inside it`,
				bad.StartLine)
		}
		last := -1
		for j := range record {
			record[j] = strings.TrimSpace(record[j])
			if record[j] != "" {
				last = j
			}
		}
		if last < 0 {
			continue
		}
		line, _ := reader.FieldPos(0)
		r := g.newRow(line, record[:last+1])
		g.rows, cells = append(g.rows, r), cells+len(record)
		switch {
		case last >= MaxColumns && g.hasNumber(r):
			return fmt.Errorf("line %d has more than %d columns", line, MaxColumns)
		case len(g.rows) > MaxRows+maxPreamble || cells > MaxCells:
			return errTooLong
		}
	}
}

// markComments marks the rows that start with #, unless all rows of numbers do, as with ranks or colours.
func (g *grid) markComments() {
	hashed := func(r row) bool { return strings.HasPrefix(g.cell(r, 0), "#") && !isMissing(g.cell(r, 0)) }
	if !slices.ContainsFunc(g.rows, func(r row) bool { return g.hasNumber(r) && !hashed(r) }) {
		return
	}
	for i, r := range g.rows {
		cooperate.YieldAfter(1)
		// A lone # before the other names heads a column of row numbers.
		g.rows[i].comment = hashed(r) && (g.cell(r, 0) != "#" || g.separator == ' ' || r.width == 1)
	}
}

// findSeparator tries each on the start of the text. Commas and spaces also occur inside
// numbers and labels, so the others win wherever they split about as many rows into numbers.
func findSeparator(text string) rune {
	const sampleBytes = 32 << 10
	separators := []rune{'\t', ';', '|', ',', ' '}
	rows, purity := make([]int, len(separators)), make([]float64, len(separators))
	for i, separator := range separators {
		reader := newReader(text[:min(len(text), sampleBytes)], separator)
		reader.LazyQuotes = true
		for record, err := reader.Read(); err == nil; record, err = reader.Read() {
			numbers := countFunc(record, func(cell string) bool { return isNumber(strings.TrimSpace(cell)) })
			if numbers >= 2 || numbers == 1 && len(record) >= 2 && separator == ';' {
				rows[i]++
				purity[i] += float64(numbers) / float64(len(record))
			}
		}
	}
	if i := slices.IndexFunc(rows[:3], func(n int) bool { return n > 0 && 2*n >= slices.Max(rows) }); i >= 0 {
		return separators[i]
	}
	if purity[4] > purity[3] && (rows[3] == 0 || purity[4] > 0.9*float64(rows[4])) {
		return ' '
	}
	if rows[3] == 0 && strings.Contains(text, "\t") && !strings.Contains(text, ",") {
		return '\t'
	}
	return ','
}
