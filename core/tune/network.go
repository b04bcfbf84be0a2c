package tune

import (
	"math"
	"slices"

	"mlsgd/core/landscape"
	"mlsgd/core/optim"
)

const networkBatch, networkSteps = 32, 2000

// network advises on a neural network. Its features, its target and its starts are all of about
// unit size, so the same few numbers suit any table.
type network struct{}

func isNetwork(l *landscape.Landscape) bool { return l.Data != nil && l.Data.Network != nil }

func (network) recipe(p Problem, s optim.Scaling) recipe {
	d := p.Landscape.Data
	// Every weight of a layer moves a unit's sum at once, so wide layers take shorter steps.
	crowd := math.Sqrt(max(float64(slices.Max(d.Network.Widths))/8, 1))
	r := recipe{steps: networkSteps, length: 0.02 / crowd, rate: 0.3 / crowd}
	if !d.LossFunction.Classifies {
		r.rate /= 4 * d.Network.Unit
	}
	if d.LossFunction == landscape.Squares {
		r.rate /= d.Network.Unit
	}
	switch {
	case s == optim.ByUnit || s == optim.BySearch:
		r.steps = networkSteps / 4 // each reads every row, several times
	case d.Count > 2*networkBatch:
		r.batch = networkBatch
	}
	return r
}

func (network) choose(p Problem) Suggestion {
	s := For(p, optim.ByLength)
	s.Method, s.Adaptable = "adam", true
	return s
}

// networkParticles is a swarm whose default run takes a second or two.
func networkParticles(l *landscape.Landscape) int {
	return int(landscape.Significant(min(max(20_000/float64(l.Dim), 30), 200), 1))
}
