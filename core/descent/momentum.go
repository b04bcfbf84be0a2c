package descent

// Polyak's heavy ball.
var momentum = &Rule{
	Name: "momentum", Title: "Momentum", Memory: []string{"v"},
	Equation: "v ← μ·v + g;  x ← x − α·v",
	Apply: func(m *Method, p *Points) {
		mu, gs, v := m.Momentum, p.G, p.Memory[:len(p.G)]
		for i, g := range gs {
			v[i] = float64(mu*v[i]) + g
			gs[i] = v[i]
		}
	},
}
