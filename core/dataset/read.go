package dataset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mlsgd/core/cooperate"
)

// Decode turns a file's bytes into valid UTF-8, following its byte-order mark if it has one.
func Decode(raw string) string {
	var text strings.Builder
	text.Grow(len(raw))
	decoder := unicode.BOMOverride(unicode.UTF8.NewDecoder())
	if _, err := io.Copy(&text, transform.NewReader(cooperate.Reader(raw), decoder)); err != nil {
		return ""
	}
	return text.String()
}

const saveAsUTF8 = `save the file again as UTF-8 (in Excel: Save As, "CSV UTF-8")`

// CheckFile refuses a file that a user opens if it is empty, or if its text would be garbled.
func CheckFile(raw string) error {
	text := Decode(raw)
	before, _, garbled := strings.Cut(text, string(utf8.RuneError))
	switch {
	case strings.TrimSpace(text) == "":
		return errors.New("the file is empty")
	case strings.ContainsRune(text, 0):
		return errNotText
	case garbled:
		return fmt.Errorf("line %d is not UTF-8 text; %s", 1+strings.Count(before, "\n"), saveAsUTF8)
	}
	return nil
}

var errNotText = errors.New("this is not a text file; save the sheet as CSV")

// Read returns the default table of a CSV file.
func Read(text string) (*Table, error) {
	if err := CheckFile(text); err != nil {
		return nil, err
	}
	sheet, err := Parse(text)
	if err != nil {
		return nil, err
	}
	return sheet.Table("", nil)
}

// Parse reads CSV text as spreadsheets save it. Where the text can be read in two ways, the error says why.
func Parse(text string) (*Sheet, error) { return ParseContext(context.Background(), text) }

// ParseContext is Parse that stops early, with the context's error, once that has ended.
func ParseContext(ctx context.Context, text string) (*Sheet, error) {
	if len(text) > MaxBytes {
		return nil, fmt.Errorf("the file is larger than %d MB", MaxBytes>>20)
	}
	text = strings.ReplaceAll(strings.ReplaceAll(Decode(text), "\r\n", "\n"), "\r", "\n")
	if strings.ContainsRune(text, 0) {
		return nil, errNotText
	}
	g := grid{ctx: ctx, text: text, separator: findSeparator(text)}
	if strings.ContainsRune(text, utf8.RuneError) { // a saved scene may hold such text
		g.note("Some characters could not be read; %s.", saveAsUTF8)
	}
	steps := []func() error{g.readRows, g.findNumericColumns, g.findHeader, g.checkWidths, g.keepDataRows}
	for _, step := range steps {
		if err := cmp.Or(step(), ctx.Err()); err != nil {
			return nil, err
		}
	}
	return g.sheet()
}

// A grid is the cells of a file on their way to a Sheet.
type grid struct {
	cellStore
	ctx       context.Context
	text      string
	separator rune
	rows      []row
	header    row
	width     int   // of most rows
	widest    int   // of the rows with numbers
	numeric   []int // the columns that hold a number in most rows
	skipped   []skip
	notes     []string
}

func (g *grid) note(format string, args ...any) {
	g.notes = append(g.notes, fmt.Sprintf(format, args...))
}

// describe names a column in a message.
func (g *grid) describe(j int) string {
	if name := g.cell(g.header, j); name != "" {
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
