package swarm

import (
	"cmp"

	"mlsgd/core/optim"
	"mlsgd/core/simd"
	"mlsgd/core/smoothing"
)

const (
	maxDim = simd.MaxDraws - 2 // the ball kernel draws two more normals than it has coordinates
	// Each term of a formula is compiled alone when batches are drawn from it.
	maxBatchedTerms = 256
)

// complete fills in the defaults and refuses what makes no sense.
func (r *Run) complete() error {
	l := r.Landscape
	if l == nil {
		return optim.Refuse("landscape", "a run needs one")
	}
	if r.Box == nil {
		r.Box = l.Box
	}
	if r.Batch >= smoothing.Parts(l) {
		r.Batch = 0
	}
	r.Kernel, r.Samples = cmp.Or(r.Kernel, smoothing.Kernels[0]), cmp.Or(r.Samples, 1)
	r.Price = cmp.Or(r.Price, 1)
	if r.Optimizer == nil {
		r.Optimizer = optim.Must("sgd", optim.Options{})
	}
	switch {
	case l.Dim > maxDim:
		return optim.Refuse("dim", "takes at most %d", maxDim)
	case len(r.Box) != l.Dim:
		return optim.Refuse("box", "needs a range for each of the %d coordinates", l.Dim)
	case r.Start != nil && len(r.Start) != l.Dim:
		return optim.Refuse("start", "takes one number for each of the %d coordinates", l.Dim)
	case r.Particles < 1:
		return optim.Refuse("particles", "takes a whole number from 1")
	case r.Samples < 1 || r.Samples > simd.MaxSamples:
		return optim.Refuse("samples", "takes a whole number from 1 to %d", simd.MaxSamples)
	case r.Batch < 0:
		return optim.Refuse("batch", "takes a whole number from 1, or all")
	case r.Batch > 0 && len(l.Terms) > maxBatchedTerms:
		return optim.Refuse("batch", "draws from at most %d terms, and this formula has %d",
			maxBatchedTerms, len(l.Terms))
	}
	return nil
}
