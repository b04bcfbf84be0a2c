package dataset

import (
	"slices"
	"strings"
)

// A cellStore holds the text of every cell, end to end. Neither it nor a row has a pointer for each cell, because
// the garbage collector follows them all in one go, and a page is deaf meanwhile.
type cellStore struct {
	joined strings.Builder
	ends   []int32 // of each cell, in joined
	marks  []marks // of each cell; none if it is not a number
}

// A row is one record, with its cells trimmed and the empty ones at its end removed. The zero row has no cells.
type row struct {
	line, first, width int // first is its first cell's place in the store
	comment            bool
}

// reserve makes room beforehand, since growing would copy it all in one go.
func (s *cellStore) reserve(bytes, cells int) {
	s.joined.Grow(bytes)
	s.ends, s.marks = slices.Grow(s.ends, cells), slices.Grow(s.marks, cells)
}

func (s *cellStore) newRow(line int, cells []string) row {
	r := row{line: line, first: len(s.ends), width: len(cells)}
	for _, cell := range cells {
		s.joined.WriteString(cell)
		s.ends = append(s.ends, int32(s.joined.Len()))
		s.marks = append(s.marks, undress(cell).marks())
	}
	return r
}

// cell is empty past the row's end. What outlives the store must be a copy, or it would keep all the text.
func (s *cellStore) cell(r row, j int) string {
	if j >= r.width {
		return ""
	}
	i, start := r.first+j, int32(0)
	if i > 0 {
		start = s.ends[i-1]
	}
	return s.joined.String()[start:s.ends[i]]
}

func (s *cellStore) cells(r row) []string {
	cells := make([]string, r.width)
	for j := range cells {
		cells[j] = s.cell(r, j)
	}
	return cells
}

func (s *cellStore) marksOf(r row) []marks      { return s.marks[r.first:][:r.width] }
func (s *cellStore) isNumber(r row, j int) bool { return j < r.width && s.marks[r.first+j] != 0 }
func (s *cellStore) hasNumber(r row) bool       { return slices.Max(s.marksOf(r)) != 0 }
func (s *cellStore) join(r row) string          { return strings.Join(s.cells(r), " ") }
