package goal

import (
	"cmp"
	"math"
	"slices"

	"mlsgd/core/landscape"
)

// Domain says where the minimum is sought.
type Domain int

// The domains.
const (
	// PreferEverywhere turns to the box if f falls without end.
	PreferEverywhere Domain = iota
	// PreferBox looks beyond the box only if its lowest point is on the edge and f has a minimum out there.
	// It is for runs that nothing keeps in the box, which could not stop on the edge.
	PreferBox
	Everywhere
	TheBox
)

// Question is what a scene asks of its particles. The zero value asks for the global minimum.
type Question struct {
	Domain   Domain
	Radius   float64 // 0: one that suits the landscape
	Below    Level
	Accuracy float64 // 0: not asked for
	// Unsearched leaves the minimum unknown, so that only Below or Accuracy counts. It is for a landscape
	// such as a network's, on which a search would cost much and prove nothing.
	Unsearched bool
}

// CanDeepen reports whether particles could end lower than the goal, and so have a Depth. It makes no search.
func CanDeepen(l *landscape.Landscape, box landscape.Box, q Question) bool {
	g, _ := Known(l, box, q)
	return !g.Known && !q.Below.Set && q.Accuracy == 0
}

// Known gives the goal if it needs no search.
func Known(l *landscape.Landscape, box landscape.Box, q Question) (g Goal, ok bool) {
	g = Goal{Points: l.Minima, Value: l.Minimum, Radius: cmp.Or(q.Radius, l.Radius), Known: true}
	if q.Domain == TheBox {
		g.Within = box
		g.Points = slices.DeleteFunc(slices.Clone(g.Points), func(x []float64) bool { return !box.Contains(x) })
	}
	if len(g.Points) == 0 {
		return q.apply(Goal{Value: math.NaN(), Within: g.Within}), q.Unsearched
	}
	if l.Data != nil && q.Radius == 0 {
		g.Slack = slackOfFit(l.Data, g.Value)
	}
	return q.apply(g), true
}

func (q Question) apply(g Goal) Goal {
	g.Below, g.Accuracy = q.Below, q.Accuracy
	if q.Below.Set || q.Accuracy > 0 {
		g.Radius = q.Radius
	}
	return g
}

// Find gives the goal, by a search if it is not known. The result depends on nothing but the arguments.
func Find(l *landscape.Landscape, box landscape.Box, q Question, searcher Searcher) (Goal, error) {
	if g, ok := Known(l, box, q); ok {
		return g, nil
	}
	s := search{Searcher: searcher, landscape: l, box: box, radius: q.Radius}
	g, err := s.over(q.Domain)
	return q.apply(g), err
}

func (s search) over(domain Domain) (Goal, error) {
	if domain == TheBox || domain == PreferBox {
		inner, err := s.inBox()
		isInterior := slices.ContainsFunc(inner.Points, func(x []float64) bool { return !s.box.OnEdge(x) })
		if err != nil || domain == TheBox || isInterior {
			return inner, err
		}
		outer, _, err := s.everywhere()
		if outer.Value < inner.Value-inner.Slack {
			return outer, err
		}
		return inner, err
	}
	g, endless, err := s.everywhere()
	// A fit's box is only a guess at its parameters, and no constraint on them.
	if err == nil && endless && domain == PreferEverywhere && s.landscape.Data == nil {
		return s.inBox()
	}
	return g, err
}
