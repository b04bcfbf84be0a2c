package swarm

import (
	"mlsgd/core/goal"
	"mlsgd/core/landscape"
	"mlsgd/core/optim/auto"
)

// isFreeFit reports whether the minimum is best sought by the Levenberg–Marquardt method, which knows no bounds.
func isFreeFit(l *landscape.Landscape, bounded bool) bool {
	return l.Data != nil && l.Data.Network == nil && !bounded
}

// exploreFit is the polish of an automatic run alone, on a sample of the rows.
func exploreFit(l *landscape.Landscape, box landscape.Box) ([]goal.Candidate, error) {
	const budget, rowsOfAll, fewest, most = 6400, 2000, 8, 32
	sample := *l
	sample.Data = l.Data.Sample()
	n := min(max(rowsOfAll/sample.Data.Count, fewest), most)
	if l.Data.Linear {
		n = 1
	}
	r, err := New(Config{
		Landscape: &sample, Box: box, Particles: n, Seed: goalSeed, Optimizer: auto.Optimizer{}, Budget: budget,
	})
	if err != nil {
		return nil, err
	}
	b := r.Begin(0, n)
	b.Step = r.Layers[0].Steps
	if err := r.move(b, r.Steps(), nil); err != nil {
		return nil, err
	}
	return lowestFirst(&sample, b)
}

// refineFit takes the lowest few candidates to their end on all the rows.
func refineFit(l *landscape.Landscape, found []goal.Candidate) ([]goal.Candidate, error) {
	const rowsOfAll, fewestTrials, mostTrials = 2_000_000, 20, 500
	d := l.Data
	if d.Count > landscape.SampleRows {
		found = found[:min(len(found), 2)]
	}
	trials := min(max(rowsOfAll/(d.Count*len(found)), fewestTrials), mostTrials)
	b := &Block{N: len(found), Dim: l.Dim, X: make([]float64, len(found)*l.Dim), Status: make([]Status, len(found))}
	for i, c := range found {
		search, err := d.Solver().Solve(d.Rows, c.X, trials)
		if err != nil {
			return nil, err
		}
		Point{X: search.X}.put(b.X, b.N, i)
	}
	return lowestFirst(l, b)
}
