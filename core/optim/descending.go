package optim

import (
	"slices"

	"mlsgd/core/formula"
	"mlsgd/core/optim/linesearch"
	"mlsgd/core/smoothing"
)

// descending is a Descent at work on a setup.
type descending struct {
	*Descent
	layered
	needs      needs
	lineSearch linesearch.Search // suited to the direction
}

// needsExact reports whether the method compares values or uses curvature, which noise would defeat.
func (d *descending) needsExact() bool { return d.searches || d.needs.hessian }

// After the direction's rows, a line search keeps these columns, and then the gradient.
const (
	spentColumn = iota // evaluations on this layer
	fallColumn         // of f in the last step
	valueColumn
	searchColumns
)

func (d *descending) ownSlots() int {
	if d.searches {
		return d.needs.slots + searchColumns + d.Landscape.Dim
	}
	return d.needs.slots
}

// columns gives count of a line search's columns.
func (d *descending) columns(p *Particles, first, count int) []float64 {
	return p.State[(d.needs.slots+first)*p.N:][:count*p.N]
}

func (d *descending) checkExact() error {
	const mostHessianNodes = 300_000 // its expression has about dimensions × the formula's nodes
	l, key, who := d.Landscape, "method", "Newton's method"
	if d.searches {
		key, who = "search", "a line search"
	}
	switch {
	case d.Batch > 0:
		return Refuse(key, "%s needs the whole function, and a batch changes it at every step: "+
			"use all terms, or a fixed-step gradient method", who)
	case d.smooths() && d.Estimator != smoothing.ByQuadrature:
		return Refuse(key, "%s needs a gradient without noise: use estimator exact, or sigma 0", who)
	case d.smooths() && l.Dim > smoothing.MaxExactDim:
		return Refuse(key, "%s on a smoothed layer needs its exact gradient, "+
			"which exists in one and two dimensions, not %d: use sigma 0", who, l.Dim)
	case d.needs.hessian && l.Dim > 2 && l.Dim*formula.Size(l.F) > mostHessianNodes:
		return Refuse("method", "the Hessian of this formula in %d dimensions is too large for Newton's method", l.Dim)
	case d.searches && d.Decays:
		return Refuse("schedule", "a line search picks its own step size, so it takes no schedule")
	}
	return nil
}

func (d *descending) stepper(layer Layer) (Stepper, error) {
	if !d.needsExact() {
		estimate, err := d.estimator(layer)
		return func(p *Particles, k int) error {
			if err := estimate(p, p.X, p.State[d.ownSlots()*p.N:], p.Gradient); err != nil {
				return err
			}
			d.screen(p, layer.Sigma, p.Gradient)
			d.findDirections(p, k, p.Gradient, nil)
			move(p, p.Gradient, d.RateAt(p.Step))
			return nil
		}, err
	}
	exact, err := smoothing.NewExact(d.Landscape, d.Kernel, layer.Sigma)
	return func(p *Particles, k int) error { return d.exactStep(p, k, layer, exact) }, err
}

func (d *descending) exactStep(p *Particles, k int, layer Layer, exact *smoothing.Exact) error {
	f, g, hessians, err := d.evaluate(p, k, exact)
	if err != nil {
		return err
	}
	if p.Detail != nil {
		p.Detail.Value, p.Detail.Hessian = f[0], slices.Clone(hessians)
	}
	d.screen(p, layer.Sigma, g)
	direction := p.Gradient
	copy(direction, g)
	d.findDirections(p, k, direction, hessians)
	if !d.searches {
		move(p, direction, d.RateAt(p.Step))
		return nil
	}
	return d.search(p, layer, &linesearch.Lines{
		N: p.N, X: p.X, F: f, G: g, D: direction, Fall: d.columns(p, fallColumn, 1),
		Box: d.Box, Bounded: d.Bounded,
		Evaluate: func(x, out []float64) error { return exact.GradientsInto(p.Workspace, x, out) },
	})
}

// evaluate gives f and its derivatives at the particles, with Hessians only if the direction needs them.
func (d *descending) evaluate(p *Particles, k int, exact *smoothing.Exact) (f, g, hessians []float64, err error) {
	dim := d.Landscape.Dim
	size, hessianSize := (1+dim)*p.N, 0
	if d.needs.hessian {
		hessianSize = dim * dim * p.N
	}
	both := p.Scratch(size + hessianSize)
	if d.needs.hessian {
		both, hessians = both[:size], both[size:]
		err = exact.HessiansInto(p.Workspace, p.X, hessians)
	}
	if d.searches {
		both = d.columns(p, valueColumn, 1+dim) // where the last search, if there was one, has left them
	}
	if err == nil && (!d.searches || k == 0) {
		p.Spent += p.N
		err = exact.GradientsInto(p.Workspace, p.X, both)
	}
	for i := 0; d.searches && k == 0 && i < p.N; i++ {
		d.columns(p, spentColumn, 1)[i] = 1
	}
	return both[:p.N], both[p.N:], hessians, err
}

// findDirections overwrites the gradients g with the directions.
func (d *descending) findDirections(p *Particles, k int, g, hessians []float64) {
	dim := d.Landscape.Dim
	if p.Detail != nil {
		p.Detail.Heading = "The update"
		p.Detail.define("Δx", "the direction")
		p.Detail.define("t", "the step size")
		defer d.direction.explain(p.Detail)
	}
	find := d.direction.finder(dim)
	if find == nil {
		return
	}
	v := particleView{
		k: k, x: make([]float64, dim), g: make([]float64, dim), hessian: make([]float64, len(hessians)/p.N),
		scratch: make([]float64, dim), detail: p.Detail,
	}
	n, x, state, slots := p.N, p.X, p.State, d.needs.slots
	for i := range n {
		gather(v.x, x, i, n)
		gather(v.g, g, i, n)
		gather(v.hessian, hessians, i, n)
		v.memory = state[i*slots:][:slots]
		find(&v)
		for j := 0; d.Bounded && j < dim; j++ {
			// A coordinate that the box holds back stays there, whatever its curvature with others.
			if g[j*n+i] == 0 && (v.x[j] == d.Box[j].Lo || v.x[j] == d.Box[j].Hi) {
				v.g[j] = 0
			}
		}
		scatter(g, v.g, i, n)
	}
	if d.Bounded {
		ProjectGradient(d.Box, p.X, g)
	}
	p.screen(g, 0) // a nearly flat Hessian can overflow the direction
}

func (d *descending) search(p *Particles, layer Layer, lines *linesearch.Lines) error {
	spent := d.columns(p, spentColumn, 1)
	if d.Budget > 0 {
		lines.Allowed = func(i int) int { return layer.Steps - int(spent[i]) }
	}
	if s := p.Detail; s != nil {
		s.Search = &d.lineSearch
		lines.Observe = func(t linesearch.Trial) { s.Trials = append(s.Trials, t) }
	}
	rays, err := d.lineSearch.Run(&p.lines, lines)
	if err != nil {
		return err
	}
	for i := range rays {
		ray := &rays[i]
		p.Spent += ray.Trials
		spent[i] += float64(ray.Trials)
		switch {
		case d.Budget > 0 && int(spent[i]) >= layer.Steps:
			p.Stop(i, Exhausted)
		case ray.Outcome == linesearch.NoLower:
			p.Stop(i, Stalled)
		case ray.Outcome == linesearch.Unbounded:
			p.Stop(i, Diverged)
		}
	}
	if p.Detail != nil {
		p.Detail.noteMove(lines.D, rays[0].End.T)
	}
	return nil
}
