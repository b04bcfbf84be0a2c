package tune

import (
	"math"

	"mlsgd/core/landscape"
	"mlsgd/core/optim"
)

// builtins are recipes made by hand for the built-in functions, each in its usual box. One that is missing
// here is probed like a typed formula.
var builtins = map[string]func(l *landscape.Landscape) recipe{
	"x-sin-x": always(recipe{widths: []float64{4.5, 2, 1.4}, steps: 1000, rate: 0.001, length: 0.1, mu: 6}),
	"rastrigin-himmelblau": always(recipe{
		widths: []float64{0.63, 0.2}, steps: 1000, rate: 0.0005, length: 0.01, mu: 50,
	}),
	"quadratic": func(l *landscape.Landscape) recipe {
		steep, flat := max(l.Params[0].Value, 1), min(l.Params[0].Value, 1)
		steps := roundSteps(12 * steep / flat)
		return recipe{steps: steps, rate: min(1.5/steep, 0.15), length: 0.2, mu: max(flat, steep/20)}
	},
	"exponentials": always(recipe{steps: 400, rate: 0.008, length: 0.03, mu: 50}),
	"rosenbrock": func(l *landscape.Landscape) recipe {
		return recipe{steps: 20000 + 400*l.Dim, rate: 0.0005, length: 0.005, mu: 1000}
	},
	"beale":      always(recipe{steps: 8000, rate: 0.001, length: 0.01, mu: 150}),
	"himmelblau": always(recipe{steps: 400, rate: 0.002, length: 0.05, mu: 20}),
	"rastrigin": always(recipe{
		widths: []float64{1, 0.5, 0}, estimator: "blend", steps: 2000, rate: 0.0006, length: 0.005, mu: 0.1,
	}),
	"ackley": func(l *landscape.Landscape) recipe {
		dim := float64(l.Dim)
		return recipe{widths: []float64{1, 0.4, 0.1}, steps: 1000, rate: 0.005 * dim, length: 0.02, mu: 2 / dim}
	},
	"griewank": always(recipe{widths: []float64{20, 8, 0}, estimator: "values", steps: 4000, rate: 1, length: 0.02}),
	"levy":     always(recipe{widths: []float64{2, 1, 0}, steps: 1000, rate: 0.03, length: 0.03, mu: 0.8}),
	"saddle":   always(recipe{steps: 300, rate: 0.02, length: 0.02, mu: 2}),
	"needle": func(l *landscape.Landscape) recipe {
		width := l.Params[0].Value
		rate := min(0.5*width*width, 0.05)
		return recipe{steps: roundSteps(25 / rate), rate: rate, length: 0.02}
	},
}

func always(r recipe) func(*landscape.Landscape) recipe {
	return func(*landscape.Landscape) recipe { return r }
}

// HasRecipe reports whether a landscape's suggestions were made by hand.
func HasRecipe(l *landscape.Landscape) bool { return l.Data == nil && builtins[l.Name] != nil }

// builtin advises on a function that has a recipe.
type builtin recipe

// recipe makes the run longer, and its steps too, for starts that lie far beyond the usual box.
func (b builtin) recipe(p Problem, _ optim.Scaling) recipe {
	r := recipe(b)
	if far := remoteness(p); far > 1 {
		r.length *= math.Sqrt(max(far/4, 1))
		r.steps = roundSteps(float64(r.steps) * min(far*math.Sqrt(far), 3*mostLengthening))
	}
	return r
}

// choose leaves the widths to an automatic run where the starts lie beyond the reach of the recipe's.
func (b builtin) choose(p Problem) Suggestion {
	s := For(p, optim.ByGradient)
	s.Auto = b.widths != nil && remoteness(p) > 2
	return s
}

// remoteness is how far from the middle of the usual box particles may start, in halves of its sides.
func remoteness(p Problem) (halves float64) {
	for d, usual := range p.Landscape.UsualBox {
		starts := p.Landscape.Box[d]
		if p.Start != nil {
			starts = landscape.Range{Lo: p.Start[d], Hi: p.Start[d]}
		}
		middle := float64((usual.Lo + usual.Hi) / 2)
		halves = max(halves, 2*max(starts.Hi-middle, middle-starts.Lo)/usual.Width())
	}
	return halves
}
