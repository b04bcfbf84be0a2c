package tune

import (
	"cmp"
	"context"
	"math"
	"slices"

	"golang.org/x/sync/errgroup"

	"mlsgd/core/optim"
	"mlsgd/core/swarm"
)

// Dimension is one number that a search varies. The settings that it starts from are at 0. The first round covers
// Lo to Hi, and later ones may leave that range.
type Dimension struct {
	Lo, Hi float64
	// Discrete marks a choice, made by the whole part of the number, in which no two are neighbours.
	Discrete bool
	// Optional marks a number that is switched off at Lo and below, which leaves a simpler method. That method may be
	// the best by far, and lies on an edge that no spread of points would touch.
	Optional bool
	// Trusted marks a number whose first value is likely to be good, so that it should not distract from the others.
	Trusted bool
}

// rest is where half of the first round holds the number, if anywhere.
func (d Dimension) rest() (x float64, ok bool) {
	if d.Optional {
		return d.Lo, true
	}
	return 0, d.Trusted
}

// Score is how a candidate's particles ended.
type Score struct {
	Tally swarm.Tally
	Sum   float64 // of f, over those that have not diverged
}

// Add counts a finished block in.
func (s *Score) Add(b *swarm.Block) {
	s.Tally.Add(b.Tally)
	for _, f := range b.F {
		if math.Abs(f) < overflow {
			s.Sum += f
		}
	}
}

// compare puts the better score first: by the share arrived, then by the share that did not diverge, then by mean f.
func (s Score) compare(other Score) int {
	survivors := func(s Score) float64 { return float64(s.Tally.Particles - s.Tally.Diverged) }
	survival := func(s Score) float64 { return survivors(s) / float64(max(s.Tally.Particles, 1)) }
	return cmp.Or(
		cmp.Compare(other.Tally.Share(), s.Tally.Share()),
		cmp.Compare(survival(other), survival(s)),
		cmp.Compare(s.Sum/max(survivors(s), 1), other.Sum/max(survivors(other), 1)))
}

// Round is one stage of a search. It tries new candidates, or else tries the best so far again.
type Round struct {
	New, Again int
	Particles  int     // for each candidate
	Reach      float64 // how far a new candidate may lie from one of the best, as a share of each range; 0: anywhere
	Short      bool    // its trials have only a part of the budget: see ShortBudget
}

// ShortBudget is what a Short round has of a budget.
func ShortBudget(budget int) int { return budget / 4 }

// Rounds plans a search, given the guessed nanoseconds of one particle's whole run. It first covers the ranges, then
// closes in on the best, and then races the few that are left with more particles, as in successive halving.
// Cheap runs get more of everything, and long ones are first screened on a part of their budget.
// The plan is the same on every machine.
func Rounds(particleWork float64, steps int) []Round {
	const work, stepOverhead = 8e6, 2500 // nanoseconds: of one trial, and of a step whatever its particles
	n := int(min(max(work/particleWork, 8), 48))
	more := int(min(max(2*work/(float64(float64(n)*particleWork)+float64(stepOverhead*steps)), 1), 3))
	isLong := steps >= 4000
	rounds := []Round{{New: 16 * more, Particles: n, Short: isLong}}
	// Many small rounds can follow a ridge, such as that between N and the rate, which a few large ones cannot.
	for _, reach := range []float64{0.3, 0.22, 0.16} {
		rounds = append(rounds, Round{New: 3 * more, Particles: n, Reach: reach, Short: isLong})
	}
	if isLong {
		rounds = append(rounds, Round{Again: 4 * more, Particles: n})
	}
	for _, reach := range []float64{0.11, 0.07, 0.04} {
		rounds = append(rounds, Round{New: 3 * more, Particles: n, Reach: reach})
	}
	return append(rounds,
		Round{Again: 3 * more, Particles: 3 * n},
		Round{Again: 2 * more, Particles: 6 * n})
}

// Evaluator runs the candidate at x with a round's particles, and adds them to a score.
// It is called on many goroutines.
type Evaluator func(ctx context.Context, x []float64, round Round, seed uint32, score *Score) error

type candidate struct {
	x     []float64
	score Score
}

