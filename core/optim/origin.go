package optim

import "mlsgd/core/optim/rule"

// WithOrigin returns the optimiser with the positions that its rule sees measured from another point. That changes
// only the rounding, unless the rule cares where x is. An optimiser that has no rule comes back as it is.
func WithOrigin(o Optimizer, origin []float64) Optimizer {
	r, ok := o.(*ruleDescent)
	if !ok {
		return o
	}
	moved := *r
	moved.origin = origin
	return &moved
}

// enterFrame measures a step's positions from the origin, and returns the function that undoes it.
func (r *ruleDescent) enterFrame(s *rule.Step) (leave func()) {
	translate := func(x []float64, sign float64) {
		for i := range x {
			x[i] += float64(sign * r.origin[i/s.N])
		}
	}
	if gradient := s.Gradient; gradient != nil {
		s.Gradient = func(points, into []float64) error {
			translate(points, 1)
			defer translate(points, -1)
			return gradient(points, into)
		}
	}
	translate(s.X, -1)
	return func() { translate(s.X, 1) }
}
