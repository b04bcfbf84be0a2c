package smoothing

import (
	"fmt"
	"math"
	"slices"

	"mlsgd/core/formula"
	"mlsgd/core/landscape"
	"mlsgd/core/simd"
)

// MaxExactDim is the most dimensions in which smoothing is done by quadrature.
const MaxExactDim = 2

// Exact is f_σ and its derivatives by quadrature: the sampler's loop with fixed nodes and weights.
// It may be shared between goroutines.
type Exact struct {
	dim                            int
	sigma                          float64
	nodes                          simd.Table
	rough                          bool // f has kinks or jumps
	value, gradient, both, hessian *Sampler
}

// effort is how hard the choice of nodes tries.
type effort struct {
	tolerance float64
	orders    []int
	evenNodes [MaxExactDim]int
}

var (
	manyPoints = effort{1e-8, []int{4, 6, 8, 12, 16, 20, 24, 32, 48, 64, 96}, [...]int{1 << 12, 1 << 13}}
	onePoint   = effort{1e-12, []int{16, 32, 48, 64, 96, 128, 192}, [...]int{1 << 20, 1 << 21}}
)

// NewExact picks the fewest nodes that give about eight digits across the landscape's box.
// With σ = 0 it is the landscape itself, in any dimension.
func NewExact(l *landscape.Landscape, k *Kernel, sigma float64) (*Exact, error) {
	const count = 16
	probes := make([]float64, l.Dim*count)
	for d, side := range l.Box {
		for i := range count {
			probes[d*count+i] = side.Lo + float64((side.Hi-side.Lo)*Fraction(uint32(i), d))
		}
	}
	return newExact(l, k, sigma, probes, manyPoints)
}

// At gives f_σ and its gradient at one point, with as many nodes as that point needs.
func At(l *landscape.Landscape, k *Kernel, sigma float64, x []float64) (value float64, gradient []float64, err error) {
	e, err := newExact(l, k, sigma, x, onePoint)
	if err != nil {
		return 0, nil, err
	}
	f, gradient, err := e.Gradients(x)
	if err != nil {
		return 0, nil, err
	}
	return f[0], gradient, nil
}

func newExact(l *landscape.Landscape, k *Kernel, sigma float64, probes []float64, try effort) (*Exact, error) {
	e := &Exact{dim: l.Dim, sigma: sigma}
	integrands := [...]Integrand{RawValue, RawGradient, RawValueAndGradient, rawHessian}
	if sigma > 0 {
		if l.Dim > MaxExactDim {
			return nil, fmt.Errorf("exact smoothing needs one or two dimensions, and this landscape has %d", l.Dim)
		}
		e.rough = formula.HasJumps(l.F) || hasKinks(l.F)
		if e.rough {
			gradient := func(f formula.Expr, dim int) []formula.Expr {
				return k.fromValues(f, Sigma, each(dim, formula.Node))
			}
			integrands[1] = Integrand{Name: "rough g", Kernel: k, Of: gradient}
			integrands[2] = Integrand{Name: "rough fg", Kernel: k, Of: func(f formula.Expr, dim int) []formula.Expr {
				return append(Moved([]formula.Expr{f}, Sigma, each(dim, formula.Node)), gradient(f, dim)...)
			}}
		}
		for i, in := range integrands {
			integrands[i] = overNodes(in)
		}
	}
	e.value, e.gradient = NewSampler(l, integrands[0]), NewSampler(l, integrands[1])
	e.both, e.hessian = NewSampler(l, integrands[2]), NewSampler(l, integrands[3])
	if sigma == 0 {
		return e, nil
	}
	return e, e.chooseNodes(k, probes, try)
}

func hasKinks(f formula.Expr) bool {
	return formula.Reads(f, formula.OpAbs) || formula.Reads(f, formula.OpMin) || formula.Reads(f, formula.OpMax)
}

