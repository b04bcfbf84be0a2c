package dataset

import (
	"math"
	"math/rand/v2"
)

// XOR is four clusters about (±1, ±1), of which opposite ones share a label.
func XOR() *Table {
	return generateClasses(0.3, func(class, i int, _ float64) (x, y float64) {
		x = float64(1 - 2*(i%2))
		return x, x * float64(1-2*class)
	})
}

// Circles is a ring within a ring.
func Circles() *Table {
	return generateClasses(0.13, func(class, _ int, share float64) (x, y float64) {
		return polar(1.6-0.9*float64(class), share)
	})
}

// Moons is two half circles, each with an end inside the other.
func Moons() *Table {
	return generateClasses(0.1, func(class, _ int, share float64) (x, y float64) {
		x, y = polar(1, share/2)
		side := float64(1 - 2*class)
		return side * (x - 0.5), side * (y - 0.25)
	})
}

// Spiral is two arms that wind one and a half times round each other.
func Spiral() *Table {
	return generateClasses(0.04, func(class, _ int, share float64) (x, y float64) {
		return polar(0.2+1.8*share, 1.5*share+float64(class)/2)
	})
}

func polar(radius, turns float64) (x, y float64) {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	return radius * cos, radius * sin
}

// generateClasses scatters 100 points of each of two classes. The i-th of a class lies about a
// centre that is a share of the way along it.
func generateClasses(noise float64, centre func(class, i int, share float64) (x, y float64)) *Table {
	const each = 100
	random := rand.New(rand.NewPCG(7, 2))
	t := &Table{Names: []string{"x1", "x2", "class"}, Columns: make([][]float64, 3), Labels: []string{"A", "B"}}
	for i := range each {
		for class := range t.Labels {
			x, y := centre(class, i, (float64(i)+0.5)/each)
			t.Columns[0] = append(t.Columns[0], hundredths(x+noise*random.NormFloat64()))
			t.Columns[1] = append(t.Columns[1], hundredths(y+noise*random.NormFloat64()))
			t.Columns[2] = append(t.Columns[2], float64(class))
		}
	}
	return t
}
