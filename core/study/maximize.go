package study

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"mlsgd/core/landscape"
	"mlsgd/core/swarm"
)

// objective gives a number, or columns of numbers, for many points held column by column.
type objective func(x []float64) ([]float64, error)

// negated turns a search for the greatest value into one for the least.
func (g objective) negated() objective {
	return func(x []float64) ([]float64, error) {
		values, err := g(x)
		for i := range values {
			values[i] = -values[i]
		}
		return values, err
	}
}

// Spot is a value and where it was found.
type Spot struct {
	X     []float64
	Value float64
}

// maximize searches a box for the greatest value of g, using about the given number of points: half
// are scattered over the box, its faces and its corners, and the rest close in on the best few.
// It stops at the first NaN and returns that.
func maximize(g objective, box landscape.Box, hints [][]float64, points int) (Spot, error) {
	const rounds, trialsEach, shrink = 24, 8, 0.66
	random := rand.New(rand.NewPCG(1, 2))
	around := func(centre []float64, reach float64) []float64 {
		x := make([]float64, len(box))
		for d, r := range box {
			x[d] = min(max(centre[d]+reach*(r.Hi-r.Lo)*(2*random.Float64()-1), r.Lo), r.Hi)
		}
		return x
	}
	centre := centreOf(box)
	scattered := slices.DeleteFunc(slices.Clone(hints), func(x []float64) bool { return !inside(box, x) })
	for i := range max(points/2, 8) {
		reach := 0.52
		if i%32 == 0 {
			reach = 100 // lands on a corner
		}
		scattered = append(scattered, around(centre, reach))
	}
	best, err := ranked(g, scattered)
	if err != nil {
		return Spot{}, err
	}
	best = best[:min(len(best), 12, max(points/(2*rounds*trialsEach), 1))]
	reach := min(math.Pow(float64(len(scattered)), -1/float64(len(box)))*2, 0.25)
	for range min(rounds, points/(2*trialsEach)) {
		var trials [][]float64
		for _, parent := range best {
			for range trialsEach {
				trials = append(trials, around(parent.X, reach))
			}
		}
		values, err := g(swarm.Columns(trials...))
		if err != nil {
			return Spot{}, err
		}
		for i, v := range values {
			if spot := (Spot{trials[i], v}); higherFirst(spot, best[i/trialsEach]) < 0 {
				best[i/trialsEach] = spot
			}
		}
		reach *= shrink
	}
	return slices.MinFunc(best, higherFirst), nil
}

// minimize is maximize for the least value.
func minimize(g objective, box landscape.Box, hints [][]float64, points int) (Spot, error) {
	spot, err := maximize(g.negated(), box, hints, points)
	spot.Value = -spot.Value
	return spot, err
}

func ranked(g objective, points [][]float64) ([]Spot, error) {
	values, err := g(swarm.Columns(points...))
	spots := make([]Spot, len(values))
	for rank, i := range Ascending(len(values), func(i int) float64 { return -values[i] }) {
		spots[rank] = Spot{points[i], values[i]}
	}
	return spots, err
}

// higherFirst orders NaN before everything.
func higherFirst(a, b Spot) int { return cmp.Compare(-a.Value, -b.Value) }
