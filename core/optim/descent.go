package optim

import (
	"cmp"
	"slices"

	"mlsgd/core/formula"
	"mlsgd/core/optim/linesearch"
	"mlsgd/core/smoothing"
)

var directionMethods = []Method{
	{"steepest", "Steepest descent", Curvature, BySearch, newSteepest},
	{"newton", "Newton", Curvature, ByUnit, newNewton},
}

// Descent is the textbook's general descent method: find a direction, then go along it by a line search or at a rate.
type Descent struct {
	about     About
	direction direction
	Search    linesearch.Search
}

// direction turns the gradient g into d, for the step x ← x − t·d.
type direction interface {
	// prepare checks it for a dimension, and says what it needs there.
	prepare(dim int) (needs, error)
	// finder makes a function for one goroutine that overwrites v.g with d.
	finder(dim int) func(v *particleView)
	// explain gives the equations of a step, and adds what else it shows.
	explain(s *Step)
}

// needs are a direction's demands.
type needs struct {
	slots   int // numbers that it remembers for each particle
	hessian bool
}

// particleView is one particle's numbers, each in one piece.
type particleView struct {
	k             int // steps already taken on this layer
	x, g, hessian []float64
	memory        []float64
	detail        *Step
}

func newDescent(about About, d direction, search linesearch.Search, keys ...string) (Optimizer, error) {
	search, key, reason := search.Complete()
	if reason != "" {
		return nil, Refuse(key, "%s", reason)
	}
	about.Keys = slices.Concat(layerKeys, keys, []string{"search"}, search.Keys())
	if !search.Searches() {
		about.Keys = append(about.Keys, rateKeys...)
	}
	return &Descent{about, d, search}, nil
}

// orSearch lets plain gradient descent take a line search in place of its rate.
func orSearch(build func(About, Options) (Optimizer, error)) func(About, Options) (Optimizer, error) {
	return func(about About, o Options) (Optimizer, error) {
		if o.Search.Searches() {
			return newDescent(about, downhill{}, o.Search)
		}
		return build(about, o)
	}
}

// About implements Optimizer.
func (m *Descent) About() About { return m.about }

// Plan implements Optimizer.
func (m *Descent) Plan(setup Setup) (*Plan, error) {
	needs, err := m.direction.prepare(setup.Landscape.Dim)
	if err != nil {
		return nil, err
	}
	d := &descending{Descent: m, needs: needs}
	d.layered = layered{Setup: setup, gradients: 1 + m.Search.TypicalTrials(), searches: m.Search.Searches()}
	if d.needsExact() {
		d.Estimator = cmp.Or(d.Estimator, smoothing.ByQuadrature)
		if err := d.checkExact(); err != nil {
			return nil, err
		}
	}
	plan, err := d.plan(d.ownSlots(), d.stepper)
	for i := 0; err == nil && needs.hessian && i < len(plan.Phases); i++ {
		work := plan.Phases[i].Work
		plan.Phases[i].Work = func() float64 { return work() + HessianWork(setup.Landscape) }
	}
	return plan, err
}

// descending is a Descent at work on a setup.
type descending struct {
	*Descent
	layered
	needs needs
}

// needsExact reports whether the method compares values or uses curvature, which noise would defeat.
func (d *descending) needsExact() bool { return d.searches || d.needs.hessian }

// metered reports whether each particle counts what it has spent, in a column after the direction's.
func (d *descending) metered() bool { return d.searches && d.Budget > 0 }

