package descent

import "math"

// Adagrad divides each coordinate's step by the size of all its gradients so far.
var adagrad = &Rule{
	Name: "adagrad", Title: "Adagrad", Memory: []string{"s"},
	Equation: "s ← s + g²;  x ← x − α·g/(√s + ε)",
	Apply: func(_ *Method, p *Points) {
		const epsilon = 1e-10
		gs, s := p.G, p.Memory[:len(p.G)]
		for i, g := range gs {
			s[i] += float64(g * g)
			gs[i] = g / (math.Sqrt(s[i]) + epsilon)
		}
	},
}
