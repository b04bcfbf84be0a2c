package dataset

import (
	"math"
	"math/rand/v2"
)

// Line is 60 points about y = 2 + 0.8x, for x from 0 to 10.
func Line() *Table {
	return generate(0, 10, 1, func(x float64) float64 { return 2 + 0.8*x })
}

// SineWave is 60 points about y = 1.5 sin(3x + 0.5), for x from −4 to 4.
func SineWave() *Table {
	return generate(-4, 4, 0.25, func(x float64) float64 { return 1.5 * math.Sin(3*x+0.5) })
}

// Curve is 60 points about y = sin 2x + x/2, for x from −3 to 3.
func Curve() *Table {
	return generate(-3, 3, 0.1, func(x float64) float64 { return math.Sin(2*x) + x/2 })
}

// hundredths rounds a generated number, so that every platform has the same one.
func hundredths(v float64) float64 { return math.Round(100*v) / 100 }

// generate spaces x unevenly, so that no frequency has an alias.
func generate(from, to, noise float64, f func(float64) float64) *Table {
	const rows = 60
	random := rand.New(rand.NewPCG(7, 1))
	x, y := make([]float64, rows), make([]float64, rows)
	for i := range rows {
		x[i] = hundredths(from + (to-from)*(float64(i)+random.Float64())/rows)
		y[i] = hundredths(f(x[i]) + noise*random.NormFloat64())
	}
	return &Table{Names: []string{"x", "y"}, Columns: [][]float64{x, y}}
}
