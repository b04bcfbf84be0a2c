package marquardt

import "math"

// A triangle is [R z] of the QR factorisation of a least-squares problem [A b], so that Rx = z solves it.
// Unlike the normal equations it keeps its digits when columns are nearly dependent, as 1, x and x² are over years.
// It is in plain loops because BLAS rounds differently from one platform to the next.
type triangle struct {
	n     int       // unknowns
	cells []float64 // n rows of n+1
}

func triangleSize(n int) int { return n * (n + 1) }

func (t triangle) row(i int) []float64 { return t.cells[i*(t.n+1):][:t.n+1] }

// absorb adds rows of [A b] by Householder reflections, and spoils them. Column j is columns[j*stride:][:count].
func (t triangle) absorb(columns []float64, stride, count int) {
	for j := range t.n {
		row, v := t.row(j), columns[j*stride:][:count]
		head, unit, squares := row[j], 1.0, dot(v, v)
		if !(squares > 1e-200 && squares < 1e200 && math.Abs(head) < 1e100) {
			unit = largest(v)
			if unit == 0 {
				continue
			}
			unit = max(unit, math.Abs(head))
			for i := range v {
				v[i] /= unit
			}
			head, squares = head/unit, dot(v, v)
		}
		length := math.Copysign(math.Sqrt(float64(head*head)+squares), head)
		head += length
		row[j] = -length * unit
		for k := j + 1; k <= t.n; k++ {
			column := columns[k*stride:][:count]
			share := (float64(head*row[k]) + dot(v, column)) / (length * head)
			row[k] -= float64(share * head)
			for i, entry := range v {
				column[i] -= float64(share * entry)
			}
		}
	}
}

// pull adds the row that asks for unknown j to be value, with some strength. spare has room for n+1 numbers.
func (t triangle) pull(j int, strength, value float64, spare []float64) {
	clear(spare[:t.n+1])
	spare[j], spare[t.n] = strength, strength*value
	t.absorb(spare, 1, 1)
}

// columnLength is the length of the part of column j that lies outside the span of the first few.
func (t triangle) columnLength(j, few int) float64 {
	var unit, squares float64
	for i := few; i <= j; i++ {
		unit = max(unit, math.Abs(t.row(i)[j]))
	}
	if unit == 0 {
		return 0
	}
	for i := few; i <= j; i++ {
		entry := t.row(i)[j] / unit
		squares += float64(entry * entry)
	}
	return unit * math.Sqrt(squares)
}

// solve writes R⁻¹z to x. An unknown that has no effect gets 0.
func (t triangle) solve(x []float64) {
	for i := t.n - 1; i >= 0; i-- {
		row := t.row(i)
		x[i] = 0
		if row[i] != 0 {
			x[i] = (row[t.n] - dot(row[i+1:t.n], x[i+1:])) / row[i]
		}
	}
}

// fall is by how much x lowers ½‖Ax − b‖² from its value at 0.
func (t triangle) fall(x []float64) (sum float64) {
	for i := range t.n {
		row := t.row(i)
		image := dot(row[i:t.n], x[i:])
		sum += float64(image * (row[t.n] - float64(image/2)))
	}
	return sum
}

// greatestFall is the fall to the solution.
func (t triangle) greatestFall() (sum float64) {
	for i := range t.n {
		z := t.row(i)[t.n]
		sum += float64(z * z / 2)
	}
	return sum
}

func largest(v []float64) (size float64) {
	for _, entry := range v {
		size = max(size, math.Abs(entry))
	}
	return size
}

// dot keeps four sums going at once, which is about twice as fast as one.
func dot(a, b []float64) float64 {
	var s0, s1, s2, s3 float64
	b = b[:len(a)]
	for len(a) >= 4 && len(b) >= 4 {
		s0 += float64(a[0] * b[0])
		s1 += float64(a[1] * b[1])
		s2 += float64(a[2] * b[2])
		s3 += float64(a[3] * b[3])
		a, b = a[4:], b[4:]
	}
	for i, entry := range a {
		s0 += float64(entry * b[i])
	}
	return (s0 + s1) + (s2 + s3)
}
