package linalg

import "math"

// Log is the natural logarithm of a positive number, to about 1e-12. Unlike math.Log it has the same bits everywhere.
func Log(x float64) float64 {
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, exponent = 2*fraction, exponent-1
	}
	s := (fraction - 1) / (fraction + 1)
	square, series := s*s, 0.0
	for _, term := range [...]float64{1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3, 1} {
		series = float64(series*square) + term
	}
	return float64(2*s*series) + float64(math.Ln2*float64(exponent))
}

// Exp is eˣ for x from −700 to 700, to about 1e-12. Unlike math.Exp it has the same bits everywhere.
func Exp(x float64) float64 {
	exponent := math.Floor(x/math.Ln2 + 0.5)
	rest, series := x-float64(exponent*math.Ln2), 1.0
	for k := 10.0; k > 0; k-- {
		series = 1 + series*rest/k
	}
	return math.Ldexp(series, int(exponent))
}
