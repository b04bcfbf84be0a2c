package swarm

import (
	"cmp"
	"slices"

	"mlsgd/core/formula"
	"mlsgd/core/goal"
	"mlsgd/core/landscape"
	"mlsgd/core/optim/auto"
	"mlsgd/core/smoothing"
)

// The search is an automatic run of its own, half of whose particles begin their polish from the
// lowest points of a scan. Its size is counted in operations, so it is the same on every machine.
const (
	goalWork     = 6e8
	goalSeed     = 0x60a1
	mostGoalRows = 256 // a longer table is thinned until the last refinement
)

// searcher implements goal.Searcher.
type searcher struct{}

// affordable is how many evaluations some work pays for.
func affordable(l *landscape.Landscape, work float64) int {
	const perCoordinate = 12 // of the noise, the gradient and the search's own arithmetic
	rows := 1
	if l.Data != nil {
		rows = l.Data.Count
	}
	return int(work / float64(formula.Size(l.F)*rows+perCoordinate*l.Dim))
}

func (searcher) Explore(l *landscape.Landscape, box landscape.Box, bounded bool) ([]goal.Candidate, bool, error) {
	if isFreeFit(l, bounded) {
		found, err := exploreFit(l, box)
		return found, false, err
	}
	l = thinned(l)
	evaluations := affordable(l, goalWork)
	budget := min(max(evaluations/32, 400), 2000+1000*l.Dim)
	n := min(max(evaluations/budget&^31, 32), 64)
	r, err := New(Config{
		Landscape: l, Box: box, Bounded: bounded, Particles: n, Seed: goalSeed,
		Optimizer: auto.Optimizer{}, Budget: budget,
	})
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
		Point{X: s.X}.put(b.X, n, i)
	}
	if err := r.move(b, r.Steps(), nil); err != nil {
		return nil, false, err
	}
	found, err := lowestFirst(l, b)
	return found, l.Data == nil && auto.Endless(b.State, b.N) > n/8, err
}

// Refine polishes the candidates once more, on all the data.
func (searcher) Refine(
	l *landscape.Landscape, box landscape.Box, bounded bool, found []goal.Candidate,
) ([]goal.Candidate, error) {
	if isFreeFit(l, bounded) {
		return refineFit(l, found)
	}
	const lanes, fewestTrials = 16, 30
	trials := affordable(l, goalWork/4) / goal.MostPoints
	if trials < fewestTrials {
		found = found[:min(len(found), lanes)]
	}
	budget := min(max(trials, fewestTrials), 100+20*l.Dim)
	r, err := New(Config{
		Landscape: l, Box: box, Bounded: bounded, Particles: len(found), Seed: goalSeed + 1,
		Optimizer: auto.Polish, Budget: budget,
	})
	if err != nil {
		return nil, err
	}
	b := r.Begin(0, len(found))
	for i, s := range found {
		Point{X: s.X}.put(b.X, b.N, i)
	}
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
func lowestFirst(l *landscape.Landscape, b *Block) ([]goal.Candidate, error) {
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
	var found []goal.Candidate
	for _, i := range order[:min(len(order), 2*goal.MostPoints)] {
		found = append(found, goal.Candidate{X: b.Position(i), F: values[i], Escaped: b.Status[i] == Diverged})
	}
	return found, nil
}
