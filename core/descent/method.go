// Package descent holds the ways to take one step: a rule turns the gradient into a direction,
// and a fixed rate or a line search says how far to go.
//
// Everything works on columns of many points: coordinate d of point i of n is at d*n + i.
// Products are rounded with float64(a*b) so that no processor fuses them into the next addition.
package descent

// Method is a rule with its settings. The zero value of a field is its default.
type Method struct {
	Name   string    // of a Rule; default sgd
	Search string    // fixed, exact or backtracking
	Norm   string    // of steepest descent: l2, l1, linf or quadratic
	Metric []float64 // P of the quadratic norm: its diagonal, or all of it row by row; default I
	// Alpha and Beta are the backtracking search's; default 0.1 and 0.7.
	Alpha, Beta float64
	Momentum    float64 // of momentum and nesterov; default 0.9
}

// Rule turns gradients g into d, for the step x ← x − t·d.
type Rule struct {
	Name, Title string
	Equation    string
	// Memory names the numbers that it keeps for each coordinate. They start each layer at 0.
	Memory       []string
	NeedsHessian bool
	// Apply overwrites p.G with d.
	Apply func(m *Method, p *Points)
}

// Points is what a rule sees of N particles.
type Points struct {
	N, Dim  int
	K       int       // steps already taken on this layer
	G       []float64 // the gradients
	Memory  []float64 // as long as G for each name in Rule.Memory
	Hessian []float64 // entry (a, b) of point i at (a*Dim+b)*N + i
	Shift   []float64 // if not nil, Newton's rule notes here the multiple of I that it added
}

// Rules lists the update rules, the default first.
var Rules = []*Rule{sgd, momentum, nesterov, adagrad, rmsprop, adam, steepest, newton}

// RuleNamed gives the rule of that name, or nil.
func RuleNamed(name string) *Rule {
	for _, r := range Rules {
		if r.Name == name {
			return r
		}
	}
	return nil
}

// Searches and Norms list the choices for a Method, the default first.
var (
	Searches = []string{"fixed", "exact", "backtracking"}
	Norms    = []string{"l2", "l1", "linf", "quadratic"}
)

// Move takes the step x ← x − rate·d.
func Move(x, d []float64, rate float64) {
	d = d[:len(x)]
	for i := range x {
		x[i] -= float64(rate * d[i])
	}
}
