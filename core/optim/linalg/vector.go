package linalg

// Dot is the inner product. It keeps two sums going at once.
func Dot(a, b []float64) float64 {
	var even, odd float64
	b = b[:len(a)]
	for i := 1; i < len(a); i += 2 {
		even, odd = even+float64(a[i-1]*b[i-1]), odd+float64(a[i]*b[i])
	}
	if last := len(a) - 1; last%2 == 0 {
		even += float64(a[last] * b[last])
	}
	return even + odd
}

// AddScaled adds by·v to a vector.
func AddScaled(to []float64, by float64, v []float64) {
	// Four at a time, as a turn of a loop is slow in Go's WebAssembly.
	for ; len(v) >= 4; to, v = to[4:], v[4:] {
		t, x := (*[4]float64)(to), (*[4]float64)(v)
		t[0] += float64(by * x[0])
		t[1] += float64(by * x[1])
		t[2] += float64(by * x[2])
		t[3] += float64(by * x[3])
	}
	for i, x := range v {
		to[i] += float64(by * x)
	}
}

// Scale multiplies a vector by a number.
func Scale(v []float64, by float64) {
	for i := range v {
		v[i] *= by
	}
}
