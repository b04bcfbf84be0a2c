package study

import (
	"math"

	"mlsgd/core/formula"
	"mlsgd/core/landscape"
	"mlsgd/core/numeric"
	"mlsgd/core/optim"
	"mlsgd/core/smoothing"
	"mlsgd/core/swarm"
)

// searchWork is what the search for one constant may take, and searchPoints the most that it needs.
const searchWork, searchPoints = 4e7, 4000

// Constants are those of the paper's Assumptions 3.1 and 3.3, as the greatest found in a region.
type Constants struct {
	Region landscape.Box
	M      float64 // max ‖∇f‖²
	S2     float64 // max E‖g − ∇f‖² over the batches: the σ² of the paper's section 3.1
	L      float64 // max ‖∇²f‖; only where it is needed
	Flaw
}

// Variance is the bound of Lemma 3.5(b) for n samples.
func (c Constants) Variance(n float64) float64 { return c.S2 + (c.S2+c.M)/n }

// Reach is how far, in units of σ, a kernel's samples lie along one coordinate.
func Reach(k *smoothing.Kernel, dim int) float64 {
	if k.Round {
		return math.Sqrt(float64(dim + 2))
	}
	return k.Reach
}

// gradientConstants finds M and S2 over a box and as far beyond it as the kernel reaches.
func gradientConstants(r *swarm.Run, box landscape.Box, sigma float64) (Constants, error) {
	l := r.Landscape
	c := Constants{Region: widen(box, sigma*Reach(r.Kernel, l.Dim))}
	raw, err := smoothing.NewExact(l, r.Kernel, 0)
	if err != nil {
		return c, err
	}
	goal, err := r.Goal()
	if err != nil {
		return c, err
	}
	points := afford(searchWork, optim.PointWork(l, 0), 16, searchPoints)
	c.Flaw, err = roughness(raw, c.Region, goal.Points, 8*points)
	if err != nil ||
		(c.Obstacle != None && c.Obstacle != Kink) {
		return c, err
	}
	steepest, err := maximize(squaredSlope(raw), c.Region, nil, points)
	c.M = steepest.Value
	if err == nil && r.Batch > 0 && numeric.Finite(c.M) {
		steepest, err = maximize(batchVariance(l, raw, r.Batch), c.Region, nil,
			afford(searchWork, optim.PointWork(l, smoothing.Parts(l)), 16, points))
		c.S2 = max(steepest.Value, 0)
	}
	if !numeric.Finite(c.M + c.S2) {
		c.Flaw = Flaw{Undefined, steepest.X}
	}
	return c, err
}

// squaredSlope measures ‖∇f‖².
func squaredSlope(e *smoothing.Exact) objective {
	return func(x []float64) ([]float64, error) {
		f, g, err := e.Gradients(x)
		return sumOfSquares(g, len(f)), err
	}
}

// sumOfSquares gives the squared length of each of n vectors.
func sumOfSquares(vectors []float64, n int) []float64 {
	sums := make([]float64, n)
	for i, v := range vectors {
		sums[i%n] += v * v
	}
	return sums
}

// batchVariance measures E‖g − ∇f‖² for b of T parts drawn without replacement, exactly: it is
// the variance of one part's gradient, scaled to be unbiased, times (T − b)/(b(T − 1)).
func batchVariance(l *landscape.Landscape, raw *smoothing.Exact, batch int) objective {
	parts, b := float64(smoothing.Parts(l)), float64(batch)
	squared := func(f formula.Expr) formula.Expr {
		slopes := formula.Gradient(f, l.Dim)
		for d, slope := range slopes {
			slopes[d] = formula.Mul(slope, slope)
		}
		return formula.Sum(slopes...)
	}
	moment := landscape.Landscape{Dim: l.Dim, Data: l.Data}
	if l.Data != nil {
		moment.F = squared(l.Data.Loss)
	} else {
		terms := make([]formula.Expr, len(l.Terms))
		for i, term := range l.Terms {
			terms[i] = squared(term)
		}
		moment.F = formula.Mul(formula.Const(parts), formula.Sum(terms...))
	}
	return func(x []float64) ([]float64, error) {
		variances, err := smoothing.Values(&moment, x)
		if err != nil {
			return nil, err
		}
		means, err := squaredSlope(raw)(x)
		for i, mean := range means {
			variances[i] = (variances[i] - mean) * (parts - b) / (b * (parts - 1))
		}
		return variances, err
	}
}

// curvature measures what pick makes of the least and greatest eigenvalues of the Hessian.
func curvature(hessiansAt objective, dim int, pick func(least, greatest float64) float64) objective {
	return func(x []float64) ([]float64, error) {
		hessians, err := hessiansAt(x)
		if err != nil {
			return nil, err
		}
		values, hessian := make([]float64, len(x)/dim), make([]float64, dim*dim)
		for i := range values {
			for entry := range hessian {
				hessian[entry] = hessians[entry*len(values)+i]
			}
			values[i] = pick(spectrum(hessian, dim))
		}
		return values, nil
	}
}

func leastCurvature(least, _ float64) float64      { return least }
func spectralNorm(least, greatest float64) float64 { return max(-least, greatest) }

// hessiansAffordable reports whether a few Hessians of a landscape can be compiled and searched.
func hessiansAffordable(l *landscape.Landscape) bool {
	const mostNodes = 150_000
	return optim.HessianWork(l) < searchWork/8 && l.Dim*formula.Size(l.F) < mostNodes
}
