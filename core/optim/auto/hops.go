package auto

import (
	"math"

	"mlsgd/core/optim"
	"mlsgd/core/optim/lbfgs"
	"mlsgd/core/optim/linalg"
)

// hopping is L-BFGS from where the smoothing ended, and then monotonic basin hopping: the same search from a changed
// copy of the incumbent, which it replaces if it ends lower. An incumbent that has long stood is set aside for a
// fresh start, since it may lie at the bottom of the wrong funnel.
var hopping = optim.GlobalSearch{
	Gradients: true, Work: optim.LocalWork,
	Slots: func(dim int) int { return hopNumbers + 2*dim + lbfgs.SearchSize(dim) },
	New: func(s *optim.Setup) optim.Searcher {
		return &hopper{Setup: s, local: lbfgs.NewSearch(s.Box, s.Bounded)}
	},
}

// Polish is the second phase alone.
var Polish = hopping.Optimizer(optim.About{Title: "restarts"})

type hopper struct {
	*optim.Setup
	local *lbfgs.Search

	// Of the particle whose descent has just ended.
	descent         lbfgs.State
	numbers         *[hopNumbers]float64
	incumbent, best []float64
}

const (
	incumbentValue = iota
	bestValue
	failures // hops since the incumbent last changed
	lastKind // of hop
	sweep    // counts the hops of one coordinate, from a random start
	horizon  // how far out the first search to end outside the box did so
	endless  // 1 once lower ground has been found much further out than that
	hopNumbers
)

// The kinds of hop.
const (
	nearby        = iota // at any scale from half a side to a 256th
	oneCoordinate        // to anywhere on its side, which solves a separable function one coordinate at a time
	anywhere
	outward // up to four times as far from the box, if the incumbent is outside it
)

func (h *hopper) descentIn(state []float64) lbfgs.State { return state[hopNumbers+2*len(h.Box):] }

func (h *hopper) attach(state []float64) {
	dim, rest := len(h.Box), state[hopNumbers:]
	h.numbers, h.incumbent, h.best = (*[hopNumbers]float64)(state), rest[:dim], rest[dim:2*dim]
	h.descent = h.descentIn(state)
}

func (h *hopper) Begin(state, x []float64, random optim.Random) {
	const firstStep = 1e-3 // so short that it keeps to the basin that the smoothing found
	h.attach(state)
	h.numbers[incumbentValue], h.numbers[bestValue] = math.Inf(1), math.Inf(1)
	h.numbers[sweep] = math.Floor(1e6 * random.Uniform(0))
	copy(h.incumbent, x)
	h.local.Begin(h.descent, x, firstStep)
}

func (h *hopper) Tell(state []float64, t *optim.Trial) {
	// A valley can fall ever more gently out to infinity, and would take all the budget.
	const patience = 20     // steps for each coordinate
	const mostFailures = 15 // for each coordinate
	descent := h.descentIn(state)
	wanders := descent.Steps() > patience*(len(h.Box)+1) && !h.Box.Contains(h.local.X(descent))
	if h.local.Tell(descent, t.X, t.F, t.Gradient, state[incumbentValue]) && !wanders {
		return
	}
	h.attach(state)
	improved := h.conclude(t.Tie)
	if h.numbers[failures] > mostFailures*float64(len(h.Box)) {
		h.setAside(t.X, t.Random)
		return
	}
	// A kind of hop that has just worked is likely to be tried again.
	if !improved || t.Random.Uniform(3) > 0.5 {
		h.numbers[lastKind] = h.chooseKind(t.Random.Uniform(0))
	}
	h.hop(t.X, t.Random)
}

// conclude takes stock when a search has ended, and reports whether it beat the incumbent by more than a tie.
func (h *hopper) conclude(tie float64) bool {
	n, value := h.numbers, h.descent.Value()
	improved := value < n[incumbentValue]-tie
	n[failures]++
	if improved {
		n[failures] = 0
	}
	if value < n[incumbentValue] {
		n[incumbentValue] = value
		copy(h.incumbent, h.local.X(h.descent))
	}
	if value < n[bestValue]-tie {
		n[bestValue] = value
		copy(h.best, h.local.X(h.descent))
		h.noteDistance()
	}
	return improved
}

// setAside turns to a fresh start or, half of the time, back to the best incumbent if that was another.
func (h *hopper) setAside(x []float64, random optim.Random) {
	n := h.numbers
	n[failures] = 0
	if n[incumbentValue] > n[bestValue] && random.Uniform(3) < 0.5 {
		n[incumbentValue] = n[bestValue]
		copy(h.incumbent, h.best)
		h.hop(x, random)
		return
	}
	n[incumbentValue], n[lastKind] = math.Inf(1), anywhere
	h.hop(x, random)
}

func (h *hopper) chooseKind(chance float64) float64 {
	switch {
	case h.Landscape.Data != nil: // the parameters of a model are rarely separable
		if chance < 0.25 {
			return nearby
		}
	case chance < 0.4 && !h.Box.Contains(h.incumbent):
		return outward
	case chance < 0.35:
		return nearby
	case chance < 0.8:
		return oneCoordinate
	}
	return anywhere
}

// hop begins the next search, and writes its first point to x.
func (h *hopper) hop(x []float64, random optim.Random) {
	const octaves, golden = 8, 0.6180339887498949
	each, firstStep := random.Child(0), 1.0/16
	linalg.Copy(x, h.incumbent)
	switch h.numbers[lastKind] {
	case nearby:
		spread := math.Ldexp(0.5, -int(octaves*random.Uniform(1)))
		inside := h.Box.Contains(x)
		for d, side := range h.Box {
			x[d] += float64(side.Width() * spread * (float64(2*each.Uniform(d)) - 1))
			if inside {
				x[d] = optim.Fold(side, x[d])
			}
		}
		firstStep = spread / 8
	case oneCoordinate:
		// Multiples of the golden ratio leave no wide gap, as random numbers would.
		h.numbers[sweep]++
		count := int(h.numbers[sweep])
		d, turns := count%len(x), float64(golden*float64(count/len(x)))
		x[d] = h.Box[d].Lo + float64(h.Box[d].Width()*(turns-math.Floor(turns)))
		firstStep = 1.0 / 64
	case anywhere:
		each.InBox(h.Box, x)
	case outward:
		times := 1 + float64(3*random.Uniform(1))
		for d, side := range h.Box {
			middle := float64((side.Lo + side.Hi) / 2)
			x[d] = middle + float64(times*(x[d]-middle))
		}
	}
	h.local.Begin(h.descent, x, firstStep)
}

// noteDistance watches for a function that deepens without end outside the box, as Schwefel's does.
func (h *hopper) noteDistance() {
	const endlessRatio = 4
	if h.Box.Contains(h.best) {
		return
	}
	distance := 0.0 // in sides, from the middle of the box
	for d, side := range h.Box {
		distance = max(distance, math.Abs(h.best[d]-float64((side.Lo+side.Hi)/2))/side.Width())
	}
	if h.numbers[horizon] == 0 {
		h.numbers[horizon] = distance
	}
	if distance > endlessRatio*h.numbers[horizon] {
		h.numbers[endless] = 1
	}
}

// Endless counts, of n particles of a formula that end with this state, those that saw f deepen without end.
func Endless(state []float64, n int) (count int) {
	for i := range n {
		count += int(state[i*len(state)/n+optim.TrialSlots+endless])
	}
	return count
}

func (h *hopper) Explain(_ []float64, s *optim.Step) {
	s.Heading = "The polish"
	s.Equations = []string{"L-BFGS runs unsmoothed, and restarts in other basins. The particle moves to the lowest trial."}
}
