package descent

// Nesterov's momentum, in the form that takes its gradient at x.
var nesterov = &Rule{
	Name: "nesterov", Title: "Nesterov", Memory: []string{"v"},
	Equation: "v ← μ·v + g;  x ← x − α·(g + μ·v)",
	Apply: func(m *Method, p *Points) {
		mu, gs, v := m.Momentum, p.G, p.Memory[:len(p.G)]
		for i, g := range gs {
			v[i] = float64(mu*v[i]) + g
			gs[i] = g + float64(mu*v[i])
		}
	},
}
