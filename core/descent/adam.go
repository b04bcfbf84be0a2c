package descent

import "math"

// Adam is RMSprop with momentum. Both averages start at 0, and m̂ and ŝ correct for that.
var adam = &Rule{
	Name: "adam", Title: "Adam", Memory: []string{"m", "s"},
	Equation: "m ← 0.9·m + 0.1·g;  s ← 0.999·s + 0.001·g²;  x ← x − α·m̂/(√ŝ + ε)",
	Apply: func(_ *Method, p *Points) {
		const beta1, beta2, epsilon = 0.9, 0.999, 1e-8
		gs := p.G
		m, s := p.Memory[:len(gs)], p.Memory[len(gs):][:len(gs)]
		unbiasM, unbiasS := 1/(1-power(beta1, p.K+1)), 1/(1-power(beta2, p.K+1))
		for i, g := range gs {
			mean, square := float64(beta1*m[i])+float64((1-beta1)*g), float64(beta2*s[i])+float64((1-beta2)*g*g)
			m[i], s[i] = mean, square
			gs[i] = mean * unbiasM / (math.Sqrt(square*unbiasS) + epsilon)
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
