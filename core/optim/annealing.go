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
		Slots: func(dim int) int { return annealNumbers + dim + lbfgs.SearchSize(dim) },
		New: func(s *Setup) Searcher {
			return &annealer{box: s.Box, heat: heat.Value, elapsed: -1, local: lbfgs.NewSearch(s.Box, s.Bounded)}
		},
	}.build(about, o)
}

type annealer struct {
	box   landscape.Box
	heat  float64
	local *lbfgs.Search // between descents, its X is the lowest point of the round

	elapsed, cooled, width float64 // the same for all particles
}

// A particle's state has these numbers, the chain's point, and the descent's state.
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

func (a *annealer) chain(n []float64) []float64 { return n[annealNumbers:][:len(a.box)] }

func (a *annealer) descent(n []float64) lbfgs.State { return n[annealNumbers+len(a.box):] }

func (a *annealer) Begin(n, x []float64, _ Random) {
	copy(a.chain(n), x)
	n[annealValue], n[annealRoundLowest] = math.Inf(1), math.Inf(1)
}

func (a *annealer) Tell(n []float64, t *Trial) {
	const cooling, narrowing, widest = 12, 3, 0.5 // e-foldings over the run, and sides of the box
	if t.Elapsed != a.elapsed {
		a.elapsed, a.cooled, a.width = t.Elapsed, linalg.Exp(-cooling*t.Elapsed), widest*linalg.Exp(-narrowing*t.Elapsed)
	}
	if n[annealDescending] == 1 {
		descent := a.descent(n)
		if a.local.Tell(descent, t.X, t.F, t.Gradient, t.Lowest) {
			return
		}
		a.consider(n, a.local.X(descent), descent.Value(), t.Random)
		n[annealDescending], n[annealRoundLowest] = 0, math.Inf(1)
	} else if a.land(n, t) {
		return
	}

	// In the first half of a round all coordinates jump, and in the second one at a time.
	only := int(n[annealJumps]) - len(a.box)
	for d, x := range a.chain(n) {
		if only < 0 || d == only {
			// u/(1 − |u|) has tails as heavy as Cauchy's, and needs no tangent.
			side, u := a.box[d], float64(2*t.Random.Uniform(1+d))-1
			x = Fold(side, x+side.Width()*a.width*u/(1-math.Abs(u)))
		}
		t.X[d] = x
	}
}

// land takes in a jump, and reports whether a descent begins.
func (a *annealer) land(n []float64, t *Trial) bool {
	const patience = 4 // rounds without a record, after which the chain descends all the same
	if rise := t.F - n[annealValue]; rise > 0 && rise < Overflow {
		n[annealRises]++
		n[annealMeanRise] += (rise - n[annealMeanRise]) / n[annealRises]
	}
	a.consider(n, t.X, t.F, t.Random)
	if t.F < n[annealRoundLowest] {
		n[annealRoundLowest] = t.F
		linalg.Copy(a.local.X(a.descent(n)), t.X)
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
	linalg.Copy(t.X, a.local.X(a.descent(n)))
	a.local.Begin(a.descent(n), t.X, firstStep/8)
	return true
}

// consider moves the chain to a point by Metropolis's rule.
func (a *annealer) consider(n, x []float64, f float64, random Random) {
	const hopeless = 23 // temperatures: the logarithm of no uniform draw is so low
	rise, temperature := f-n[annealValue], a.heat*n[annealMeanRise]*a.cooled
	n[annealTemperature] = temperature
	if rise < 0 || rise < hopeless*temperature && rise < -temperature*linalg.Log(random.Uniform(0)) {
		n[annealValue] = f
		linalg.Copy(a.chain(n), x)
	}
}

func (a *annealer) Explain(n []float64, s *Step) {
	s.Heading = fmt.Sprintf("Annealing, at T = %.3g", n[annealTemperature])
	s.Equations = []string{
		"A random jump that raises f by Δ is taken with chance exp(−Δ/T), and L-BFGS goes down from the best jumps. " +
			"The particle moves to the lowest trial.",
	}
}
