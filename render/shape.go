package render

import "math"

// Shape is the form of a Dot. Shapes of one radius look about equally heavy.
type Shape uint8

// The shapes of dots.
const (
	Circle Shape = iota
	Square
	Triangle
	Diamond
	Cross
	Plus
	Star
	Ring
)

// Outline is the shape as a polygon around the origin. It is nil for Circle and
// Ring, which are round.
func (s Shape) Outline(radius float64) []Point {
	switch s {
	case Square:
		return spokes(4, math.Pi/4, 1.26*radius)
	case Triangle:
		return spokes(3, 0, 1.45*radius)
	case Diamond:
		return spokes(4, 0, 1.3*radius)
	case Cross:
		return arms(math.Pi/4, radius)
	case Plus:
		return arms(0, radius)
	case Star:
		return spokes(10, 0, 1.35*radius, 0.58*radius)
	}
	return nil
}

// spokes spaces n points evenly around the origin, clockwise from the top,
// taking their distances from lengths in turn.
func spokes(n int, turn float64, lengths ...float64) []Point {
	polygon := make([]Point, n)
	for i := range polygon {
		sin, cos := math.Sincos(turn + 2*math.Pi*float64(i)/float64(n))
		length := lengths[i%len(lengths)]
		polygon[i] = Point{length * sin, -length * cos}
	}
	return polygon
}

func arms(turn, radius float64) []Point {
	long, half := 1.25*radius, min(0.36*radius, 0.5+0.14*radius)
	var polygon []Point
	for arm := range 4 {
		sin, cos := math.Sincos(turn + float64(arm)*math.Pi/2)
		for _, p := range []Point{{-half, -long}, {half, -long}, {half, -half}} {
			polygon = append(polygon, Point{p.X*cos - p.Y*sin, p.X*sin + p.Y*cos})
		}
	}
	return polygon
}

// EdgeWidth is the width of the dot's rim.
func (d Dot) EdgeWidth() float64 { return min(1.25, 0.3+0.2*d.Radius) }

// RingWidth is the width of the line of a Ring, which is centred on Radius.
func (d Dot) RingWidth() float64 { return min(2, 0.7+0.16*d.Radius) }
