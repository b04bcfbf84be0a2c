package optim

import (
	"cmp"
	"slices"

	"mlsgd/core/optim/linesearch"
)

// Method is an optimiser that a scene can name.
type Method struct {
	Name, Title string
	Family      string
	Scaling     Scaling
	// build makes the optimiser, given what is known of it so far.
	build func(About, Options) (Optimizer, error)
}

// Options are the settings that only some methods read. The zero value gives the defaults.
type Options struct {
	Constants map[string]float64 // by letter; one that is absent has the method's default
	Search    linesearch.Search
	Norm      Norm
}

// The families of methods.
const (
	Gradient  = "Gradient and momentum"
	Adaptive  = "Adaptive rates"
	Curvature = "Norms and curvature"
	Global    = "Global search"
)

// Methods lists them, the default first.
var Methods = byFamily(slices.Concat(ruleMethods, directionMethods, globalMethods))

var globalMethods = []Method{
	{"annealing", "Annealing", Global, NoRate, newAnnealing},
	{"restarts", "Restarts", Global, NoRate, restarts.build},
	{"cmaes", "CMA-ES", Global, NoRate, cmaes.build},
}

func byFamily(methods []Method) []Method {
	order := []string{Gradient, Adaptive, Curvature, Global}
	slices.SortStableFunc(methods, func(a, b Method) int {
		return slices.Index(order, a.Family) - slices.Index(order, b.Family)
	})
	return methods
}

// MethodNamed gives the method of that name, or nil.
func MethodNamed(name string) *Method {
	i := slices.IndexFunc(Methods, func(m Method) bool { return m.Name == name })
	if i < 0 {
		return nil
	}
	return &Methods[i]
}

// New makes the optimiser of that name.
func New(name string, o Options) (Optimizer, error) {
	m := MethodNamed(name)
	if m == nil {
		return nil, Refuse("method", "there is no method %q", name)
	}
	return m.with(o)
}

func (m Method) with(o Options) (Optimizer, error) {
	name := cmp.Or(m.Name, "a typed rule")
	optimizer, err := m.build(About{Name: m.Name, Title: m.Title, Family: m.Family, Scaling: m.Scaling}, o)
	switch {
	case err != nil:
		return nil, err
	case o.Norm.Name != "" && o.Norm.Name != Norms[0] && !optimizer.About().Uses("norm"):
		return nil, Refuse("norm", "only method steepest has a norm to choose, and the method is %s", name)
	case o.Search.Searches() && !optimizer.About().Uses("search"):
		return nil, Refuse("search", "a line search needs a direction that always points downhill, and %s has none: "+
			"use a fixed step, or a method such as sgd or newton", name)
	}
	return optimizer, nil
}

// Must is New for a method and options that are known to suit each other.
func Must(name string, o Options) Optimizer {
	optimizer, err := New(name, o)
	if err != nil {
		panic(err)
	}
	return optimizer
}
