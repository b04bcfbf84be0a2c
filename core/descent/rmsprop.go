package descent

import "math"

// RMSprop divides each coordinate's step by the size of its recent gradients.
var rmsprop = &Rule{
	Name: "rmsprop", Title: "RMSprop", Memory: []string{"s"},
	Equation: "s ← 0.99·s + 0.01·g²;  x ← x − α·g/(√s + ε)",
	Apply: func(_ *Method, p *Points) {
		const decay, epsilon = 0.99, 1e-8
		gs, s := p.G, p.Memory[:len(p.G)]
		for i, g := range gs {
			s[i] = float64(decay*s[i]) + float64((1-decay)*g*g)
			gs[i] = g / (math.Sqrt(s[i]) + epsilon)
		}
	},
}
