package optim

import (
	"math"

	"mlsgd/core/landscape"
	"mlsgd/core/optim/linalg"
	"mlsgd/core/smoothing"
)

// Random is a key to a row of random numbers. Each is a hash of the key and its place, so it can be drawn again.
type Random uint32

// Uniform is number i of the row, in (0, 1).
func (r Random) Uniform(i int) float64 { return smoothing.Fraction(uint32(r), i) }

// Child is the key to another row.
func (r Random) Child(i int) Random { return Random(smoothing.ParticleKey(uint32(r), i)) }

// Normals fills z with standard normals, by Marsaglia's polar method.
func (r Random) Normals(z []float64) {
	for at := 0; len(z) > 0; at += 2 {
		u, v := float64(2*r.Uniform(at))-1, float64(2*r.Uniform(at+1))-1
		if square := float64(u*u) + float64(v*v); square < 1 {
			scale := math.Sqrt(-2 * linalg.Log(square) / square)
			z[0] = u * scale
			if len(z) == 1 {
				return
			}
			z[1], z = v*scale, z[2:]
		}
	}
}

// InBox writes a point that is uniform in the box.
func (r Random) InBox(box landscape.Box, x []float64) {
	for d, side := range box {
		x[d] = side.Lo + float64((side.Hi-side.Lo)*r.Uniform(d))
	}
}

// Fold reflects a coordinate at the ends of its side until it lies between them.
func Fold(side landscape.Range, x float64) float64 {
	if x >= side.Lo && x <= side.Hi {
		return x
	}
	width := side.Hi - side.Lo
	turns := (x - side.Lo) / (2 * width)
	return linalg.Min(side.Lo+float64(2*width*math.Abs(turns-math.Floor(turns+0.5))), side.Hi)
}
