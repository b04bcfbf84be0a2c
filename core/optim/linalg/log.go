package linalg

import "math"

// Log is the natural logarithm of x from 1e-307 up, to about 1e-12. Unlike math.Log it has the same bits everywhere.
func Log(x float64) float64 {
	// x = fraction·2^exponent, with the fraction from √½ to √2. Frexp would take a call and a branch.
	const rootHalfBits, mantissaBits = 0x3fe6a09e667f3bcd, 52
	bits := int64(math.Float64bits(x))
	exponent := (bits - rootHalfBits) >> mantissaBits
	fraction := math.Float64frombits(uint64(bits - exponent<<mantissaBits))
	s := (fraction - 1) / (fraction + 1)
	square := s * s
	series := float64(1.0/13*square) + 1.0/11
	series = float64(series*square) + 1.0/9
	series = float64(series*square) + 1.0/7
	series = float64(series*square) + 1.0/5
	series = float64(series*square) + 1.0/3
	series = float64(series*square) + 1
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
