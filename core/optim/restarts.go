package optim

import (
	"mlsgd/core/landscape"
	"mlsgd/core/optim/lbfgs"
)

var restarts = GlobalSearch{
	Gradients: true, Slots: lbfgs.SearchSize, Work: LocalWork,
	New: func(s *Setup) Searcher { return &multistart{lbfgs.NewSearch(s.Box, s.Bounded), s.Box} },
}

// LocalWork is that of one trial of a local search.
func LocalWork(dim int) float64 { return 60 + 20*float64(dim) }

// firstStep is the length of a local search's first step, in sides of the box.
const firstStep = 1.0 / 16

// multistart runs L-BFGS from the particle's start, and then from one uniform point of the box after another.
type multistart struct {
	local *lbfgs.Search
	box   landscape.Box
}

func (m *multistart) Begin(state, x []float64, _ Random) { m.local.Begin(state, x, firstStep) }

func (m *multistart) Tell(state []float64, t *Trial) {
	if !m.local.Tell(state, t.X, t.F, t.Gradient, t.Lowest) {
		t.Random.InBox(m.box, t.X)
		m.local.Begin(state, t.X, firstStep)
	}
}

func (m *multistart) Explain(_ []float64, s *Step) {
	s.Heading = "Restarts"
	s.Equations = []string{"L-BFGS runs from one random start after another. The particle moves to the lowest trial."}
}
