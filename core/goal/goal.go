// Package goal finds where particles should end, and holds the one definition of "arrived".
package goal

import (
	"math"

	"mlsgd/core/landscape"
	"mlsgd/core/optim"
)

// Goal is where particles should end.
type Goal struct {
	// Points are the global minimisers, those in the box first. There are none, and Value is NaN,
	// if f was seen to fall for ever, was nowhere defined, or was not searched.
	Points [][]float64
	Value  float64
	Known  bool // false: the best that a search found
	// Within is the box if it is the domain, so that only points in it count.
	Within landscape.Box

	// Radius is how near to one of the Points counts as arrived; 0 if only Below counts.
	Radius float64
	// Slack is how near to Value counts as equal. No list holds every point of a ring or a valley of
	// minima, so a particle that low has arrived wherever it is.
	Slack float64
	// Below, if it is set, takes the place of Value and Slack.
	Below Level
	// Accuracy above 0 takes the place of all of those: a fit has arrived once it is that accurate.
	Accuracy float64
}

// Level is a value of f that may be unset.
type Level struct {
	F   float64
	Set bool
}

// Reachable reports whether there is anything to arrive at.
func (g *Goal) Reachable() bool { return len(g.Points) > 0 || g.Below.Set || g.Accuracy > 0 }

// Arrived reports whether a particle at x, where the landscape has the value f, has arrived.
// It cannot tell accuracy: see Arrivals.
func (g *Goal) Arrived(x []float64, f float64) bool {
	switch {
	case !(math.Abs(f) < optim.Overflow) || !g.Within.Contains(x):
		return false
	case g.Below.Set:
		return f <= g.Below.F || g.near(x)
	}
	return g.near(x) || g.Slack > 0 && f <= g.Value+g.Slack
}

func (g *Goal) near(x []float64) bool {
	if g.Radius == 0 {
		return false
	}
	_, distance := g.Nearest(x)
	return distance <= g.Radius
}

// Nearest gives the index of the minimiser that is nearest to x, and how far it is: +Inf if there is none.
func (g *Goal) Nearest(x []float64) (index int, distance float64) { return Nearest(g.Points, x) }

// Nearest gives the index of the point that is nearest to x, and how far it is: +Inf if there is none.
func Nearest(points [][]float64, x []float64) (index int, distance float64) {
	least := math.Inf(1)
	for i, point := range points {
		if squared := squaredDistance(x, point); squared < least {
			index, least = i, squared
		}
	}
	return index, math.Sqrt(least)
}

// Depth is 0 unless an arrived particle is somewhere clearly lower than the search found. Then it grows by
// one for each 3% or so further down. Whole numbers let tallies add up alike in any order.
func (g *Goal) Depth(x []float64, f float64) int {
	const droppedBits = 47
	if g.Known || g.Below.Set || g.Accuracy > 0 || !(f < g.Value-g.Slack) || g.near(x) {
		return 0
	}
	return 1 + int(math.Float64bits(g.Value-f)>>droppedBits)
}

func squaredDistance(a, b []float64) (sum float64) {
	for d := range a {
		sum += float64((a[d] - b[d]) * (a[d] - b[d]))
	}
	return sum
}
