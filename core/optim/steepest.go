package optim

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mlsgd/core/optim/linalg"
)

// Norms lists the norms of steepest descent, the default first.
var Norms = []string{"l2", "l1", "linf", "quadratic"}

// Norm is the direction of steepest descent: the unit step on which the tangent plane falls most, scaled by the dual
// norm of g.
type Norm struct {
	Name   string
	Metric []float64 // P of the quadratic norm: its diagonal, or all of it row by row; default I
}

func newSteepest(about About, o Options) (Optimizer, error) {
	norm := Norm{cmp.Or(o.Norm.Name, Norms[0]), o.Norm.Metric}
	switch {
	case !slices.Contains(Norms, norm.Name):
		return nil, Refuse("norm", "takes one of %s", strings.Join(Norms, ", "))
	case norm.Name == "quadratic":
		return newDescent(about, norm, o.Search, "norm", "metric")
	}
	return newDescent(about, norm, o.Search, "norm")
}

func (n Norm) prepare(dim int) (needs, error) {
	if n.Name != "quadratic" {
		return needs{}, nil
	}
	if size := len(n.Metric); size != 0 && size != dim && size != dim*dim {
		return needs{}, Refuse("metric", "takes the %d numbers of P's diagonal, or all %d row by row", dim, dim*dim)
	}
	p := n.matrix(dim)
	for entry := range p {
		if p[entry] != p[entry%dim*dim+entry/dim] {
			return needs{}, Refuse("metric", "P must be symmetric")
		}
	}
	if !linalg.NewCholesky(dim).Decompose(p, 0) {
		return needs{}, Refuse("metric", "P must be positive definite, or it is no norm")
	}
	return needs{}, nil
}

// matrix is all of P.
func (n Norm) matrix(dim int) []float64 {
	if len(n.Metric) == dim*dim {
		return n.Metric
	}
	p := make([]float64, dim*dim)
	for d := range dim {
		p[d*dim+d] = 1
		if len(n.Metric) > 0 {
			p[d*dim+d] = n.Metric[d]
		}
	}
	return p
}

func (n Norm) finder(dim int) func(*particleView) {
	switch n.Name {
	case "l1":
		return func(v *particleView) { keepLargest(v.g) }
	case "linf":
		return func(v *particleView) { spreadEvenly(v.g) }
	case "quadratic": // d = P⁻¹g
		factor := linalg.NewCholesky(dim)
		factor.Decompose(n.matrix(dim), 0)
		return func(v *particleView) { factor.Solve(v.g) }
	}
	return nil
}

func (n Norm) explain(s *Step) {
	s.Equations = []string{"Δx = ‖g‖* · argmin{gᵀv : ‖v‖ ≤ 1}", "x ← x + t·Δx"}
	s.define("v", "a step within the unit ball")
	s.define("‖g‖*", "the dual norm: the most that gᵀv can be")
	s.Norm = &Norm{Name: n.Name}
	if n.Name == "quadratic" {
		s.Norm.Metric = n.matrix(len(s.X))
	}
}

// keepLargest leaves the one coordinate with the largest |∂f|.
func keepLargest(g []float64) {
	largest := 0
	for d := range g {
		if math.Abs(g[d]) > math.Abs(g[largest]) {
			largest = d
		}
	}
	clear(g[:largest])
	clear(g[largest+1:])
}

// spreadEvenly gives ‖g‖₁·sign g.
func spreadEvenly(g []float64) {
	sum := 0.0
	for _, slope := range g {
		sum += math.Abs(slope)
	}
	for d, slope := range g {
		if slope != 0 {
			g[d] = math.Copysign(sum, slope)
		}
	}
}
