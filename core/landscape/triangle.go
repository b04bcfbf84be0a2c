package landscape

import (
	"math"
	"slices"

	"mlsgd/core/cooperate"
)

// This is linear algebra in plain loops because BLAS rounds differently from one platform to
// the next, and these numbers reach every particle's path.

// A triangle is the R of a QR factorisation, divided by √rows. Column j holds its j+1 entries.
type triangle [][]float64

// A basis grows a QR factorisation column by column, by modified Gram–Schmidt.
type basis struct {
	rows float64 // of the table; a ridge makes the columns longer
	q    [][]float64
	r    triangle
}

// project takes the basis out of a column. It returns the column's entries in R, the last
// being the root mean square of what is left, and what is left.
func (b *basis) project(column []float64) (entries, rest []float64) {
	rest = slices.Clone(column)
	for _, q := range b.q {
		share := dot(q, rest) / b.rows
		for i := range rest {
			rest[i] -= float64(share * q[i])
		}
		entries = append(entries, share)
	}
	return append(entries, math.Sqrt(dot(rest, rest)/b.rows)), rest
}

// add extends the basis unless less than least of the column lies outside it.
func (b *basis) add(column []float64, least float64) bool {
	entries, rest := b.project(column)
	size := entries[len(entries)-1]
	if !(size > least) {
		return false
	}
	for i := range rest {
		rest[i] /= size
	}
	b.q, b.r = append(b.q, rest), append(b.r, entries)
	return true
}

func dot(a, b []float64) (sum float64) {
	cooperate.YieldAfter(len(a))
	b = b[:len(a)]
	for i := range a {
		sum += float64(a[i] * b[i])
	}
	return sum
}

// solve gives R⁻¹v.
func (r triangle) solve(v []float64) []float64 {
	x := slices.Clone(v[:len(r)])
	for j, column := range slices.Backward(r) {
		x[j] /= column[j]
		for i := range j {
			x[i] -= float64(column[i] * x[j])
		}
	}
	return x
}
