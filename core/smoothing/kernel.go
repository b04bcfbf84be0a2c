// Package smoothing convolves a landscape with a kernel, f_σ = f ∗ φ_σ: by sampling, as the
// swarm does; by quadrature; and on a grid, for pictures.
//
// Many points are always one flat slice of columns: coordinate d of point i of n is x[d*n+i].
package smoothing

import (
	"math"

	"mlsgd/core/formula"
)

// Kernel is a symmetric distribution of offsets u with variance 1 in each coordinate.
type Kernel struct {
	Name  string
	Reach float64 // of one coordinate: the edge of the support, or where the tails stop showing
	Round bool    // uniform in a ball of radius √(dim+2); other kernels have independent coordinates
	// Density is that of u in one dimension.
	Density func(u float64) float64

	// draw makes one random offset.
	draw func(dim int) []formula.Expr
	// score turns an offset into a point p and weights w with ∇f_σ(x) = E[f(x + σp)·w]/σ.
	score func(u []formula.Expr) (p, w []formula.Expr)
	// gauss is the Gauss rule of an order in one dimension.
	gauss func(order int) rule
	// span is how far an even grid of nodes must reach.
	span float64
	// isotropic kernels look the same after a rotation.
	isotropic bool
}

var root3 = math.Sqrt(3)

// Kernels lists the kernels, the default first.
var Kernels = []*Kernel{
	{
		Name: "gaussian", Reach: 4, span: 6, isotropic: true, gauss: hermite,
		Density: func(u float64) float64 { return math.Exp(-u*u/2) / math.Sqrt(2*math.Pi) },
		draw:    func(dim int) []formula.Expr { return each(dim, formula.Normal) },
		score:   func(u []formula.Expr) (p, w []formula.Expr) { return u, u },
	},
	{
		Name: "box", Reach: root3, span: root3, gauss: legendre, Density: flat, score: cubeSurface,
		draw: func(dim int) []formula.Expr { return scaled(formula.Const(root3), each(dim, formula.Uniform)) },
	},
	{
		Name: "ball", Reach: root3, span: root3, Round: true, isotropic: true, gauss: legendre, Density: flat,
		// The first n coordinates of a point on the sphere in n + 2 dimensions are uniform in the ball.
		draw: func(dim int) []formula.Expr { return onSphere(each(dim+2, formula.Normal), dim)[:dim] },
		score: func(u []formula.Expr) (p, w []formula.Expr) {
			p = onSphere(u, len(u))
			return p, scaled(formula.Const(float64(len(u))/float64(len(u)+2)), p)
		},
	},
	{
		Name: "laplace", Reach: 8, span: 13, gauss: twoSidedLaguerre,
		Density: func(u float64) float64 { return math.Exp(-math.Sqrt2*math.Abs(u)) / math.Sqrt2 },
		draw: func(dim int) []formula.Expr {
			return scaled(formula.Const(-math.Sqrt2/2), each(dim, func(d int) formula.Expr {
				v := formula.Uniform(d)
				return formula.Mul(formula.Sign(v), formula.Log(formula.Abs(v)))
			}))
		},
		score: func(u []formula.Expr) (p, w []formula.Expr) {
			return u, scaled(formula.Const(math.Sqrt2), each(len(u), func(d int) formula.Expr { return formula.Sign(u[d]) }))
		},
	},
}

// KernelNamed gives the kernel of that name, or nil.
func KernelNamed(name string) *Kernel {
	for _, k := range Kernels {
		if k.Name == name {
			return k
		}
	}
	return nil
}

func flat(u float64) float64 {
	if math.Abs(u) > root3 {
		return 0
	}
	return 1 / (2 * root3)
}

// onSphere stretches v to the radius of the ball kernel in dim dimensions.
func onSphere(v []formula.Expr, dim int) []formula.Expr {
	squares := each(len(v), func(d int) formula.Expr { return formula.Mul(v[d], v[d]) })
	return scaled(formula.Sqrt(formula.Div(formula.Const(float64(dim+2)), formula.Sum(squares...))), v)
}

// cubeSurface pushes u out to the cube's surface and weights it by the normal there: by the
// divergence theorem, only the surface counts in the gradient of a uniform average.
func cubeSurface(u []formula.Expr) (p, w []formula.Expr) {
	longest := formula.Abs(u[0])
	for _, coordinate := range u[1:] {
		longest = formula.Max(longest, formula.Abs(coordinate))
	}
	onFace := each(len(u), func(d int) formula.Expr { return formula.Equal(formula.Abs(u[d]), longest) })
	normal := each(len(u), func(d int) formula.Expr { return formula.Mul(onFace[d], formula.Sign(u[d])) })
	areaOverVolume := formula.Const(float64(len(u)) / root3)
	return scaled(formula.Div(formula.Const(root3), longest), u),
		scaled(formula.Div(areaOverVolume, formula.Sum(onFace...)), normal)
}

func each(n int, item func(int) formula.Expr) []formula.Expr {
	items := make([]formula.Expr, n)
	for i := range items {
		items[i] = item(i)
	}
	return items
}

func scaled(by formula.Expr, v []formula.Expr) []formula.Expr {
	return each(len(v), func(d int) formula.Expr { return formula.Mul(by, v[d]) })
}
