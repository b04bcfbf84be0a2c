package swarm

import "unsafe"

// Columns lays points out as the engine takes them: coordinate d of point i of n at d*n + i.
func Columns(points ...[]float64) []float64 {
	n := len(points)
	x := make([]float64, n*len(points[0]))
	for i, point := range points {
		Point{X: point}.put(x, n, i)
	}
	return x
}

// put makes p point i of n in flat columns.
func (p Point) put(x []float64, n, i int) {
	for d, coordinate := range p.X {
		x[d*n+i] = coordinate
	}
}

// PointOf picks point i of n out of flat columns.
func PointOf(x []float64, n, i int) []float64 {
	point := make([]float64, len(x)/n)
	for d := range point {
		point[d] = x[d*n+i]
	}
	return point
}

// Floats is a column that package gob copies whole, which is many times quicker than by number.
type Floats []float64

// Bytes is the column's own memory, for a reader on the same machine.
func (f Floats) Bytes() []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(f))), 8*len(f))
}

// GobEncode gives the column's bytes.
func (f Floats) GobEncode() ([]byte, error) { return f.Bytes(), nil }

// GobDecode reads what GobEncode wrote.
func (f *Floats) GobDecode(data []byte) error {
	*f = make(Floats, len(data)/8)
	copy(f.Bytes(), data)
	return nil
}