func (d *descending) ownSlots() int {
	if d.metered() {
		return d.needs.slots + 1
	}
	return d.needs.slots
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
	case d.needs.hessian && l.Dim > 2 && l.Dim*len(formula.Order(l.F)) > mostHessianNodes:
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
	f, g, err := exact.Gradients(p.X)
	var hessians []float64
	if err == nil && d.needs.hessian {
		hessians, err = exact.Hessians(p.X)
	}
	if err != nil {
		return err
	}
	p.Spent += p.N
	if p.Detail != nil {
		p.Detail.Value, p.Detail.Hessian = f[0], hessians
	}
	d.screen(p, layer.Sigma, g)
	direction := p.Gradient
	copy(direction, g)
	d.findDirections(p, k, direction, hessians)
	if !d.searches {
		move(p, direction, d.RateAt(p.Step))
		return nil
	}
	return d.search(p, layer, &linesearch.Lines{N: p.N, X: p.X, F: f, G: g, D: direction, Evaluate: exact.Gradients})
}

// findDirections overwrites the gradients g with the directions.
func (d *descending) findDirections(p *Particles, k int, g, hessians []float64) {
	dim := d.Landscape.Dim
	if p.Detail != nil {
		p.Detail.Heading = "The update"
		defer d.direction.explain(p.Detail)
	}
	find := d.direction.finder(dim)
	if find == nil {
		return
	}
	v := particleView{
		k: k, x: make([]float64, dim), g: make([]float64, dim), hessian: make([]float64, len(hessians)/p.N),
		memory: make([]float64, d.needs.slots), detail: p.Detail,
	}
	for i := range p.N {
		gather(v.x, p.X[i:], p.N)
		gather(v.g, g[i:], p.N)
		gather(v.hessian, hessians[min(i, len(hessians)):], p.N)
		gather(v.memory, p.State[min(i, len(p.State)):], p.N)
		find(&v)
		scatter(g[i:], v.g, p.N)
		scatter(p.State[min(i, len(p.State)):], v.memory, p.N)
	}
	if d.Bounded {
		ProjectGradient(d.Box, p.X, g)
	}
	p.screen(g, 0) // a nearly flat Hessian can overflow the direction
}

func gather(to, columns []float64, n int) {
	for j := range to {
		to[j] = columns[j*n]
	}
}

func scatter(columns, from []float64, n int) {
	for j, v := range from {
		columns[j*n] = v
	}
}

func (d *descending) search(p *Particles, layer Layer, lines *linesearch.Lines) error {
	lines.Box, lines.Bounded = d.Box, d.Bounded
	var spent []float64
	if d.metered() {
		spent = p.State[d.needs.slots*p.N:][:p.N]
		lines.Allowed = func(i int) int { return layer.Steps - int(spent[i]) - 1 }
	}
	if s := p.Detail; s != nil {
		s.Search = &d.Search
		lines.Observe = func(t linesearch.Trial) { s.Trials = append(s.Trials, t) }
	}
	rays, err := d.Search.Run(lines)
	if err != nil {
		return err
	}
	for i := range rays {
		ray := &rays[i]
		p.Spent += ray.Trials
		if spent != nil {
			spent[i] += float64(1 + ray.Trials)
		}
		switch {
		case spent != nil && int(spent[i]) >= layer.Steps-1:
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

// SearchOf gives an optimiser's line search, which is the zero value if it has none.
func SearchOf(o Optimizer) linesearch.Search {
	if m, ok := o.(*Descent); ok && m.Search.Searches() {
		return m.Search
	}
	return linesearch.Search{}
}

// FollowsGradient reports whether an optimiser steps along −g, as the theorems on gradient descent assume.
func FollowsGradient(o Optimizer) bool {
	if m, ok := o.(*Descent); ok {
		norm, steepest := m.direction.(Norm)
		return steepest && norm.Name == "l2" || m.direction == downhill{}
	}
	r := RuleOf(o)
	return r != nil && r.IsPlain()
}

// downhill is the direction of gradient descent.
type downhill struct{}

func (downhill) prepare(int) (needs, error)     { return needs{}, nil }
func (downhill) finder(int) func(*particleView) { return nil }
func (downhill) explain(s *Step)                { s.Equations = []string{"Δx = −g", "x ← x + t·Δx"} }
