package smoothing

import (
	"slices"

	"mlsgd/core/formula"
	"mlsgd/core/recent"
)

// Integrand is what a Sampler averages.
type Integrand struct {
	// Name identifies it among those of the same kernel, so that compiled programs can be kept.
	Name   string
	Kernel *Kernel
	// Of gives the outputs for a function of dim coordinates. They must be linear in f,
	// because f may be one term or one row of a sum.
	Of func(f formula.Expr, dim int) []formula.Expr
}

// Sigma reads Query.Sigma in an integrand.
var Sigma = formula.Scalar(0)

// Draw is one sample's random offset u, for use in an integrand.
func (k *Kernel) Draw(dim int) []formula.Expr { return k.draw(dim) }

// Moved evaluates expressions at x + σu in place of x.
func Moved(es []formula.Expr, sigma formula.Expr, u []formula.Expr) []formula.Expr {
	with := make(map[formula.Expr]formula.Expr, len(u))
	for d, offset := range u {
		with[formula.Var(d)] = formula.Add(formula.Var(d), formula.Mul(sigma, offset))
	}
	return formula.Substitute(es, with)
}

// fromValues estimates ∇f_σ from the values at a mirrored pair of points, which cancels f's level:
//
//	(f(x + σp) − f(x − σp))·w / 2σ
func (k *Kernel) fromValues(f, sigma formula.Expr, u []formula.Expr) []formula.Expr {
	p, w := k.score(u)
	ahead, behind := Moved([]formula.Expr{f}, sigma, p)[0], Moved([]formula.Expr{f}, formula.Neg(sigma), p)[0]
	return scaled(formula.Mul(formula.Sub(ahead, behind), formula.Div(formula.Const(0.5), sigma)), w)
}

type gradientKey struct {
	f   formula.Expr
	dim int
}

// lastGradient serves the several programs of a run, most of which start from the same derivative.
var lastGradient = recent.Cache[gradientKey, []formula.Expr]{Size: 1}

func gradientOf(f formula.Expr, dim int) []formula.Expr {
	g, _ := lastGradient.Get(gradientKey{f, dim}, func() ([]formula.Expr, error) {
		return formula.Gradient(f, dim), nil
	})
	return slices.Clone(g)
}

// The integrands of the landscape itself, with no smoothing.
var (
	// RawValue is f.
	RawValue = Integrand{Name: "f", Of: func(f formula.Expr, _ int) []formula.Expr { return []formula.Expr{f} }}
	// RawGradient is ∇f.
	RawGradient = Integrand{Name: "g", Of: gradientOf}
	// RawValueAndGradient is f, then ∇f.
	RawValueAndGradient = Integrand{Name: "fg", Of: func(f formula.Expr, dim int) []formula.Expr {
		return append([]formula.Expr{f}, gradientOf(f, dim)...)
	}}
	rawHessian = Integrand{Name: "h", Of: func(f formula.Expr, dim int) []formula.Expr {
		hessian := make([]formula.Expr, dim*dim)
		for i, slope := range formula.Gradient(f, dim) {
			for j, entry := range formula.Gradient(slope, i+1) {
				hessian[i*dim+j], hessian[j*dim+i] = entry, entry
			}
		}
		return hessian
	}}
)
