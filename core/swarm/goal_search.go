package swarm

import (
	"cmp"
	"math"
	"slices"

	"mlsgd/core/formula"
	"mlsgd/core/landscape"
	"mlsgd/core/optim/auto"
	"mlsgd/core/optim/linalg"
	"mlsgd/core/smoothing"
)

// The search is an automatic run of its own, half of whose particles begin their polish from the
// lowest points of a scan. Its size is counted in operations, so it is the same on every machine.
const (
	goalWork      = 6e8
	goalSeed      = 0x60a1
	mostGoalRows  = 256 // a longer table is thinned until the last refinement
	mostGoalSpots = 32
)

// spot is a place where the search ended.
type spot struct {
	Point
	escaped bool // it was still falling, far from the box
}

func searchGoal(l *landscape.Landscape, box landscape.Box) (Goal, error) {
	spots, endless, err := explore(thinned(l), box)
	if err == nil && len(spots) > 0 && !spots[0].escaped {
		refined, failed := refine(l, box, apart(spots, l.Radius))
		if err = failed; endless {
			refined = append(within(box, refined), spots...)
			slices.SortStableFunc(refined, func(a, b spot) int { return cmp.Compare(a.F, b.F) })
		}
		spots = refined
	}
	none := Goal{Value: math.NaN(), Radius: l.Radius}
	if err != nil || len(spots) == 0 || spots[0].escaped {
		return none, err
	}
	if falls, err := fallsOutward(l, box, spots[0].Point); falls || err != nil {
		return none, err
	}
	rays, err := raysFrom(l, spots[0].Point, l.Radius)
	if err != nil {
		return none, err
	}
	if pole, err := isPole(l, spots[0].Point, rays); pole || err != nil {
		return none, err
	}
	goal := Goal{Value: spots[0].F}
	if endless {
		goal.Within = box
	}
	goal.Radius, goal.Slack = measureBasin(rays, l.Radius)
	var outside [][]float64
	for _, s := range apart(spots, goal.Radius) {
		switch {
		case s.escaped || s.F > goal.Value+goal.Slack:
		case inside(box, s.X):
			goal.Points = append(goal.Points, s.X)
		default:
			outside = append(outside, s.X)
		}
	}
	goal.Points = append(goal.Points, outside...)
	return goal, nil
}

// affordable is how many evaluations some work pays for.
func affordable(l *landscape.Landscape, work float64) int {
	const perCoordinate = 12 // of the noise, the gradient and the search's own arithmetic
	rows := 1
	if l.Data != nil {
		rows = l.Data.Count
	}
	return int(work / float64(len(formula.Order(l.F))*rows+perCoordinate*l.Dim))
}

// explore also reports whether f deepens without end outside the box. Then its spots are inside.
func explore(l *landscape.Landscape, box landscape.Box) (spots []spot, endless bool, err error) {
	evaluations := affordable(l, goalWork)
	budget := min(max(evaluations/32, 400), 2000+1000*l.Dim)
	n := min(max(evaluations/budget&^31, 32), 64)
	r, err := New(Config{Landscape: l, Box: box, Particles: n, Seed: goalSeed, Optimizer: auto.Optimizer{}, Budget: budget})
	if err != nil {
		return nil, false, err
	}
	b := r.Begin(0, n)
	if err := r.move(b, r.Layers[0].Steps, nil); err != nil {
		return nil, false, err
	}
	scanned, err := lowestFirst(l, r.Begin(n, min(evaluations/8, 1<<15/l.Dim)+n))
	if err != nil {
		return nil, false, err
	}
	for i, s := range scanned[:min(len(scanned), n/2)] {
		s.put(b.X, n, i)
	}
	if err := r.move(b, r.Steps(), nil); err != nil {
		return nil, false, err
	}
	spots, err = lowestFirst(l, b)
	if endless = auto.Confined(b.State, b.N) > n/8; endless {
		spots = within(box, spots)
	}
	return spots, endless, err
}

func inside(box landscape.Box, x []float64) bool {
	for d, side := range box {
		if x[d] < side.Lo || x[d] > side.Hi {
			return false
		}
	}
	return true
}

func within(box landscape.Box, spots []spot) []spot {
	return slices.DeleteFunc(spots, func(s spot) bool { return !inside(box, s.X) })
}

// refine polishes the spots once more, on all the data.
func refine(l *landscape.Landscape, box landscape.Box, spots []spot) ([]spot, error) {
	const lanes, fewestTrials = 16, 30
	trials := affordable(l, goalWork/4) / mostGoalSpots
	if trials < fewestTrials {
		spots = spots[:min(len(spots), lanes)]
	}
	budget := auto.PolishShare * min(max(trials, fewestTrials), 100+20*l.Dim)
	r, err := New(Config{Landscape: l, Box: box, Particles: len(spots), Seed: goalSeed + 1, Optimizer: auto.Optimizer{}, Budget: budget})
	if err != nil {
		return nil, err
	}
	b := r.Begin(0, len(spots))
	for i, s := range spots {
		s.put(b.X, b.N, i)
	}
	b.Step = r.Layers[0].Steps
	if err := r.move(b, r.Steps(), nil); err != nil {
		return nil, err
	}
	return lowestFirst(l, b)
}

// thinned keeps a random few of a long table's rows. Evenly spaced ones would alias a wave.
func thinned(l *landscape.Landscape) *landscape.Landscape {
	if l.Data == nil || l.Data.Count <= mostGoalRows {
		return l
	}
	thin := *l
	thin.Data = l.Data.WithRows(smoothing.Batch(goalSeed, 0, mostGoalRows, l.Data.Count))
	return &thin
}

// lowestFirst lists the particles at which f is defined.
func lowestFirst(l *landscape.Landscape, b *Block) ([]spot, error) {
	values, err := smoothing.Values(l, b.X)
	if err != nil {
		return nil, err
	}
	var order []int
	for i, f := range values {
		if f < overflow {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(cmp.Compare(values[i], values[j]), i-j) })
	var spots []spot
	for _, i := range order[:min(len(order), 2*mostGoalSpots)] {
		spots = append(spots, spot{Point{b.Position(i), values[i]}, b.Status[i] == Diverged})
	}
	return spots, nil
}

// apart drops each spot that is within the radius of an earlier one.
func apart(spots []spot, radius float64) (kept []spot) {
	for _, s := range spots {
		crowded := slices.ContainsFunc(kept, func(earlier spot) bool {
			gap := slices.Clone(s.X)
			linalg.AddScaled(gap, -1, earlier.X)
			return linalg.Dot(gap, gap) <= radius*radius
		})
		if !crowded && len(kept) < mostGoalSpots {
			kept = append(kept, s)
		}
	}
	return kept
}
