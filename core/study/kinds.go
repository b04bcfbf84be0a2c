package study

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mlsgd/core/fit"
	"mlsgd/core/scene"
	"mlsgd/core/smoothing"
	"mlsgd/core/swarm"
)

// KindsJob sorts a swarm of fits into at most Most kinds, by what they predict. Weights would not do: networks
// that differ only in the order of their units are the same.
type KindsJob struct {
	Axes   DataAxes
	Voters []*swarm.Block
	Most   int
}

// Kinds is a KindsJob's answer: those that have arrived and then the others, each with the commonest first.
type Kinds struct {
	RunKey string
	Each   []Kind
}

// Kind is a group of particles that predict alike, and have all arrived or all not.
type Kind struct {
	Particle int // the one that stands for them
	Count    int
	Arrived  bool
}

// Do finds the kinds.
func (j KindsJob) Do(plan *scene.Plan) (any, error) {
	l, kinds := plan.Landscape(), &Kinds{RunKey: plan.RunKey}
	particles, thetas, values := survivors(j.Voters)
	if len(thetas) == 0 {
		return kinds, nil
	}
	goal, err := plan.Runs[0].Goal()
	if err != nil {
		return nil, err
	}
	arrived, err := goal.Arrivals(l, swarm.Columns(thetas...), values)
	if err != nil {
		return nil, err
	}
	predictions, err := fit.Predict(l, thetas, j.probes(plan))
	if err != nil {
		return nil, err
	}
	groups := map[bool][]int{}
	for i := range thetas {
		asShown(l.Data, predictions[i])
		groups[arrived[i]] = append(groups[arrived[i]], i)
	}
	// Most of the places go to the ways of being stuck.
	places := map[bool]int{false: min(len(groups[false]), j.Most-min(len(groups[true]), (j.Most+3)/4))}
	places[true] = j.Most - places[false]
	for _, hasArrived := range []bool{true, false} {
		members := groups[hasArrived]
		distance := func(a, b int) float64 { return floats.Distance(predictions[members[a]], predictions[members[b]], 2) }
		for _, kind := range medoids(len(members), places[hasArrived], distance) {
			kinds.Each = append(kinds.Each, Kind{particles[members[kind.Particle]], kind.Count, hasArrived})
		}
	}
	return kinds, nil
}

// probes are the features at which predictions are compared: some of the rows, and the plot between them.
func (j KindsJob) probes(plan *scene.Plan) [][]float64 {
	const rows, side = 128, 10
	d := plan.Landscape().Data
	probes := make([][]float64, len(d.Features))
	if FormOf(d) == Boundary {
		probes = j.Axes.grid(side)
	}
	for _, row := range smoothing.SpreadRows(d.Count, rows) {
		for k, column := range d.Features {
			probes[k] = append(probes[k], d.Table.Columns[column][row])
		}
	}
	return probes
}

// medoids picks up to most of n things, each in turn the one that brings the others nearest to one that is picked
// (the first phase of Kaufman and Rousseeuw's PAM). It counts those nearest to each, and puts the commonest first.
func medoids(n, most int, distance func(a, b int) float64) (picked []Kind) {
	const far = 1e100 // also the distance of whatever is undefined
	distances := make([]float64, n*n)
	for a := range n {
		for b := range a {
			d := distance(a, b)
			if !(d < far) {
				d = far
			}
			distances[a*n+b], distances[b*n+a] = d, d
		}
	}
	nearest, owner, total := slices.Repeat([]float64{math.Inf(1)}, n), make([]int, n), math.Inf(1)
	for len(picked) < max(most, 1) {
		best := -1
		for a := range n {
			sum := 0.0
			for b, d := range distances[a*n:][:n] {
				sum += min(d, nearest[b])
			}
			if sum < total {
				best, total = a, sum
			}
		}
		if best < 0 {
			break
		}
		for b, d := range distances[best*n:][:n] {
			if d < nearest[b] {
				nearest[b], owner[b] = d, len(picked)
			}
		}
		picked = append(picked, Kind{Particle: best})
	}
	for _, kind := range owner {
		picked[kind].Count++
	}
	slices.SortStableFunc(picked, func(a, b Kind) int { return cmp.Compare(b.Count, a.Count) })
	return picked
}
