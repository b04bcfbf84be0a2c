package descent

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Error is a setting that cannot be used, and why.
type Error struct{ Key, Reason string }

func (e *Error) Error() string { return e.Key + ": " + e.Reason }

// Refuse makes an Error.
func Refuse(key, format string, args ...any) error {
	return &Error{key, fmt.Sprintf(format, args...)}
}

// Complete fills in the defaults and checks that the method makes sense in dim dimensions.
func (m Method) Complete(dim int) (Method, error) {
	m.Name, m.Search, m.Norm = cmp.Or(m.Name, Rules[0].Name), cmp.Or(m.Search, Searches[0]), cmp.Or(m.Norm, Norms[0])
	m.Alpha, m.Beta, m.Momentum = cmp.Or(m.Alpha, 0.1), cmp.Or(m.Beta, 0.7), cmp.Or(m.Momentum, 0.9)
	rule := RuleNamed(m.Name)
	switch {
	case rule == nil:
		return m, Refuse("method", "there is no method %q", m.Name)
	case !slices.Contains(Searches, m.Search):
		return m, Refuse("search", "takes one of %s", strings.Join(Searches, ", "))
	case !slices.Contains(Norms, m.Norm):
		return m, Refuse("norm", "takes one of %s", strings.Join(Norms, ", "))
	case m.Norm != Norms[0] && rule != steepest:
		return m, Refuse("norm", "only method steepest has a norm to choose, and the method is %s", m.Name)
	case m.Searching() && len(rule.Memory) > 0:
		return m, Refuse("search", "a line search needs a direction that always points downhill, and %s's need not: use sgd, steepest or newton, or a fixed step", m.Name)
	case !(m.Alpha > 0 && m.Alpha <= 0.5):
		return m, Refuse("alpha", "takes a number above 0, up to 0.5")
	case !(m.Beta > 0 && m.Beta < 1):
		return m, Refuse("beta", "takes a number between 0 and 1")
	case m.Norm == "quadratic":
		var err error
		m.Metric, err = fullMetric(m.Metric, dim)
		return m, err
	}
	return m, nil
}

// Searching reports whether a line search sets the step size.
func (m Method) Searching() bool { return m.Search != "" && m.Search != Searches[0] }

func fullMetric(given []float64, dim int) ([]float64, error) {
	p := make([]float64, dim*dim)
	switch len(given) {
	case dim * dim:
		copy(p, given)
	case 0, dim:
		for d := range dim {
			if p[d*dim+d] = 1; len(given) > 0 {
				p[d*dim+d] = given[d]
			}
		}
	default:
		return nil, Refuse("metric", "takes the %d numbers of P's diagonal, or all %d row by row", dim, dim*dim)
	}
	for entry := range p {
		if p[entry] != p[entry%dim*dim+entry/dim] {
			return nil, Refuse("metric", "P must be symmetric")
		}
	}
	if !newCholesky(dim).decompose(p, 0) {
		return nil, Refuse("metric", "P must be positive definite, or it is no norm")
	}
	return p, nil
}
