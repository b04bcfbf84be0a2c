package tune

import (
	"math"
	"slices"
)

// Temperature suggests a first one for gradient noise: about that at which a particle roams the lower half of the box.
// At a temperature T, each coordinate keeps f about T/2 above its floor.
func Temperature(p Problem) float64 {
	f := slices.DeleteFunc(newProbes(Problem{Landscape: p.Landscape}).f, func(f float64) bool {
		return !(math.Abs(f) < overflow)
	})
	if len(f) == 0 {
		return 1
	}
	slices.Sort(f)
	return rounded((f[len(f)/2] - f[0]) / float64(p.Landscape.Dim))
}
