package swarm

import (
	"encoding/binary"
	"fmt"
	"hash"
	"hash/fnv"
	"math"

	"mlsgd/core/landscape"
	"mlsgd/core/optim"
)

// Point is a position and the landscape's value there.
type Point struct {
	X []float64
	F float64
}

// Tally counts particles. A diverged one counts among Particles and Diverged, and nowhere else.
type Tally struct {
	Particles, Arrived           int
	BeforeRestarts               int // as in Block
	Diverged, Converged, Stalled int
	Exhausted                    int     // stopped early, having spent their budget
	Evaluations                  float64 // of all particles together
	Best                         Point   // the lowest; X is nil if all diverged
	BestRank                     float64 // by which it was chosen
	// Depth is above 0 if particles went clearly lower than the best that the goal's search found.
	// Then only the deepest of them have arrived.
	Depth int
}

// rank orders ends by f. Of those that differ only by rounding, as a fit's equivalent forms do, one in the box leads.
func rank(x []float64, f float64, box landscape.Box) float64 {
	const rounding = 1e-12
	if box.Contains(x) {
		return f
	}
	return f + float64(rounding*math.Abs(f))
}

func tally(b *Block, box landscape.Box, goal Goal, arrived []bool) Tally {
	t := Tally{Particles: b.N, Evaluations: b.Evaluations, BeforeRestarts: b.BeforeRestarts}
	best, x := -1, make([]float64, b.Dim)
	for i, status := range b.Status {
		switch {
		case status == Diverged || !(math.Abs(b.F[i]) < overflow):
			t.Diverged++
			continue
		case status == Converged:
			t.Converged++
		case status == Stalled:
			t.Stalled++
		case status == optim.Exhausted:
			t.Exhausted++
		}
		if !arrived[i] && best >= 0 && b.F[i] >= t.BestRank {
			continue // no rank is below f, so its place is of no interest
		}
		for d := range x {
			x[d] = b.X[d*b.N+i]
		}
		if arrived[i] {
			t.arrive(1, goal.Depth(x, b.F[i]))
		}
		if place := rank(x, b.F[i], box); best < 0 || place < t.BestRank {
			best, t.BestRank = i, place
		}
	}
	if best >= 0 {
		t.Best = Point{b.Position(best), b.F[best]}
	}
	return t
}

func (t *Tally) arrive(count, depth int) {
	if depth > t.Depth {
		t.Arrived, t.Depth = 0, depth
	}
	if depth == t.Depth {
		t.Arrived += count
	}
}

// Against judges the tally by the depth that another run on the same landscape has reached.
func (t *Tally) Against(other Tally) { t.arrive(0, other.Depth) }

// Add counts another block's particles in.
func (t *Tally) Add(other Tally) {
	t.Particles += other.Particles
	t.arrive(other.Arrived, other.Depth)
	t.BeforeRestarts += other.BeforeRestarts
	t.Diverged += other.Diverged
	t.Converged += other.Converged
	t.Stalled += other.Stalled
	t.Exhausted += other.Exhausted
	t.Evaluations += other.Evaluations
	if other.Best.X != nil && (t.Best.X == nil || other.BestRank < t.BestRank) {
		t.Best, t.BestRank = other.Best, other.BestRank
	}
}

// Share is the fraction of particles that have arrived.
func (t Tally) Share() float64 { return float64(t.Arrived) / float64(max(t.Particles, 1)) }

// ShareBeforeRestarts is the fraction that the smoothing alone brought there.
func (t Tally) ShareBeforeRestarts() float64 {
	return float64(t.BeforeRestarts) / float64(max(t.Particles, 1))
}

// EvaluationsEach is the mean that one particle has spent.
func (t Tally) EvaluationsEach() float64 { return t.Evaluations / float64(max(t.Particles, 1)) }

// Interval is Wilson's 95% interval for the share, which stays sound next to 0 and 1.
func (t Tally) Interval() (low, high float64) {
	const z = 1.959963984540054
	n, p := float64(max(t.Particles, 1)), t.Share()
	centre, spread := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return max(0, min(p, (centre-spread)/(1+z*z/n))), min(1, max(p, (centre+spread)/(1+z*z/n)))
}

// Digest is a hash of final positions' bits, to show that two runs are the same run.
// The zero value is ready to use.
type Digest struct{ hash hash.Hash64 }

// Add takes the next block, in order of particles.
func (d *Digest) Add(b *Block) {
	if d.hash == nil {
		d.hash = fnv.New64a()
	}
	bytes := make([]byte, 0, 8*len(b.X))
	for i := range b.N {
		for at := i; at < len(b.X); at += b.N {
			bytes = binary.LittleEndian.AppendUint64(bytes, math.Float64bits(b.X[at]))
		}
	}
	_, _ = d.hash.Write(bytes) // a hash never fails
}

func (d *Digest) String() string {
	if d.hash == nil {
		return ""
	}
	return fmt.Sprintf("%016x", d.hash.Sum64())
}
