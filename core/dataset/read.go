package dataset

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode turns a file's bytes into valid UTF-8, following its byte-order mark if it has one.
func Decode(raw string) string {
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), raw)
	if err != nil {
		return ""
	}
	return text
}

// Read parses CSV text as spreadsheets save it. The table's Notes report all that was left out;
// where the text can be read in two ways, the error says why.
func Read(text string) (*Table, error) {
	if len(text) > MaxBytes {
		return nil, fmt.Errorf("the file is larger than %d MB", MaxBytes>>20)
	}
	text = Decode(text)
	if strings.ContainsRune(text, 0) {
		return nil, errors.New("this is not a text file; save the sheet as CSV")
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	s := sheet{separator: findSeparator(text)}
	if strings.ContainsRune(text, utf8.RuneError) {
		s.note("Some characters could not be read; save the sheet as CSV UTF-8.")
	}
	var err error
	if s.rows, err = readRows(text, s.separator); err != nil {
		return nil, err
	}
	for _, step := range []func() error{s.findNumericColumns, s.findHeader, s.checkWidths, s.dropIncompleteRows} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return s.table()
}

// A sheet is the cells of a file on their way to a Table.
type sheet struct {
	separator rune
	rows      []row
	header    row
	width     int   // of most rows
	numeric   []int // the columns that hold numbers
	notes     []string
}

func (s *sheet) note(format string, args ...any) {
	s.notes = append(s.notes, fmt.Sprintf(format, args...))
}

func (s *sheet) table() (*Table, error) {
	columns, err := s.columns()
	if err != nil {
		return nil, err
	}
	t := &Table{}
	for k, column := range columns {
		if s.numeric[k] == 0 && s.header.cells != nil && s.header.cell(0) == "" && len(s.numeric) > 2 && countsRows(column) {
			s.note("Skipped column 1: it has no name and only numbers the rows.")
			continue
		}
		t.Names, t.Columns = append(t.Names, s.uniqueName(k, t.Names)), append(t.Columns, column)
	}
	t.Notes = s.notes
	return t, nil
}

// countsRows knows the index that pandas and R write.
func countsRows(column []float64) bool {
	return slices.IsSorted(column) && !slices.ContainsFunc(column, func(v float64) bool { return v != float64(int64(v)) })
}

// uniqueName names the k-th numeric column. With no header they are x1, x2, ... and y.
func (s *sheet) uniqueName(k int, taken []string) string {
	name := strings.Join(strings.Fields(s.header.cell(s.numeric[k])), " ")
	switch {
	case name != "":
	case s.header.cells != nil:
		name = fmt.Sprintf("column %d", s.numeric[k]+1)
	case k == len(s.numeric)-1:
		name = "y"
	case len(s.numeric) == 2:
		name = "x"
	default:
		name = fmt.Sprintf("x%d", k+1)
	}
	unique := name
	for copies := 2; slices.Contains(taken, unique); copies++ {
		unique = fmt.Sprintf("%s (%d)", name, copies)
	}
	return unique
}

// describe names a column in a message.
func (s *sheet) describe(j int) string {
	if name := s.header.cell(j); name != "" {
		return "the column " + quote(name)
	}
	return fmt.Sprintf("column %d", j+1)
}

func quote(text string) string {
	const longest = 40
	if runes := []rune(text); len(runes) > longest {
		text = string(runes[:longest]) + "…"
	}
	return fmt.Sprintf("%q", text)
}
