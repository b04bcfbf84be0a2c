// Package dataset reads tables of numbers from CSV text, and makes the built-in ones.
package dataset

// Limits on what Read accepts.
const (
	MaxBytes   = 64 << 20
	MaxRows    = 1_000_000
	MaxColumns = 200
	MaxCells   = 10_000_000
)

// Table is named columns of finite numbers, all of one length.
type Table struct {
	Names   []string    // distinct; the user's own text
	Columns [][]float64 // Columns[j][i] is row i of the column Names[j]
	Notes   []string    // what was skipped or decided while reading, a sentence each
}

// Len returns the number of rows.
func (t *Table) Len() int { return len(t.Columns[0]) }
