package render

import "math"

// Point is a position in CSS pixels.
type Point struct{ X, Y float64 }

// Break, placed between the points given to Stroke, starts a new line.
var Break = Point{math.NaN(), math.NaN()}

// Finite reports whether neither coordinate is NaN or infinite.
func (p Point) Finite() bool { return p.X*0 == 0 && p.Y*0 == 0 }

// Rect is a rectangle given by its top left corner and its size.
type Rect struct{ X, Y, W, H float64 }

// Right is the x of the right edge.
func (r Rect) Right() float64 { return r.X + r.W }

// Bottom is the y of the bottom edge.
func (r Rect) Bottom() float64 { return r.Y + r.H }

// Center is the middle of r.
func (r Rect) Center() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Empty reports whether r has no area.
func (r Rect) Empty() bool { return !(r.W > 0 && r.H > 0) }

// Contains reports whether p is in r or on its edge.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.X && p.X <= r.X+r.W && p.Y >= r.Y && p.Y <= r.Y+r.H
}

// Inset moves every edge inwards by d, or outwards if d is negative.
func (r Rect) Inset(d float64) Rect { return Rect{r.X + d, r.Y + d, r.W - 2*d, r.H - 2*d} }

// Intersect is the part of r that is in s.
func (r Rect) Intersect(s Rect) Rect {
	x, y := max(r.X, s.X), max(r.Y, s.Y)
	return Rect{x, y, max(0, min(r.Right(), s.Right())-x), max(0, min(r.Bottom(), s.Bottom())-y)}
}

// Corners is r as a polygon, for Fill.
func (r Rect) Corners() []Point {
	return []Point{{r.X, r.Y}, {r.Right(), r.Y}, {r.Right(), r.Bottom()}, {r.X, r.Bottom()}}
}

// Rounded is r as a polygon with round corners, for Fill.
func (r Rect) Rounded(radius float64) []Point {
	const steps = 6
	radius = min(radius, r.W/2, r.H/2)
	polygon := make([]Point, 0, 4*(steps+1)+1)
	for quarter, centre := range r.Inset(radius).Corners() {
		for i := range steps + 1 {
			sin, cos := math.Sincos((float64(quarter) + float64(i)/steps) * math.Pi / 2)
			polygon = append(polygon, Point{centre.X - radius*cos, centre.Y - radius*sin})
		}
	}
	return polygon
}

// Closed appends a polygon's first point to it, for Stroke.
func Closed(polygon []Point) []Point {
	if len(polygon) == 0 {
		return nil
	}
	return append(polygon[:len(polygon):len(polygon)], polygon[0])
}
