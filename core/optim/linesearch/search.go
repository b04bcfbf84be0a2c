// Package linesearch chooses how far to go along a direction, for many particles at once.
package linesearch

import (
	"cmp"
	"slices"
)

// Search is a way to choose a step size. The zero value is the fixed rate, which searches nothing.
type Search struct {
	Name string
	// Alpha is the share of the tangent's decrease that a step must make, and Beta the factor by which
	// backtracking shortens one that does not. Neither can be 0, which stands for 0.1 and 0.7.
	Alpha, Beta float64
	// Curvature is Wolfe's c₂, and Unit makes his search begin at t = 1. The direction decides both.
	Curvature float64
	Unit      bool
}

// Kind is an entry of Kinds.
type Kind struct {
	Name, Title string
	phrase      string // names it among other words
	accepts     Condition
	keys        []string // the settings that it reads
	trials      int      // that a search typically makes
	// advance moves a ray on: it sets r.next to the t to try, or r.End and reports that it is done.
	// The first call has no trial.
	advance func(s *Search, r *Ray, last *Trial) (done bool)
}

// Condition is what a search asks of the step that it takes.
type Condition uint8

// The conditions.
const (
	Any     Condition = iota // nothing: it takes the rate
	Minimum                  // f is least along the ray
	Armijo                   // f falls by Alpha times what the tangent does; every longer trial was rejected
	Wolfe                    // f falls enough, and its slope shrinks
)

// Kinds lists the searches, the default first.
var Kinds = []Kind{
	{"fixed", "Fixed rate", "", Any, nil, 0, nil},
	{"exact", "Exact", "exact search", Minimum, nil, 20, findFirstMinimum},
	{"backtracking", "Backtracking", "backtracking", Armijo, []string{"alpha", "beta"}, 10, backtrack},
	{"wolfe", "Wolfe", "Wolfe search", Wolfe, nil, 2, wolfe},
}

func (s *Search) kind() *Kind {
	i := slices.IndexFunc(Kinds, func(k Kind) bool { return k.Name == s.Name })
	if i < 0 {
		return nil
	}
	return &Kinds[i]
}

// Accepts gives the condition of a search, which may be nil.
func (s *Search) Accepts() Condition {
	if s == nil || s.kind() == nil {
		return Any
	}
	return s.kind().accepts
}

// Phrase names a search among other words, as in a run's label.
func (s Search) Phrase() string { return s.kind().phrase }

// Searches reports whether a search, and not a rate, sets the step size.
func (s Search) Searches() bool { return s.Name != "" && s.Name != Kinds[0].Name }

// Keys gives the settings that a complete search reads.
func (s Search) Keys() []string { return s.kind().keys }

// TypicalTrials is about how many points a complete search tries in a step.
func (s Search) TypicalTrials() int { return s.kind().trials }

// Complete fills in the defaults. If the search makes no sense, it gives the setting at fault and the reason.
func (s Search) Complete() (_ Search, key, reason string) {
	s.Name, s.Alpha, s.Beta = cmp.Or(s.Name, Kinds[0].Name), cmp.Or(s.Alpha, 0.1), cmp.Or(s.Beta, 0.7)
	switch {
	case s.kind() == nil:
		return s, "search", "there is no line search " + s.Name
	case !(s.Alpha > 0 && s.Alpha <= 0.5):
		return s, "alpha", "takes a number above 0, up to 0.5"
	case !(s.Beta > 0 && s.Beta < 1):
		return s, "beta", "takes a number between 0 and 1"
	}
	return s, "", ""
}
