package study

import (
	"math"

	"mlsgd/core/optim"
	"mlsgd/core/optim/linesearch"
	"mlsgd/core/swarm"
)

// Convex reports whether f is smooth and convex on the set, strongly or not.
func (c *Convexity) Convex() bool {
	const rounding = 1e-9
	return c.Obstacle == None || c.Obstacle == NotConvex && c.Greatest > 0 && c.Least >= -rounding*c.Greatest
}

// unlikeGradientDescent says why the analysis of gradient descent does not cover a run, or "" if it does.
func (c *Convexity) unlikeGradientDescent(r *swarm.Run) string {
	switch {
	case Widest(r) > 0:
		return "it descends a smoothed f"
	case r.Batch > 0:
		return "its gradient is stochastic"
	case !optim.FollowsGradient(r.Optimizer):
		return "it does not follow −∇f"
	case r.Bounded:
		return "it is projected onto the box"
	case optim.SearchOf(r.Optimizer).Searches():
		return ""
	case r.RateVaries() || len(r.RateChanges) > 0:
		return "its rate changes"
	case r.Rate*c.Greatest >= 2:
		return "its rate is 2/M or more"
	}
	return ""
}

const noSearchBound = "its line search has no such bound"

// Contraction is the c of f(x_k) − f* ≤ cᵏ(f(x₀) − f*) for a run on a strongly convex f. If the
// analysis gives none, it says what stands in the way.
func (c *Convexity) Contraction(r *swarm.Run) (factor float64, formula, obstacle string) {
	m, M, search := c.Least, c.Greatest, optim.SearchOf(r.Optimizer)
	switch obstacle := c.unlikeGradientDescent(r); {
	case obstacle != "":
		return 0, "", obstacle
	case search.Accepts() == linesearch.Minimum:
		return 1 - m/M, "1 − m/M", ""
	case search.Accepts() == linesearch.Armijo:
		return 1 - min(2*m*search.Alpha, 2*search.Beta*search.Alpha*m/M), "1 − min(2mα, 2βαm/M)", ""
	case search.Searches():
		return 0, "", noSearchBound
	}
	return 1 - m*r.Rate*(2-M*r.Rate), "1 − mt(2 − Mt)", ""
}

// Accelerated is the c of f(x_k) − f* ≤ 2cᵏ(f(x₀) − f*), which Nesterov's method attains on a
// strongly convex f with the rate 1/M and this momentum (Nesterov 2004, Theorem 2.2.3).
func (c *Convexity) Accelerated() (factor, momentum float64) {
	root := math.Sqrt(c.Least / c.Greatest)
	return 1 - root, (1 - root) / (1 + root)
}

// Sublinear is the C of f(x_k) − f* ≤ C/k for a run on a convex f, with R the Distance. If the
// analysis gives none, it says what stands in the way.
func (c *Convexity) Sublinear(r *swarm.Run) (constant float64, formula, obstacle string) {
	t, M, R := r.Rate, c.Greatest, c.Distance
	switch obstacle := c.unlikeGradientDescent(r); {
	case obstacle != "":
		return 0, "", obstacle
	case optim.SearchOf(r.Optimizer).Searches():
		return 0, "", noSearchBound
	case t*M <= 1+1e-9:
		return R * R / (2 * t), "R²/(2t)", ""
	}
	return 2 * R * R / (t * (2 - M*t)), "2R²/(t(2 − Mt))", "" // Nesterov 2004, Theorem 2.1.14
}

// AcceleratedSublinear is the C of f(x_k) − f* ≤ C/(k + 1)², which Nesterov's method attains on a
// convex f with the rate 1/M and the momentum (k − 1)/(k + 2).
func (c *Convexity) AcceleratedSublinear() float64 { return 2 * c.Greatest * c.Distance * c.Distance }
