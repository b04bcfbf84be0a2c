package swarm

// Goal is where particles should end.
type Goal struct {
	Points [][]float64 // the global minimisers; none if no minimum was found
	Value  float64
	Radius float64
	Known  bool // false: the best that a search found
}

// Goal gives the landscape's global minimisers, searching once if they are not known.
func (r *Run) Goal() (Goal, error) { return r.goal() }

func (r *Run) findGoal() (Goal, error) {
	l := r.Landscape
	return Goal{Points: l.Minima, Value: l.Minimum, Radius: l.Radius, Known: l.Minima != nil}, nil
}

// Reached reports whether the block's i-th particle is within the radius of a minimiser.
func (g *Goal) Reached(b *Block, i int) bool {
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
