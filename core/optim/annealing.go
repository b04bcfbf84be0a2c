package optim

import (
	"fmt"
	"math"

	"mlsgd/core/landscape"
	"mlsgd/core/optim/lbfgs"
	"mlsgd/core/optim/linalg"
)

// newAnnealing makes simulated annealing as SciPy's dual_annealing has it: heavy-tailed jumps, of all coordinates
// or of one, are taken by Metropolis's rule, and L-BFGS goes down from the lowest point of a round that has set
// a record.
func newAnnealing(about About, o Options) (Optimizer, error) {
	heat := Constant{Name: "T", Default: 1, Meaning: "the first temperature, over the mean rise of a jump"}
	if err := heat.set(o); err != nil {
		return nil, err
	}
	about.Constants = []Constant{heat}
	return GlobalSearch{
		Gradients: true, Work: LocalWork,
		Slots: func(dim int) int { return annealNumbers + 2*dim + lbfgs.SearchSize(dim) },
		New: func(s *Setup) Searcher {
			return &annealer{box: s.Box, heat: heat.Value, local: lbfgs.NewSearch(s.Box, s.Bounded)}
		},
	}.build(about, o)
}

type annealer struct {
	box   landscape.Box
	heat  float64
	local *lbfgs.Search // between descents, its X is the lowest point of the round

	numbers *[annealNumbers]float64
	x, next []float64 // the chain's point, and the jump's
}

const (
	annealValue       = iota // f at x
	annealRoundLowest        // the least f at which a jump of this round has landed
	annealJumps              // in this round
	annealIdleRounds         // since the last descent
	annealRises              // how many jumps have gone up, and
	annealMeanRise           // by how much
	annealTemperature
	annealDescending // 1 during a descent
	annealNumbers
)

func (a *annealer) Attach(state []float64) {
	dim, rest := len(a.box), state[annealNumbers:]
	a.numbers, a.x, a.next = (*[annealNumbers]float64)(state), rest[:dim], rest[dim:2*dim]
	a.local.Attach(rest[2*dim:])
}

func (a *annealer) Begin(x []float64, _ Random) {
	copy(a.x, x)
	copy(a.next, x)
	a.numbers[annealValue], a.numbers[annealRoundLowest] = math.Inf(1), math.Inf(1)
}

func (a *annealer) Ask(point []float64) {
	if a.numbers[annealDescending] == 1 {
		a.local.Ask(point)
	} else {
		copy(point, a.next)
	}
}

func (a *annealer) Tell(t *Trial) {
	n := a.numbers
	if n[annealDescending] == 1 {
		if a.local.Tell(t.X, t.F, t.Gradient, t.Lowest) {
			return
		}
		a.consider(a.local.X, a.local.Value(), t)
		n[annealDescending], n[annealRoundLowest] = 0, math.Inf(1)
	} else if a.land(t) {
		return
	}
	a.jump(t)
}

// land takes in a jump, and reports whether a descent begins.
func (a *annealer) land(t *Trial) bool {
	const patience = 4 // rounds without a record, after which the chain descends all the same
	n := a.numbers
	if rise := t.F - n[annealValue]; rise > 0 && rise < Overflow {
		n[annealRises]++
		n[annealMeanRise] += (rise - n[annealMeanRise]) / n[annealRises]
	}
	a.consider(t.X, t.F, t)
	if t.F < n[annealRoundLowest] {
		n[annealRoundLowest] = t.F
		copy(a.local.X, t.X)
	}
	n[annealJumps]++
	if int(n[annealJumps]) < 2*len(a.box) {
		return false
	}
	n[annealJumps] = 0
	n[annealIdleRounds]++
	if n[annealRoundLowest] > t.Lowest && n[annealIdleRounds] <= patience {
		return false
	}
	n[annealIdleRounds], n[annealDescending] = 0, 1
	a.local.Begin(firstStep / 8)
	return true
}

// consider moves the chain to a point by Metropolis's rule.
func (a *annealer) consider(x []float64, f float64, t *Trial) {
	const cooling = 12 // e-foldings of the temperature over the run
	n := a.numbers
	n[annealTemperature] = a.heat * n[annealMeanRise] * linalg.Exp(-cooling*t.Elapsed)
	if f-n[annealValue] < -n[annealTemperature]*linalg.Log(t.Random.Uniform(0)) {
		n[annealValue] = f
		copy(a.x, x)
	}
}

// jump chooses the next point: in the first half of a round all coordinates move, and in the second one at a time.
func (a *annealer) jump(t *Trial) {
	const widest, narrowing = 0.5, 3
	copy(a.next, a.x)
	first, end := 0, len(a.box)
	if d := int(a.numbers[annealJumps]) - len(a.box); d >= 0 {
		first, end = d, d+1
	}
	width := widest * linalg.Exp(-narrowing*t.Elapsed)
	for d := first; d < end; d++ {
		// u/(1 − |u|) has tails as heavy as Cauchy's, and needs no tangent.
		side, u := a.box[d], float64(2*t.Random.Uniform(1+d))-1
		a.next[d] = Fold(side, a.x[d]+(side.Hi-side.Lo)*width*u/(1-math.Abs(u)))
	}
}

func (a *annealer) Explain(s *Step) {
	s.Heading = fmt.Sprintf("Annealing, at T = %.3g", a.numbers[annealTemperature])
	s.Equations = []string{
		"A random jump that raises f by Δ is taken with chance exp(−Δ/T), and L-BFGS goes down from the best jumps. " +
			"The particle moves to the lowest trial.",
	}
}
