package optim

import (
	"cmp"
	"slices"

	"mlsgd/core/optim/linesearch"
	"mlsgd/core/smoothing"
)

var directionMethods = []Method{
	{"steepest", "Steepest descent", Curvature, BySearch, newSteepest},
	{"cg", "Conjugate gradients", Curvature, BySearch, along(conjugate{}, "wolfe")},
	{"bfgs", "BFGS", Curvature, BySearch, along(bfgs{}, "wolfe")},
	{"lbfgs", "L-BFGS", Curvature, BySearch, along(limitedBFGS{}, "wolfe")},
	{"newton", "Newton", Curvature, ByUnit, along(newton{}, "fixed")},
	{"pure-newton", "Pure Newton", Curvature, ByUnit, along(pureNewton{}, "fixed")},
}

// along builds the method of a direction, which has this search unless it is given another.
func along(d direction, search string) func(About, Options) (Optimizer, error) {
	return func(about About, o Options) (Optimizer, error) {
		o.Search.Name = cmp.Or(o.Search.Name, search)
		return newDescent(about, d, o.Search)
	}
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
	scaled  bool // t = 1 is its natural step
	precise bool // it needs a search that comes close to the minimum along the line
}

// particleView is one particle's numbers, each in one piece.
type particleView struct {
	k             int // steps already taken on this layer
	x, g, hessian []float64
	memory        []float64
	scratch       []float64 // as long as x
	detail        *Step
}

func newDescent(about About, d direction, search linesearch.Search, keys ...string) (Optimizer, error) {
	search, key, reason := search.Complete()
	if reason != "" {
		return nil, Refuse(key, "%s", reason)
	}
	needs, _ := d.prepare(1) // whether it needs a Hessian does not depend on the dimension
	about.Search, about.Exact = search.Name, search.Searches() || needs.hessian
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
	d.lineSearch, d.lineSearch.Unit, d.lineSearch.Curvature = m.Search, needs.scaled, 0.9
	if needs.precise {
		d.lineSearch.Curvature = 0.1
	}
	d.layered = layered{Setup: setup, gradients: max(m.Search.TypicalTrials(), 1), searches: m.Search.Searches()}
	if d.needsExact() {
		d.Estimator = cmp.Or(d.Estimator, smoothing.ByQuadrature)
		if err := d.checkExact(); err != nil {
			return nil, err
		}
	}
	plan, err := d.plan(d.ownSlots(), d.stepper)
	if err != nil {
		return nil, err
	}
	for i := range plan.Phases {
		phase := &plan.Phases[i]
		phase.RowSlots = needs.slots
		if work := phase.Work; needs.hessian {
			phase.Work = func() float64 { return work() + HessianWork(setup.Landscape) }
		}
	}
	return plan, nil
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
