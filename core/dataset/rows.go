package dataset

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// A row is one record, with its cells trimmed and the empty ones at its end removed.
type row struct {
	line  int
	cells []string
}

func (r row) cell(j int) string {
	if j >= len(r.cells) {
		return ""
	}
	return r.cells[j]
}

func countFunc[T any](items []T, counts func(T) bool) (n int) {
	for _, item := range items {
		if counts(item) {
			n++
		}
	}
	return n
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = separator, -1
	reader.TrimLeadingSpace = separator != '\t' // it would swallow empty cells
	return reader
}

// readRows gives the rows that hold anything.
func readRows(text string, separator rune) (rows []row, err error) {
	const longestLine = 1 << 20
	for line := range strings.Lines(text) {
		if len(line) > longestLine {
			return nil, errors.New("a line is longer than 1 MB; expected a table with one row on each line")
		}
	}
	reader, cells := newReader(text, separator), 0
	for {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if bad := new(csv.ParseError); errors.As(err, &bad) {
			return nil, fmt.Errorf(`line %d: a " is out of place; quote the whole cell, and double each " inside it`, bad.StartLine)
		}
		last := -1
		for j := range record {
			if record[j] = strings.TrimSpace(record[j]); record[j] != "" {
				last = j
			}
		}
		if last < 0 {
			continue
		}
		line, _ := reader.FieldPos(0)
		rows, cells = append(rows, row{line, record[:last+1]}), cells+len(record)
		switch {
		case last >= MaxColumns && countFunc(record, isNumber) > 0:
			return nil, fmt.Errorf("line %d has more than %d columns", line, MaxColumns)
		case len(rows) > MaxRows+maxPreamble || cells > MaxCells:
			return nil, errTooLong
		}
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
	return ','
}