// Search returns the best point that it finds, and the evaluations that it spent. No trial has the seed to avoid.
// The result does not depend on the order in which trials end.
func Search(
	ctx context.Context, space []Dimension, rounds []Round, avoid uint32, try Evaluator,
) (best []float64, evaluations float64, err error) {
	var ranked []*candidate
	seed := uint32(trialSeed)
	for i, round := range rounds {
		var tried []*candidate
		if round.Again > 0 {
			// New candidates share their starts, which is fairest. One that is tried again needs others.
			seed++
			ranked = finalists(ranked, round.Again)
			tried = ranked
		} else {
			random := optim.Random(trialSeed).Child(i)
			if round.Reach == 0 {
				tried = cover(space, round.New, random)
			} else {
				tried = neighbours(space, round, ranked, random)
			}
			ranked = append(ranked, tried...)
		}
		if seed == avoid {
			seed++
		}
		group, ctx := errgroup.WithContext(ctx)
		for _, c := range tried {
			if i > 0 && rounds[i-1].Short && !round.Short {
				c.score = Score{} // shares on different budgets do not add up
			}
			evaluations -= c.score.Tally.Evaluations
			group.Go(func() error { return try(ctx, c.x, round, seed, &c.score) })
		}
		if err := group.Wait(); err != nil {
			return nil, 0, err
		}
		for _, c := range tried {
			evaluations += c.score.Tally.Evaluations
		}
		rank(ranked)
	}
	return ranked[0].x, evaluations, nil
}

// finalists are the best few. The settings as they were stay among them while no others have a higher share, since a
// lower f among few particles is a poor reason to risk that share.
func finalists(ranked []*candidate, count int) []*candidate {
	isStart := func(c *candidate) bool { return !slices.ContainsFunc(c.x, func(x float64) bool { return x != 0 }) }
	start, best := slices.IndexFunc(ranked, isStart), ranked[0].score.Tally
	if start >= count && best.Arrived > 0 && ranked[start].score.Tally.Share() == best.Share() {
		ranked[count-1] = ranked[start]
	}
	return ranked[:min(count, len(ranked))]
}

func rank(candidates []*candidate) {
	for _, c := range candidates {
		for _, other := range candidates {
			c.score.Tally.Against(other.score.Tally)
		}
	}
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return a.score.compare(b.score) })
}

// cover spreads n candidates over the ranges. The first has the settings as they were, and half have every number
// at rest that can be.
func cover(space []Dimension, n int, random optim.Random) []*candidate {
	var simpler []*candidate
	resting := slices.Clone(space)
	for d, dimension := range space {
		if x, ok := dimension.rest(); ok {
			resting[d].Lo, resting[d].Hi = x, x
		}
	}
	if !slices.Equal(resting, space) {
		simpler = hypercube(resting, n/2, random.Child(len(space)))
	}
	spread := hypercube(space, n-len(simpler), random)
	clear(spread[0].x)
	return append(spread, simpler...)
}

// hypercube is a Latin one: each range is cut into n parts, and each part has one candidate.
func hypercube(space []Dimension, n int, random optim.Random) []*candidate {
	points := make([]*candidate, n)
	for i := range points {
		points[i] = &candidate{x: make([]float64, len(space))}
	}
	for d, dimension := range space {
		for i, u := range strata(n, random.Child(d)) {
			points[i].x[d] = dimension.Lo + float64(u*(dimension.Hi-dimension.Lo))
		}
	}
	return points
}

// neighbours makes a round's new candidates around the best so far. A choice, or what is switched off, mostly stays.
func neighbours(space []Dimension, round Round, ranked []*candidate, random optim.Random) []*candidate {
	parents := [...]int{0, challenger(space, ranked), 1} // by rank, in turn
	points := hypercube(space, round.New, random)
	for i, c := range points {
		for d, dimension := range space {
			parent := ranked[parents[i%len(parents)]].x[d]
			mostlyStays := dimension.Discrete || dimension.Optional && parent <= dimension.Lo
			switch {
			case !mostlyStays:
				c.x[d] = parent + float64(round.Reach*(float64(2*c.x[d])-dimension.Lo-dimension.Hi))
			case random.Child(d).Child(0).Uniform(i) > 2*round.Reach:
				c.x[d] = parent
			}
		}
	}
	return points
}

// challenger is the rank of the best candidate that makes another choice than the leader. Searching around it too keeps
// a choice from losing only because its first numbers were unlucky.
func challenger(space []Dimension, ranked []*candidate) int {
	for rank, c := range ranked {
		for d, dimension := range space {
			if dimension.Discrete && int(c.x[d]) != int(ranked[0].x[d]) {
				return rank
			}
		}
	}
	return 0
}

// strata gives the middles of n equal parts of (0, 1), shuffled.
func strata(n int, random optim.Random) []float64 {
	middles := make([]float64, n)
	for i := range middles {
		j := int(random.Uniform(i) * float64(i+1))
		middles[i] = middles[j]
		middles[j] = (float64(i) + 0.5) / float64(n)
	}
	return middles
}