// overNodes weights an integrand by the node, and moves it there unless its kernel already has.
func overNodes(in Integrand) Integrand {
	return Integrand{Name: "exact " + in.Name, Kernel: in.Kernel, Of: func(f formula.Expr, dim int) []formula.Expr {
		outputs := in.Of(f, dim)
		if in.Kernel == nil {
			outputs = Moved(outputs, Sigma, each(dim, formula.Node))
		}
		return scaled(formula.Node(dim), outputs)
	}}
}

// chooseNodes raises the order until the next one changes nothing at the probes.
func (e *Exact) chooseNodes(k *Kernel, probes []float64, try effort) error {
	var before []float64
	for i := 0; !e.rough && i < len(try.orders); i++ {
		fewer := e.nodes
		e.nodes = k.gaussNodes(e.dim, try.orders[i])
		now, err := e.both.At(e.query(probes))
		if err != nil {
			return err
		}
		if i > 0 && settled(before, now, try.tolerance) {
			e.nodes = fewer
			return nil
		}
		before = now
	}
	e.nodes = k.evenNodes(e.dim, try.evenNodes[e.dim-1])
	return nil
}

// settled compares results relative to their upper quartile, leaving out those that are undefined.
func settled(before, now []float64, tolerance float64) bool {
	sizes := make([]float64, 0, len(now))
	for _, v := range now {
		if !math.IsNaN(v) {
			sizes = append(sizes, math.Abs(v))
		}
	}
	slices.Sort(sizes)
	for i, v := range now {
		if !math.IsNaN(v) && math.Abs(v-before[i]) > tolerance*max(math.Abs(v), sizes[len(sizes)*3/4]) {
			return false
		}
	}
	return true
}

func (e *Exact) query(x []float64) Query {
	return Query{N: len(x) / e.dim, X: x, Sigma: e.sigma, nodes: e.nodes}
}

// Nodes is how many evaluations of f one point costs.
func (e *Exact) Nodes() int { return max(e.nodes.Len(), 1) }

// Values gives f_σ at the points x.
func (e *Exact) Values(x []float64) ([]float64, error) { return e.value.At(e.query(x)) }

// Gradients gives f_σ and the columns of its gradient.
func (e *Exact) Gradients(x []float64) (f, g []float64, err error) {
	q := e.query(x)
	out, err := e.both.At(q)
	return out[:q.N:q.N], out[q.N:], err
}

// GradientsInto is Gradients for a stepper: it writes f_σ and then the gradient to out.
func (e *Exact) GradientsInto(w *Workspace, x, out []float64) error {
	q := e.query(x)
	return e.both.Mean(w, &q, out)
}

// Hessians gives the second derivatives: entry (a, b) of point i of n is at (a*dim+b)*n + i.
func (e *Exact) Hessians(x []float64) ([]float64, error) {
	w := NewWorkspace()
	defer w.Close()
	hessians := make([]float64, e.dim*len(x))
	return hessians, e.HessiansInto(w, x, hessians)
}

// HessiansInto is Hessians for a stepper.
func (e *Exact) HessiansInto(w *Workspace, x, hessians []float64) error {
	if !e.rough {
		q := e.query(x)
		return e.hessian.Mean(w, &q, hessians)
	}
	// A kink's curvature lies in no node, so take differences of the smoothed gradient.
	n, h := len(x)/e.dim, e.sigma/4
	clear(hessians)
	for a := range e.dim {
		for _, step := range []float64{h, -h} {
			moved := slices.Clone(x)
			for i := range n {
				moved[a*n+i] += step
			}
			g, err := e.gradient.At(e.query(moved))
			if err != nil {
				return err
			}
			for j, slope := range g {
				b, i := j/n, j%n
				hessians[(a*e.dim+b)*n+i] += slope / (4 * step)
				hessians[(b*e.dim+a)*n+i] += slope / (4 * step)
			}
		}
	}
	return nil
}
