package swarm

import (
	"fmt"

	"mlsgd/core/formula"
	"mlsgd/core/goal"
	"mlsgd/core/landscape"
	"mlsgd/core/recent"
)

// Goal is where particles should end.
type Goal = goal.Goal

// Goal answers the run's Question, searching once if the minimum is not known.
// The search depends on the landscape, the box and the question alone.
func (r *Run) Goal() (Goal, error) { return r.goal() }

// goals keeps the last few searches, which the runs of a scene share and most edits leave as they are.
var goals = recent.Cache[goalKey, Goal]{Size: 4}

type goalKey struct {
	f        formula.Expr
	data     *landscape.Data
	box      string
	radius   float64
	question goal.Question
}

func (r *Run) findGoal() (Goal, error) {
	l := r.Landscape
	if known, ok := goal.Known(l, r.Box, r.Question); ok {
		return known, nil
	}
	return goals.Get(goalKey{l.F, l.Data, fmt.Sprint(r.Box), l.Radius, r.Question}, func() (Goal, error) {
		return goal.Find(l, r.Box, r.Question, searcher{})
	})
}

// InForce is the run that moves the particles: this one, or its bounded twin if BoundedIfEndless holds.
// To know that may take the goal's search.
func (r *Run) InForce() (*Run, error) { return r.inForce() }

func (r *Run) findInForce() (*Run, error) {
	if !r.BoundedIfEndless {
		return r, nil
	}
	g, err := r.Goal()
	if err != nil || g.Within == nil {
		return r, err
	}
	twin := r.Config
	twin.Bounded, twin.BoundedIfEndless = true, false
	return New(twin)
}
