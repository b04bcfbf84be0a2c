package swarm

import (
	"cmp"
	"math"
	"slices"

	"mlsgd/core/descent"
	"mlsgd/core/formula"
	"mlsgd/core/simd"
	"mlsgd/core/smoothing"
)

const (
	maxDim = simd.MaxDraws - 2 // the ball kernel draws two more normals than it has coordinates
	// Each term of a formula is compiled alone when batches are drawn from it.
	maxBatchedTerms = 256
	// A Hessian's expression has about dimensions × the formula's nodes.
	maxHessianNodes = 300_000
)

// complete fills in the defaults and refuses what makes no sense.
func (r *Run) complete() (err error) {
	l := r.Landscape
	if l == nil {
		return descent.Refuse("landscape", "a run needs one")
	}
	if r.Box == nil {
		r.Box = l.Box
	}
	if r.Batch >= smoothing.Parts(l) {
		r.Batch = 0
	}
	r.Kernel, r.Samples = cmp.Or(r.Kernel, smoothing.Kernels[0]), cmp.Or(r.Samples, 1)
	if r.Method, err = r.Method.Complete(l.Dim); err != nil {
		return err
	}
	r.Rule = descent.RuleNamed(r.Method.Name)
	switch {
	case l.Dim > maxDim:
		return descent.Refuse("dim", "takes at most %d", maxDim)
	case len(r.Box) != l.Dim:
		return descent.Refuse("box", "needs a range for each of the %d coordinates", l.Dim)
	case r.Start != nil && len(r.Start) != l.Dim:
		return descent.Refuse("start", "takes one number for each of the %d coordinates", l.Dim)
	case r.Particles < 1:
		return descent.Refuse("particles", "takes a whole number from 1")
	case r.Samples < 1 || r.Samples > simd.MaxSamples:
		return descent.Refuse("samples", "takes a whole number from 1 to %d", simd.MaxSamples)
	case r.Batch < 0:
		return descent.Refuse("batch", "takes a whole number from 1, or all")
	case r.Batch > 0 && len(l.Terms) > maxBatchedTerms:
		return descent.Refuse("batch", "draws from at most %d terms, and this formula has %d", maxBatchedTerms, len(l.Terms))
	}
	if r.Auto {
		return r.planAuto()
	}
	if err := r.checkLayers(); err != nil {
		return err
	}
	return r.chooseEstimator()
}

func (r *Run) checkLayers() error {
	if len(r.Layers) == 0 {
		return descent.Refuse("sigma", "needs at least one width; 0 is no smoothing")
	}
	for _, layer := range r.Layers {
		if !(layer.Sigma >= 0) || math.IsInf(layer.Sigma, 0) {
			return descent.Refuse("sigma", "takes widths of 0 or more")
		}
		if layer.Steps < 0 {
			return descent.Refuse("steps", "takes a whole number of 0 or more")
		}
	}
	switch {
	case r.Method.Searching() && r.Mu > 0:
		return descent.Refuse("schedule", "a line search picks its own step size, so the step cannot also decay")
	case !r.Method.Searching() && !(r.Mu > 0) && !(r.Rate > 0):
		return descent.Refuse("rate", "takes a number above 0")
	}
	return nil
}

// needsExact reports whether the method compares values or uses curvature, which noise would defeat.
func (r *Run) needsExact() bool { return r.Method.Searching() || r.Rule.NeedsHessian }

func (r *Run) chooseEstimator() error {
	l := r.Landscape
	smooths := slices.ContainsFunc(r.Layers, func(layer Layer) bool { return layer.Sigma > 0 })
	key, needy := "method", "Newton's method"
	if r.Method.Searching() {
		key, needy = "search", "a line search"
	}
	if r.Estimator == nil {
		if r.Estimator = smoothing.EstimatorFor(l); r.needsExact() {
			r.Estimator = smoothing.ByQuadrature
		}
	}
	switch {
	case r.needsExact() && r.Batch > 0:
		return descent.Refuse(key, "%s needs the whole function, and a batch changes it at every step: use all terms, or a fixed-step gradient method", needy)
	case r.needsExact() && smooths && r.Estimator != smoothing.ByQuadrature:
		return descent.Refuse(key, "%s needs a gradient without noise: use estimator exact, or sigma 0", needy)
	case r.needsExact() && smooths && l.Dim > smoothing.MaxExactDim:
		return descent.Refuse(key, "%s on a smoothed layer needs its exact gradient, which exists in one and two dimensions, not %d: use sigma 0", needy, l.Dim)
	case r.Estimator == smoothing.ByQuadrature && smooths && l.Dim > smoothing.MaxExactDim:
		return descent.Refuse("estimator", "exact works in one and two dimensions, not %d", l.Dim)
	case r.Rule.NeedsHessian && l.Dim > 2 && l.Dim*len(formula.Order(l.F)) > maxHessianNodes:
		return descent.Refuse("method", "the Hessian of this formula in %d dimensions is too large for Newton's method", l.Dim)
	case r.Tolerance > 0 && !slices.ContainsFunc(r.Layers, func(layer Layer) bool { return r.noiseless(layer.Sigma) }):
		return descent.Refuse("tolerance", "a noisy gradient can be small by chance, so stopping needs all terms, and a layer with sigma 0 or estimator exact")
	}
	return nil
}

func (r *Run) noiseless(sigma float64) bool {
	return r.Batch == 0 && (sigma == 0 || r.Estimator == smoothing.ByQuadrature)
}
