package landscape

import (
	"math/bits"
	"math/rand/v2"

	"mlsgd/core/formula"
)

// A turn rotates the plane of two coordinates.
type turn struct {
	i, j     int
	cos, sin float64
}

// randomRotation pairs all coordinates off and turns each pair, about log₂ dim times over. That mixes
// every coordinate into the others in dim·log dim operations, where a full matrix would take dim².
func randomRotation(dim int, seed uint32) []turn {
	random := rand.New(rand.NewPCG(uint64(seed), 2))
	rounds := 1
	if dim > 2 {
		rounds = bits.Len(uint(dim)) + 1
	}
	var turns []turn
	for range rounds {
		order := random.Perm(dim)
		for k := 1; k < dim; k += 2 {
			// The tangent of half an angle between 20° and 70°, so that no turn leaves the axes nearly as they were.
			t := 0.18 + float64(0.52*random.Float64())
			square := float64(t * t)
			turns = append(turns, turn{order[k-1], order[k], (1 - square) / (1 + square), 2 * t / (1 + square)})
		}
	}
	return turns
}

// transform rotates the function about the middle of its minimisers, and moves that middle
// to a random place in the central half of the box. A seed of 0 leaves that part out.
func (l *Landscape) transform(shift, rotate uint32) {
	if shift == 0 && rotate == 0 {
		return
	}
	from, to := make([]float64, l.Dim), make([]float64, l.Dim)
	random := rand.New(rand.NewPCG(uint64(shift), 1))
	inner := make([]formula.Expr, l.Dim)
	for d, r := range l.Box {
		for _, point := range l.Minima {
			from[d] += point[d] / float64(len(l.Minima))
		}
		if to[d] = from[d]; shift != 0 {
			to[d] = r.at(0.25 + float64(0.5*random.Float64()))
		}
		inner[d] = formula.Sub(formula.Var(d), formula.Const(to[d]))
	}
	var turns []turn
	if rotate != 0 {
		turns = randomRotation(l.Dim, rotate)
	}
	for _, t := range turns {
		a, b, cos, sin := inner[t.i], inner[t.j], formula.Const(t.cos), formula.Const(t.sin)
		inner[t.i] = formula.Sub(formula.Mul(cos, a), formula.Mul(sin, b))
		inner[t.j] = formula.Add(formula.Mul(sin, a), formula.Mul(cos, b))
	}
	with := map[formula.Expr]formula.Expr{}
	for d := range inner {
		with[formula.Var(d)] = formula.Add(inner[d], formula.Const(from[d]))
	}
	moved := formula.Substitute(append(l.Terms, l.F), with)
	l.Terms, l.F = moved[:len(l.Terms)], moved[len(l.Terms)]
	for _, point := range l.Minima {
		carry(point, from, to, turns)
	}
}

// carry moves a point of the old function to its place on the new one.
func carry(point, from, to []float64, turns []turn) {
	for d := range point {
		point[d] -= from[d]
	}
	for k := range turns {
		t := turns[len(turns)-1-k]
		a, b := point[t.i], point[t.j]
		point[t.i], point[t.j] = float64(t.cos*a)+float64(t.sin*b), float64(t.cos*b)-float64(t.sin*a)
	}
	for d := range point {
		point[d] += to[d]
	}
}
