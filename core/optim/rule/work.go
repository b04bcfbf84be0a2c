package rule

import (
	"slices"

	"mlsgd/core/formula"
)

// Operations counts those of one step, for each coordinate.
func (r *Rule) Operations() int {
	outputs := slices.Clone(r.next)
	for _, s := range r.stages {
		outputs = append(outputs, s.argument)
	}
	return len(formula.Order(outputs...))
}
