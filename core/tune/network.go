package tune

import (
	"math"
	"slices"

	"mlsgd/core/landscape"
	"mlsgd/core/optim"
)

const networkSteps = 3000

// network advises on a neural network. Its features, its target and its starts are all of about
// unit size, so the same few numbers suit any table.
type network struct{}

func isNetwork(l *landscape.Landscape) bool { return l.Data != nil && l.Data.Network != nil }

func (network) recipe(p Problem, s optim.Scaling) recipe {
	d := p.Landscape.Data
	// Every weight of a layer moves a unit's sum at once, so wide layers take shorter steps.
	crowd := math.Sqrt(max(float64(slices.Max(d.Network.Widths))/8, 1))
	r := recipe{steps: networkSteps, batch: networkBatch(d), length: 0.02 / crowd, rate: 0.3 / crowd}
	if !d.LossFunction.Classifies {
		r.rate /= 4 * d.Network.Unit
	}
	if d.LossFunction == landscape.Squares {
		r.rate /= d.Network.Unit
	}
	if s == optim.ByUnit || s == optim.BySearch {
		r.steps, r.batch = networkSteps/6, 0 // each reads every row, several times
	}
	return r
}

// networkBatch is larger for a long table, which has finer detail to learn, and 0 for a short one.
func networkBatch(d *landscape.Data) int {
	switch {
	case d.Count > 2000:
		return 128
	case d.Count > 100:
		return 64
	}
	return 0
}

func (network) choose(p Problem) Suggestion {
	s := For(p, optim.ByLength)
	s.Method, s.Adaptable = "adam", true
	// Adam's eps must stay far below the gradient, which shrinks with the square of a small target.
	if unit := p.Landscape.Data.Network.Unit; unit < 0.1 {
		s.Eps = rounded(1e-8 * unit * unit)
	}
	return s
}

// networkParticles is a swarm whose default run takes a few seconds, and whose loss on all rows is quick to show.
func networkParticles(l *landscape.Landscape) int {
	affordable := min(20_000/float64(l.Dim), 400_000/float64(l.Data.Count))
	return int(landscape.Significant(min(max(affordable, 30), 200), 1))
}
