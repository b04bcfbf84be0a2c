package study

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mlsgd/core/fit"
	"mlsgd/core/numeric"
	"mlsgd/core/scene"
	"mlsgd/core/swarm"
)

// Voters are the particles of a snapshot that a job looks at: all, unless the swarm is very large. They share
// the snapshot's memory, but hold nothing of the optimiser's.
func Voters(s *swarm.Snapshot) (voters []*swarm.Block) {
	count := 0
	for _, b := range s.Blocks {
		n := VoterCount(count+b.N, b.Dim) - count
		if n <= 0 {
			break
		}
		voter := &swarm.Block{First: b.First, N: n, Dim: b.Dim, X: b.X, F: b.F[:n]}
		if n < b.N {
			voter.X = nil
			for column := range slices.Chunk(b.X, b.N) {
				voter.X = append(voter.X, column[:n]...)
			}
		}
		voters, count = append(voters, voter), count+n
	}
	return voters
}

// VoterCount is how many of a swarm's particles are Voters.
func VoterCount(particles, dim int) int {
	const mostParticles, mostCoordinates = 500, 100_000
	return min(particles, mostParticles, mostCoordinates/dim)
}

// survivors lists the particles that have not diverged, with their positions and values.
func survivors(blocks []*swarm.Block) (particles []int, thetas [][]float64, values []float64) {
	for _, b := range blocks {
		for i, f := range b.F {
			if numeric.Finite(f) {
				particles = append(particles, b.First+i)
				thetas, values = append(thetas, b.Position(i)), append(values, f)
			}
		}
	}
	return particles, thetas, values
}

// VoteJob asks a swarm of classifiers about every point of a plot.
type VoteJob struct {
	Axes   DataAxes
	Voters []*swarm.Block
	Quick  bool // a coarse grid will do
}

// Vote is the share of the voters that predict the second class, from the top row down.
type Vote struct {
	LandscapeKey string
	Side         int
	Shares       swarm.Floats // nil if all have diverged

	// Cache is for whoever draws it, to keep what it derives.
	Cache any
}

// LandscapeOnly marks the job as one that outlives a change of the runs.
func (VoteJob) LandscapeOnly() {}

// Do counts the votes.
func (j VoteJob) Do(plan *scene.Plan) (any, error) {
	l, vote := plan.Landscape(), &Vote{LandscapeKey: plan.LandscapeKey}
	_, thetas, _ := survivors(j.Voters)
	if len(thetas) == 0 {
		return vote, nil
	}
	// A prediction takes a few operations for each coordinate.
	budget, most := 3e8, 100*100
	if j.Quick {
		budget, most = 5e7, 48*48
	}
	side := int(math.Sqrt(float64(afford(budget, float64(len(thetas)*(l.Dim+10)), 24*24, most))))
	features, count := j.Axes.grid(side), newBallot(side)
	for _, theta := range thetas {
		logOdds, err := fit.Predict(l, [][]float64{theta}, features)
		if err != nil {
			return nil, err
		}
		count.add(logOdds[0])
	}
	vote.Side, vote.Shares = count.fineSide(), count.totals()
	floats.Scale(1/float64(len(thetas)), vote.Shares)
	return vote, nil
}

// refinement is how many times finer a vote is than the predictions that it counts. A voter's boundary is sharp, but
// its log-odds are smooth, so they are interpolated, as they are for the boundary that is drawn as a line.
const refinement = 3

// ballot counts where grids of log-odds are positive.
type ballot struct {
	side  int
	whole []float64 // for each point of the grids, the voters that are positive all over the cell which starts there
	fine  []float64 // for each point of the vote, the others
}

func newBallot(side int) *ballot {
	b := &ballot{side: side, whole: make([]float64, side*side)}
	b.fine = make([]float64, b.fineSide()*b.fineSide())
	return b
}

func (b *ballot) fineSide() int { return (b.side-1)*refinement + 1 }

func (b *ballot) add(logOdds []float64) {
	for row := range b.side {
		above, below := logOdds[row*b.side:], logOdds[min(row+1, b.side-1)*b.side:]
		for column := range b.side {
			next := min(column+1, b.side-1)
			nw, ne, sw, se := above[column], above[next], below[column], below[next]
			if nw > 0 && ne > 0 && sw > 0 && se > 0 {
				b.whole[row*b.side+column]++
			} else if nw > 0 || ne > 0 || sw > 0 || se > 0 {
				b.split(row*refinement, column*refinement, nw, ne, sw, se)
			}
		}
	}
}

// split counts the points of a cell that a boundary crosses, from the log-odds at its corners.
func (b *ballot) split(top, left int, nw, ne, sw, se float64) {
	between := func(from, to float64, step int) float64 { return from + (to-from)*float64(step)/refinement }
	side := b.fineSide()
	for down := range min(refinement, side-top) {
		west, east := between(nw, sw, down), between(ne, se, down)
		for across := range min(refinement, side-left) {
			if between(west, east, across) > 0 {
				b.fine[(top+down)*side+left+across]++
			}
		}
	}
}

// totals gives the count at each point of the vote.
func (b *ballot) totals() []float64 {
	totals, side := slices.Clone(b.fine), b.fineSide()
	for i := range totals {
		totals[i] += b.whole[i/side/refinement*b.side+i%side/refinement]
	}
	return totals
}
