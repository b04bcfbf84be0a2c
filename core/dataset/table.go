// Package dataset reads tables from CSV text, and makes the built-in ones.
package dataset

// Limits on what Parse accepts.
const (
	MaxBytes   = 64 << 20
	MaxRows    = 1_000_000
	MaxColumns = 200
	MaxCells   = 10_000_000
	MaxLabels  = 50 // a column of text with more distinct values cannot be a target
)

// Table is named columns of finite numbers, all of one length. The last is the one to predict.
type Table struct {
	Names   []string    // distinct; the user's own text
	Columns [][]float64 // Columns[j][i] is row i of the column Names[j]
	// Labels are the distinct values of the last column, in sort order, if it is one of text.
	// That column then holds each row's index in Labels.
	Labels []string
	Notes  []string // what was skipped or decided while reading, a sentence each
}

// Len returns the number of rows.
func (t *Table) Len() int { return len(t.Columns[0]) }
