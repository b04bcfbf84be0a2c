package optim

import (
	"math"
	"slices"
)

var ruleMethods = []Method{
	{"sgd", "SGD", Gradient, ByGradient, orSearch(sgd.build)},
	{"momentum", "Momentum", Gradient, ByMomentum, momentum.build},
	{"nesterov", "Nesterov", Gradient, ByMomentum, nesterov.build},
	{"adagrad", "Adagrad", Adaptive, ByRootSteps, adagrad.build},
	{"rmsprop", "RMSprop", Adaptive, ByLength, rmsprop.build},
	{"adam", "Adam", Adaptive, ByLength, adam.build},
}

// rule turns gradients g into d, for the step x ← x − α·d.
type rule struct {
	equations []string
	memory    []string // the numbers that it keeps for each coordinate
	keys      []string
	apply     func(mu float64, k int, g, memory []float64)
}

// ruleDescent follows a rule at a given rate.
type ruleDescent struct {
	about About
	rule  *rule
	mu    float64
}

func (r *rule) build(about About, o Options) (Optimizer, error) {
	about.Keys = slices.Concat(layerKeys, rateKeys, r.keys)
	mu, given := o.Constants["mu"]
	if !given {
		mu = 0.9
	}
	return &ruleDescent{about, r, mu}, nil
}

func (r *ruleDescent) About() About { return r.about }

func (r *ruleDescent) Plan(setup Setup) (*Plan, error) {
	y, slots := &layered{Setup: setup, gradients: 1}, len(r.rule.memory)*setup.Landscape.Dim
	return y.plan(slots, func(layer Layer) (Stepper, error) {
		estimate, err := y.estimator(layer.Sigma)
		return func(p *Particles, k int) error {
			memory := p.State[:slots*p.N]
			if err := estimate(p, p.X, p.State[len(memory):], p.Gradient); err != nil {
				return err
			}
			y.screen(p, layer.Sigma, p.Gradient)
			r.rule.apply(r.mu, k, p.Gradient, memory)
			move(p, p.Gradient, y.RateAt(p.Step))
			if s := p.Detail; s != nil {
				s.Heading, s.Equations, s.MemoryNames = "The update", r.rule.equations, r.rule.memory
				s.Memory = slices.Collect(slices.Chunk(slices.Clone(memory), len(p.X)))
			}
			return nil
		}, err
	})
}

var sgd = &rule{
	equations: []string{"x ← x − α·g"}, keys: []string{"search"},
	apply: func(float64, int, []float64, []float64) {},
}

var momentum = &rule{
	equations: []string{"v ← μ·v + g", "x ← x − α·v"}, memory: []string{"v"}, keys: []string{"momentum"},
	apply: func(mu float64, _ int, gs, v []float64) {
		for i, g := range gs {
			v[i] = float64(mu*v[i]) + g
			gs[i] = v[i]
		}
	},
}

var nesterov = &rule{
	equations: []string{"v ← μ·v + g", "x ← x − α·(g + μ·v)"}, memory: []string{"v"}, keys: []string{"momentum"},
	apply: func(mu float64, _ int, gs, v []float64) {
		for i, g := range gs {
			v[i] = float64(mu*v[i]) + g
			gs[i] = g + float64(mu*v[i])
		}
	},
}

var adagrad = &rule{
	equations: []string{"s ← s + g²", "x ← x − α·g/(√s + ε)"}, memory: []string{"s"},
	apply: func(_ float64, _ int, gs, s []float64) {
		const epsilon = 1e-10
		for i, g := range gs {
			s[i] += float64(g * g)
			gs[i] = g / (math.Sqrt(s[i]) + epsilon)
		}
	},
}

var rmsprop = &rule{
	equations: []string{"s ← 0.99·s + 0.01·g²", "x ← x − α·g/(√s + ε)"}, memory: []string{"s"},
	apply: func(_ float64, _ int, gs, s []float64) {
		const decay, epsilon = 0.99, 1e-8
		for i, g := range gs {
			s[i] = float64(decay*s[i]) + float64((1-decay)*g*g)
			gs[i] = g / (math.Sqrt(s[i]) + epsilon)
		}
	},
}

var adam = &rule{
	equations: []string{"m ← 0.9·m + 0.1·g", "s ← 0.999·s + 0.001·g²", "x ← x − α·m̂/(√ŝ + ε)"},
	memory:    []string{"m", "s"},
	apply: func(_ float64, k int, gs, memory []float64) {
		const beta1, beta2, epsilon = 0.9, 0.999, 1e-8
		m, s := memory[:len(gs)], memory[len(gs):][:len(gs)]
		unbiasM, unbiasS := 1/(1-power(beta1, k+1)), 1/(1-power(beta2, k+1))
		for i, g := range gs {
			m[i], s[i] = float64(beta1*m[i])+float64((1-beta1)*g), float64(beta2*s[i])+float64((1-beta2)*g*g)
			gs[i] = m[i] * unbiasM / (math.Sqrt(s[i]*unbiasS) + epsilon)
		}
	},
}

// power is math.Pow with the same bits on every platform.
func power(base float64, n int) float64 {
	result := 1.0
	for ; n > 0; n, base = n/2, base*base {
		if n%2 == 1 {
			result = float64(result * base)
		}
	}
	return result
}
