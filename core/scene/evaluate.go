package scene

import (
	"slices"

	"mlsgd/core/numeric"
	"mlsgd/core/smoothing"
	"mlsgd/core/swarm"
)

// StatedWidth returns the σ that the scene asks to see: that of smooth, or else
// of the focused run's layer at the moment shown, which by default is the end.
// Widths that are only suggested, or automatic, count as 0. several reports
// that the scene has other widths too.
func (p *Plan) StatedWidth() (sigma float64, several bool) {
	run := p.Runs[p.View.Run]
	if p.View.Smooth >= 0 {
		return p.View.Smooth, false
	}
	if !run.Uses("sigma") || !p.perRun[p.View.Run].given("sigma") {
		return 0, false
	}
	layer := len(run.Layers) - 1
	if p.View.Moment >= 0 {
		layer, _ = run.LayerAt(p.StepOf(p.View.Run, p.View.Moment))
	}
	sigma = run.Layers[layer].Sigma
	return sigma, slices.ContainsFunc(p.Runs, func(other *swarm.Run) bool {
		return slices.ContainsFunc(other.Layers, func(l swarm.Layer) bool { return l.Sigma != sigma })
	})
}

// Evaluate returns the value and gradient at one point of the landscape smoothed
// by the focused run's kernel at the width sigma. It uses quadrature, so that a
// width above 0 needs a landscape of one or two dimensions.
func (p *Plan) Evaluate(sigma float64, at []float64) (value float64, gradient []float64, err error) {
	l := p.Landscape()
	if len(at) != l.Dim {
		return 0, nil, refuse("at", "at takes %s, one for each coordinate, not %d", numeric.Plural(l.Dim, "number"), len(at))
	}
	if sigma > 0 && l.Dim > smoothing.MaxExactDim {
		return 0, nil, refuse("sigma", "sigma takes only 0 here: quadrature needs one or two dimensions, not %d", l.Dim)
	}
	return smoothing.At(l, p.Runs[p.View.Run].Kernel, sigma, at)
}
