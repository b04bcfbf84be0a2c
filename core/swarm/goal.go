package swarm

import (
	"math"
	"slices"
	"sync"

	"mlsgd/core/formula"
	"mlsgd/core/landscape"
)

// Goal is where particles should end.
type Goal struct {
	// Points are the global minimisers, those in the box first. There are none, and Value is NaN,
	// if f was seen to fall for ever or was nowhere defined.
	Points [][]float64
	Value  float64
	Radius float64
	Known  bool // false: the best that a search found
	// Slack is how near to a Value that was searched for counts as equal. A search cannot list
	// every minimiser, so a particle that low has arrived wherever it is.
	Slack float64
	// Within is the box if f deepens without end outside it, so that only minima inside count.
	Within landscape.Box
}

// Goal gives the landscape's global minimisers, searching once if they are not known.
// The search depends on the landscape and the box alone.
func (r *Run) Goal() (Goal, error) { return r.goal() }

// searches remembers the last few, which the runs of a scene share and most edits leave as they are.
var searches struct {
	sync.Mutex
	recent []rememberedSearch
}

type rememberedSearch struct {
	f      formula.Expr
	data   *landscape.Data
	box    landscape.Box
	radius float64
	goal   func() (Goal, error)
}

func (r *Run) findGoal() (Goal, error) {
	const remembered = 4
	l, box := r.Landscape, r.Box
	if l.Minima != nil {
		return Goal{Points: l.Minima, Value: l.Minimum, Radius: l.Radius, Known: true}, nil
	}
	searches.Lock()
	at := slices.IndexFunc(searches.recent, func(s rememberedSearch) bool {
		return s.f == l.F && s.data == l.Data && s.radius == l.Radius && slices.Equal(s.box, box)
	})
	if at < 0 {
		fresh := rememberedSearch{l.F, l.Data, box, l.Radius, sync.OnceValues(func() (Goal, error) { return searchGoal(l, box) })}
		at, searches.recent = 0, slices.Insert(searches.recent[:min(len(searches.recent), remembered-1)], 0, fresh)
	}
	goal := searches.recent[at].goal
	searches.Unlock()
	return goal()
}

// Reached reports whether the block's i-th particle is within the radius of a minimiser, or as
// low as the best found.
func (g *Goal) Reached(b *Block, i int) bool {
	return g.near(b, i) || !g.Known && b.F[i] <= g.Value+g.Slack && (g.Within == nil || inside(g.Within, b.Position(i)))
}

func (g *Goal) near(b *Block, i int) bool {
	for _, point := range g.Points {
		squared := 0.0
		for d, coordinate := range point {
			gap := b.X[d*b.N+i] - coordinate
			squared += float64(gap * gap)
		}
		if squared <= g.Radius*g.Radius {
			return true
		}
	}
	return false
}

// depth is 0 unless a particle has found somewhere clearly lower than the search did. Then it grows
// by one for each 3% or so further down. Whole numbers let tallies add up alike in any order.
func (g *Goal) depth(b *Block, i int) int {
	const droppedBits = 47
	if g.Known || !(b.F[i] < g.Value-g.Slack) || g.near(b, i) {
		return 0
	}
	return 1 + int(math.Float64bits(g.Value-b.F[i])>>droppedBits)
}
