package study

import (
	"math"
	"slices"

	"mlsgd/core/landscape"
	"mlsgd/core/numeric"
	"mlsgd/core/optim"
	"mlsgd/core/optim/linesearch"
	"mlsgd/core/smoothing"
	"mlsgd/core/swarm"
)

// Premises is what Theorem 3.6 assumes of one layer on a region.
type Premises struct {
	Constants
	PL       float64 // the μ of ½‖∇f_σ‖² ≥ μ(f_σ − f_σ*)
	Floor    float64 // f_σ*
	HasFloor bool    // false if the error cannot even be measured
}

// smoothedLayer is a run's landscape at one σ.
type smoothedLayer struct {
	*swarm.Run
	sigma float64
	raw   *smoothing.Exact
	// exact is f_σ up to a constant, at the width exactSigma; nil if that cannot be computed.
	exact      *smoothing.Exact
	exactSigma float64
}

func layerOf(r *swarm.Run, sigma float64) (y *smoothedLayer, err error) {
	l := r.Landscape
	y = &smoothedLayer{Run: r, sigma: sigma, exactSigma: sigma}
	if !hessiansAffordable(l) || (sigma > 0 && l.Dim <= smoothing.MaxExactDim && optim.HessianWork(l) > searchWork/4000) {
		return y, nil
	}
	if y.raw, err = smoothing.NewExact(l, r.Kernel, 0); err != nil {
		return nil, err
	}
	if sigma > 0 && l.Dim > smoothing.MaxExactDim {
		// Smoothing only adds a constant to a quadratic.
		const probes = 4
		hessians, err := y.raw.Hessians(scattered(r, probes).X)
		for entry := range slices.Chunk(hessians, probes) {
			if err != nil || slices.Min(entry) != slices.Max(entry) {
				return y, err
			}
		}
		y.exactSigma = 0
	}
	y.exact, err = smoothing.NewExact(l, r.Kernel, y.exactSigma)
	return y, err
}

func (y *smoothedLayer) premises(box landscape.Box) (p Premises, err error) {
	l := y.Landscape
	switch {
	case y.raw == nil:
		p.Obstacle = TooCostly
		return p, nil
	case y.exact == nil:
		p.Obstacle = Unverified
		return p, nil
	}
	p.Constants, err = gradientConstants(y.Run, box, y.sigma)
	if err != nil || p.Obstacle == Pole {
		return p, err
	}
	fails := func(o Obstacle, at []float64) {
		if p.Obstacle == None {
			p.Flaw = Flaw{o, at}
		}
	}
	hessians := afford(searchWork, optim.HessianWork(l), 8, searchPoints)
	sharpest, err := maximize(curvature(y.raw.Hessians, l.Dim, spectralNorm), p.Region, nil, hessians)
	if err != nil {
		return p, err
	}
	p.L = sharpest.Value
	if !numeric.Finite(p.L) {
		fails(Undefined, sharpest.X)
	}
	lowest, err := y.minimum(box)
	p.Floor, p.HasFloor = lowest.Value, numeric.Finite(lowest.Value) && inside(box, lowest.X)
	if err != nil || !p.HasFloor {
		fails(NoMinimum, nil)
	}
	if p.Obstacle != None {
		return p, err
	}

	// Strong convexity gives the inequality with μ = m, and smoothing keeps it.
	flattest, err := minimize(curvature(y.raw.Hessians, l.Dim, leastCurvature), p.Region, [][]float64{lowest.X}, hessians)
	if err != nil {
		return p, err
	}
	convex := flattest.Value > 1e-12*p.L
	p.PL = flattest.Value
	if convex && l.Dim > smoothing.MaxExactDim {
		return p, nil
	}
	if !convex && l.Dim <= smoothing.MaxExactDim {
		// A search can miss a small second valley, and a grid cannot.
		field, err := heightGridOf(smoothing.FieldSpec{Landscape: l, Kernel: y.Kernel, Sigma: y.sigma, Window: box}, 161)
		if err != nil {
			return p, err
		}
		if w := field.watershed(); len(w.Minima) > w.Globals {
			fails(Stationary, w.Minima[w.Globals].X)
			return p, nil
		}
	}
	weakest, err := y.leastRatio(box, lowest)
	switch {
	case convex:
		p.PL = max(p.PL, weakest.Value)
	case !(weakest.Value > 1e-6*p.L):
		fails(Stationary, weakest.X)
	case l.Dim > smoothing.MaxExactDim:
		fails(Unverified, nil)
	default:
		p.PL = weakest.Value
	}
	return p, err
}

func (y *smoothedLayer) points() int {
	return afford(searchWork, optim.PointWork(y.Landscape, 0)*float64(y.exact.Nodes()), 400, searchPoints)
}

// minimum searches the box for the least f_σ, then polishes that by Newton's method.
func (y *smoothedLayer) minimum(box landscape.Box) (Spot, error) {
	const steps = 20
	goal, err := y.Goal()
	if err != nil {
		return Spot{}, err
	}
	defined := func(x []float64) ([]float64, error) {
		values, err := y.exact.Values(x)
		for i, v := range values {
			if math.IsNaN(v) {
				values[i] = math.Inf(1)
			}
		}
		return values, err
	}
	lowest, err := minimize(defined, box, goal.Points, y.points())
	if err != nil {
		return Spot{}, err
	}
	newton, err := swarm.New(swarm.Config{
		Landscape: y.Landscape, Particles: 1, Kernel: y.Kernel, Layers: []swarm.Layer{{Sigma: y.exactSigma, Steps: steps}},
		Optimizer: optim.Must("newton", optim.Options{Search: linesearch.Search{Name: "backtracking"}}),
	})
	if err != nil {
		return Spot{}, err
	}
	b := newton.BeginAt(0, lowest.X)
	if err := newton.Advance(b, steps); err != nil {
		return Spot{}, err
	}
	value, err := y.exact.Values(b.X)
	return Spot{b.X, value[0]}, err
}

// leastRatio searches for the least ½‖∇f_σ‖²/(f_σ − f_σ*). Next to the minimum that is 0/0,
// and its limit there, the least eigenvalue of the Hessian, stands in.
func (y *smoothedLayer) leastRatio(box landscape.Box, lowest Spot) (Spot, error) {
	limit, err := curvature(y.exact.Hessians, len(box), leastCurvature)(lowest.X)
	if err != nil {
		return Spot{}, err
	}
	near := 1e-6 * (math.Abs(lowest.Value) + limit[0]*y.Box.Narrowest()*y.Box.Narrowest()/100)
	return minimize(func(x []float64) ([]float64, error) {
		f, g, err := y.exact.Gradients(x)
		ratios := sumOfSquares(g, len(f))
		for i := range ratios {
			if gap := f[i] - lowest.Value; gap <= near {
				ratios[i] = limit[0]
			} else {
				ratios[i] /= 2 * gap
			}
		}
		return ratios, err
	}, box, [][]float64{lowest.X}, 2*y.points())
}
