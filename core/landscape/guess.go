package landscape

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"mlsgd/core/formula"
	"mlsgd/core/simd"
)

const probes = 128

// guess returns the adviser of a landscape that nobody has tuned. It probes f only once a method
// is asked for, so a formula that runs with automatic widths costs nothing here.
func (l *Landscape) guess(f formula.Expr, steps int) func(string, int) map[string]string {
	probed := sync.OnceValue(func() recipe {
		return recipe{steps: steps, rate: safeRate(f, l.Box), stride: l.Box.narrowest() / 500}
	})
	return func(method string, batch int) map[string]string {
		if method == "" {
			return map[string]string{}
		}
		return probed().suggest(method, batch)
	}
}

// safeRate is a rate that is stable nearly all over the box: below one over the largest curvature,
// found by power iteration on differences of the gradient, and too small to cross the box in a few steps.
func safeRate(f formula.Expr, box Box) float64 {
	const fallback, iterations = 0.01, 4
	gradient, width := formula.Gradient(f, len(box)), box.narrowest()
	random := rand.New(rand.NewPCG(1, 3))
	x, direction := make([][]float64, len(box)), make([][]float64, len(box))
	for d, r := range box {
		for range probes {
			x[d], direction[d] = append(x[d], r.at(random.Float64())), append(direction[d], random.Float64()-0.5)
		}
	}
	g, err := simd.Evaluate(gradient, x)
	if err != nil {
		return fallback // the run will report it
	}
	nudge := width * 1e-6
	for range iterations {
		size := lengths(direction)
		for d := range direction {
			for i := range probes {
				direction[d][i] = x[d][i] + float64(nudge*direction[d][i])/size[i]
			}
		}
		if direction, err = simd.Evaluate(gradient, direction); err != nil {
			return fallback
		}
		for d := range direction {
			for i := range probes {
				direction[d][i] = (direction[d][i] - g[d][i]) / nudge
			}
		}
	}
	rate := min(0.5/quantile(lengths(direction), 0.98), width/50/quantile(lengths(g), 0.5))
	if !(rate > 0) || math.IsInf(rate, 0) {
		return fallback
	}
	return rate
}

func lengths(columns [][]float64) []float64 {
	sizes := make([]float64, probes)
	for i := range sizes {
		for _, column := range columns {
			sizes[i] += float64(column[i] * column[i])
		}
		sizes[i] = math.Sqrt(sizes[i])
	}
	return sizes
}

// quantile is of the finite values above 0, and 0 if there are none.
func quantile(values []float64, share float64) float64 {
	values = slices.DeleteFunc(values, func(v float64) bool { return !(v > 0) || math.IsInf(v, 0) })
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[int(share*float64(len(values)))]
}
