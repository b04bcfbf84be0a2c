package linalg

// These are all small enough to be inlined. Most vectors are short, and a call is dear in Go's WebAssembly.

// Dot is the inner product. It keeps two sums going at once, which take turns.
func Dot(a, b []float64) float64 {
	var next, other float64
	b = b[:len(a)]
	for i, x := range a {
		next, other = other, next+float64(x*b[i])
	}
	return next + other
}

// Multiply writes the product of a square matrix, row by row, and a vector.
func Multiply(to, matrix, v []float64) {
	for i := range to {
		to[i] = Dot(v, matrix[i*len(v):])
	}
}

// AddScaled adds by·v to a vector.
func AddScaled(to []float64, by float64, v []float64) {
	to = to[:len(v)]
	for i, x := range v {
		to[i] += float64(by * x)
	}
}

// Copy is the built-in copy, which is a call in Go's WebAssembly.
func Copy(to, from []float64) {
	to = to[:len(from)]
	for i, x := range from { //nolint:staticcheck // the loop is the point
		to[i] = x
	}
}

// Scale multiplies a vector by a number.
func Scale(v []float64, by float64) {
	for i := range v {
		v[i] *= by
	}
}

// Min is the built-in min for a second number that is not NaN. The built-in is a call in Go's WebAssembly.
func Min(a, b float64) float64 {
	if b < a {
		return b
	}
	return a
}

// Max is to max as Min is to min.
func Max(a, b float64) float64 {
	if b > a {
		return b
	}
	return a
}
