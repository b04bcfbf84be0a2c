package smoothing

import (
	"mlsgd/core/formula"
	"mlsgd/core/landscape"
)

// Estimator is a way to find the smoothed gradient ∇f_σ.
type Estimator struct {
	Name string
	// Paired estimators use their N points as mirrored pairs, and round an odd N up.
	Paired bool
	// remembers is nil unless it keeps numbers from step to step: see Slots.
	remembers func(dim int) int
	// New prepares it for one layer, with sigma > 0. It may compile and probe the landscape.
	New func(l *landscape.Landscape, k *Kernel, sigma float64) (Source, error)
}

// Source gives gradients on one layer. state has a column for each of the estimator's slots.
type Source func(w *Workspace, q Query, state, gradient []float64) error

var (
	// FromGradients is the paper's equation 31: (1/N)·Σ ∇f(x + σuᵢ).
	FromGradients = &Estimator{
		Name: "gradients",
		New: func(l *landscape.Landscape, k *Kernel, _ float64) (Source, error) {
			moved := func(f formula.Expr, dim int) []formula.Expr {
				return Moved(gradientOf(f, dim), Sigma, k.draw(dim))
			}
			return Sampling(l, Integrand{Name: "gradients", Kernel: k, Of: moved}), nil
		},
	}

	// FromValues needs no derivative, so it is right across jumps, and it is quiet at large σ.
	FromValues = &Estimator{
		Name: "values", Paired: true,
		New: func(l *landscape.Landscape, k *Kernel, _ float64) (Source, error) {
			return Sampling(l, Integrand{Name: "values", Kernel: k, Of: func(f formula.Expr, dim int) []formula.Expr {
				return k.fromValues(f, Sigma, k.draw(dim))
			}}), nil
		},
	}

	// ByQuadrature is the exact smoothed gradient, in one and two dimensions.
	ByQuadrature = &Estimator{
		Name: "exact",
		New: func(l *landscape.Landscape, k *Kernel, sigma float64) (Source, error) {
			e, err := NewExact(l, k, sigma)
			if err != nil {
				return nil, err
			}
			return func(w *Workspace, q Query, _, gradient []float64) error {
				q.nodes = e.nodes
				return e.gradient.Mean(w, &q, gradient)
			}, nil
		},
	}
)

// Estimators lists the estimators by which a scene may name one.
var Estimators = []*Estimator{FromGradients, FromValues, Blend, ByQuadrature}

// EstimatorNamed gives the estimator of that name, or nil.
func EstimatorNamed(name string) *Estimator {
	for _, e := range Estimators {
		if e.Name == name {
			return e
		}
	}
	return nil
}

// EstimatorFor is the default: gradients, unless the landscape has jumps that they would miss.
func EstimatorFor(l *landscape.Landscape) *Estimator {
	if formula.HasJumps(l.F) {
		return FromValues
	}
	return FromGradients
}

// Slots is how many numbers it remembers for each point. They start each layer at 0.
func (e *Estimator) Slots(dim int) int {
	if e.remembers == nil {
		return 0
	}
	return e.remembers(dim)
}

// Draws is how many random offsets make N points, which is what Query.Samples counts.
func (e *Estimator) Draws(n int) int {
	if e.Paired {
		return (n + 1) / 2
	}
	return n
}

// Cost is the evaluations that one estimate from N points spends. An exact gradient counts as one.
func (e *Estimator) Cost(n int) int {
	switch {
	case e == ByQuadrature:
		return 1
	case e.Paired:
		return 2 * e.Draws(n)
	}
	return n
}

// Sampling is the source that averages an integrand and remembers nothing.
func Sampling(l *landscape.Landscape, in Integrand) Source {
	s := NewSampler(l, in)
	return func(w *Workspace, q Query, _, gradient []float64) error { return s.Mean(w, &q, gradient) }
}

// SamplePoints replays the points at which a query of one point evaluated the landscape.
// With paired, each draw gives a point and then its mirror image.
func SamplePoints(l *landscape.Landscape, k *Kernel, paired bool, q Query) ([]float64, error) {
	in, sides := Integrand{Name: "offsets", Kernel: k}, []float64{1}
	if paired {
		in.Name, sides = "paired offsets", []float64{1, -1}
	}
	in.Of = func(_ formula.Expr, dim int) []formula.Expr {
		u := k.draw(dim)
		if paired {
			u, _ = k.score(u)
		}
		return u
	}
	offsets, n := NewSampler(l, in), q.Samples*len(sides)
	points := make([]float64, l.Dim*n)
	for draw := range q.Samples {
		u, err := offsets.At(Query{N: 1, Keys: q.Keys, StepKey: q.StepKey, FirstSample: q.FirstSample + draw})
		if err != nil {
			return nil, err
		}
		for d := range u {
			for s, side := range sides {
				points[d*n+draw*len(sides)+s] = q.X[d] + float64(side*q.Sigma*u[d])
			}
		}
	}
	return points, nil
}
