package smoothing

import (
	"fmt"
	"math"
	"slices"

	"mlsgd/core/formula"
	"mlsgd/core/landscape"
)

// Blend mixes the estimates G from gradients and V from values, taken at the same mirrored pairs,
// with the weight of least variance:
//
//	w·G + (1 − w)·V,   w = E[(V − m)·(V − G)] / E‖V − G‖²
//
// Any m gives the same w, and the previous mix makes it far quicker to measure than 0 does.
// Each point measures its own w, on earlier steps only, so the mix stays unbiased.
var Blend = &Estimator{
	Name: "blend", Paired: true, remembers: func(dim int) int { return 2 + dim },
	New: func(l *landscape.Landscape, k *Kernel, _ float64) (Source, error) {
		return blending(l, k, "blend", func(_ int, mirrored pair) pair { return mirrored }, nil), nil
	},
}

// Wall is the difference in value that RoamingBlend sees between a point where f is undefined and
// one where it is not. It is so slight that it shows only when no pair tells anything else.
const Wall = 1e-120

// RoamingBlend is Blend for points that each have their own σ, in a column of Query.X after the
// coordinates. Coordinate d is smoothed by stretch[d]·σ, and its slope is per stretch[d] units.
// A pair that reaches where f is undefined gives only a push of Wall away from there.
func RoamingBlend(l *landscape.Landscape, k *Kernel, stretch []float64) Source {
	return blending(l, k, fmt.Sprint("roaming blend ", stretch), walled, stretch)
}

// pair is what two mirrored points tell: f at each, and the mean of their gradients.
type pair struct {
	ahead, behind formula.Expr
	gradient      []formula.Expr
}

func walled(dim int, p pair) pair {
	const huge = 1e140
	zero := formula.Const(0)
	defined := func(f formula.Expr) formula.Expr { return formula.Less(formula.Abs(f), formula.Const(huge)) }
	both := formula.Mul(defined(p.ahead), defined(p.behind))
	level := func(f formula.Expr) formula.Expr {
		return formula.If(both, f, formula.If(defined(f), zero, formula.Const(Wall)))
	}
	gradient := each(dim, func(d int) formula.Expr { return formula.If(both, p.gradient[d], zero) })
	return pair{level(p.ahead), level(p.behind), gradient}
}

func blending(l *landscape.Landscape, k *Kernel, name string, screen func(int, pair) pair, stretch []float64) Source {
	u := k.draw(l.Dim)
	offset, weights := k.score(u)
	// Gradients miss a jump, and those on the surface of a box or a ball are not its average.
	valuesOnly := formula.HasJumps(l.F) || !slices.Equal(offset, u)
	sigma, stretched := Sigma, func(v []formula.Expr) []formula.Expr { return v }
	if stretch != nil {
		sigma, stretched = formula.Var(l.Dim), func(v []formula.Expr) []formula.Expr {
			return each(len(v), func(d int) formula.Expr { return formula.Mul(formula.Const(stretch[d]), v[d]) })
		}
	}
	in := Integrand{Name: fmt.Sprint(name, valuesOnly), Kernel: k, Of: func(f formula.Expr, dim int) []formula.Expr {
		half := formula.Const(0.5)
		here := RawValueAndGradient.Of(f, dim)
		ahead, behind := Moved(here, sigma, stretched(offset)), Moved(here, formula.Neg(sigma), stretched(offset))
		sums := each(dim, func(d int) formula.Expr { return formula.Add(ahead[1+d], behind[1+d]) })
		p := screen(dim, pair{ahead[0], behind[0], sums})
		fromValues := scaled(formula.Mul(formula.Sub(p.ahead, p.behind), formula.Div(half, sigma)), weights)
		if valuesOnly {
			return fromValues
		}
		return append(fromValues, stretched(scaled(half, p.gradient))...)
	}}
	if valuesOnly {
		return Sampling(l, in)
	}
	s := NewSampler(l, in)
	return func(w *Workspace, q Query, state, gradient []float64) error {
		size := 2*len(gradient) + 3*q.N
		w.estimates = slices.Grow(w.estimates[:0], size)[:size]
		if err := s.Mean(w, &q, w.estimates); err != nil {
			return err
		}
		mixEstimates(q.N, w.estimates, state, gradient)
		return nil
	}
}

// BlendWeight is the share of G in the next blend at point i of n, given the estimator's state.
// It is meaningless where the blend uses values alone, which leaves the state at 0.
func BlendWeight(state []float64, n, i int) float64 {
	const most = 0.999 // V alone carries the push of a Wall
	if !(state[n+i] > 0) {
		return 0.5
	}
	return landscape.Range{Hi: most}.Clamp(state[i] / state[n+i])
}

// mixEstimates reads V, then G, from estimates, whose last three columns are scratch. state holds
// the running means of (V − m)·(V − G) and ‖V − G‖², then m.
func mixEstimates(n int, estimates, state, gradient []float64) {
	// A step counts for a tenth, and for less if it is an outlier, which would else be remembered for long.
	const news, outlier = 0.1, 9
	size := len(gradient)
	weight, along, apart := estimates[2*size:][:n], estimates[2*size+n:][:n], estimates[2*size+2*n:][:n]
	for i := range weight {
		weight[i], along[i], apart[i] = BlendWeight(state, n, i), 0, 0
	}
	for at := 0; at < size; at += n {
		fromValues, fromGradients, mixed := estimates[at:][:n], estimates[size+at:][:n], gradient[at:][:n]
		previous := state[2*n+at:][:n]
		for i, v := range fromValues {
			gap := v - fromGradients[i]
			mixed[i] = v - float64(weight[i]*gap)
			along[i] += float64((v - previous[i]) * gap)
			apart[i] += float64(gap * gap)
		}
	}
	copy(state[2*n:], gradient)
	for i := range n {
		if state[n+i] == 0 { // there was no m yet; −1 says that now there is
			state[n+i] = -1
			continue
		}
		a, b, usual := along[i], apart[i], landscape.Range{Hi: math.Inf(1)}.Clamp(state[n+i])
		if !(math.Abs(a)+b < math.MaxFloat64) {
			continue
		}
		if usual > 0 && b > outlier*usual {
			a, b = float64(a/b*(outlier*usual)), float64(outlier*usual)
		}
		most := float64(outlier * usual)
		if b > usual {
			most = float64(outlier * b)
		}
		state[i] += float64(news * (landscape.Range{Lo: -most, Hi: most}.Clamp(a) - state[i]))
		state[n+i] = usual + float64(news*(b-usual))
	}
}
