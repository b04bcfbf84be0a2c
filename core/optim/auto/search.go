package auto

import (
	"math"

	"mlsgd/core/optim"
	"mlsgd/core/optim/linalg"
)

// search is one particle's local search: L-BFGS with backtracking, turned inside out so that it
// asks for one point at a time. Lengths and slopes are in sides of the box.
type search struct {
	*run
	memory  int       // pairs of step and change of gradient
	weights []float64 // scratch of the two-loop recursion

	shown     []float64 // the particle's position; coordinate d is shown[d*n]
	n         int
	row       []float64 // the numbers named below, then these:
	x, g, way []float64 // the search's point, its gradient, and the step being tried
	pairs     []float64
}

// The numbers at the head of a particle's state.
const (
	lowest     = iota // f at the position shown
	astray            // 1 if that is outside the box
	horizon           // how far out the first search to end outside did so
	confined          // 1 once f is seen to deepen without end outside the box
	firstValue        // f where the search began; NaN until that is known
	value             // f at x
	slope             // of f along the step
	length            // of the step
	reach             // the longest step allowed
	taken             // steps so far
	learned           // pairs so far, less whole turns of their ring
	leading           // 1 once the search is the lowest that the particle has made
	searchNumbers
)

const (
	shortestStep, longestStep = 1e-14, 1e30
	// A hop is given up once its model of f would have to be wrong by this factor for it to lead.
	optimism = 10
	patience = 20 // steps for each coordinate, outside the box
)

// searchMemory is enough for a whole Hessian in few dimensions, and stays cheap in many.
func searchMemory(dim int) int { return min(2*dim+2, max(200/dim, 5)) }

// pairSize counts a step s, a change of gradient y, and 1/(s·y).
func pairSize(dim int) int { return 2*dim + 1 }

func searchSlots(dim int) int { return searchNumbers + 3*dim + searchMemory(dim)*pairSize(dim) }

func newSearch(r *run) *search {
	memory := searchMemory(r.Landscape.Dim)
	return &search{run: r, memory: memory, weights: make([]float64, memory)}
}

// attach turns to particle i.
func (s *search) attach(p *optim.Particles, i int) {
	dim := len(s.Box)
	s.shown, s.n, s.row = p.X[i:], p.N, p.State[i*s.slots:][:s.slots]
	rest := s.row[searchNumbers:]
	s.x, s.g, s.way, s.pairs = rest[:dim], rest[dim:2*dim], rest[2*dim:3*dim], rest[3*dim:]
}

func (s *search) restart(longest float64) {
	s.row[firstValue], s.row[reach], s.row[taken], s.row[learned], s.row[leading] = math.NaN(), longest, 0, 0, 0
	clear(s.way)
}

// propose writes the point to try next into columns of n.
func (s *search) propose(point []float64, n int) {
	for d, side := range s.sides {
		point[d*n] = s.x[d] + float64(side*s.way[d])
		if s.Bounded {
			point[d*n] = max(s.Box[d].Lo, min(point[d*n], s.Box[d].Hi))
		}
	}
}

// learn takes f and then ∇f at the point tried, in columns of n. It reports whether to go on.
func (s *search) learn(point, out []float64, n int) bool {
	const sufficient = 1e-4
	row, f := s.row, out[0]
	defined, first := math.Abs(f) < optim.Overflow, math.IsNaN(row[firstValue])
	switch {
	case first && !defined:
		return false
	case first:
		row[firstValue] = f
	case !defined || !(f < row[value]+float64(sufficient*row[slope])):
		return s.shorten(f)
	}
	curved := !first && s.remember(out[n:], n)
	for d, side := range s.sides {
		s.x[d], s.g[d] = point[d*n], out[(1+d)*n]*side
	}
	if s.Bounded {
		optim.ProjectGradient(s.Box, s.x, s.g)
	}
	if !first {
		s.trust(f)
	}
	row[value] = f
	// A tie within rounding leaves the particle where it is, or one of several equal minima would
	// take all. But it brings it back into the box, to the plainest of a model's equivalent fits.
	tie := float64(1e-12*(row[firstValue]-f)) + float64(1e-14*min(math.Abs(row[lowest]), optim.Overflow))
	bar := row[lowest] - tie
	if row[astray] == 1 && inside(s.Box, s.x) {
		bar = row[lowest] + tie
	}
	switch {
	case row[confined] == 0 && (row[leading] == 1 || f < bar):
		row[leading] = 1
		s.show()
	case row[confined] == 1 && !inside(s.Box, s.x):
		return false
	case row[confined] == 1 && row[astray] == 1:
		bar = math.Inf(1)
	}

	s.aim()
	hopeless := row[leading] == 0 && curved && row[learned] >= 2 && f+float64(optimism*row[slope]) > bar
	// A model can have a valley that falls ever more gently out to infinity, and would take all the budget.
	row[taken]++
	endless := row[taken] > float64(patience*(len(s.x)+1)) && !inside(s.Box, s.x)
	if hopeless || endless || !(row[slope] < 0) {
		return false
	}
	if !curved || row[length] > row[reach] {
		s.scale(row[reach] / row[length])
	}
	return row[length] > shortestStep && row[length] < longestStep
}

// show moves the particle to the search's point.
func (s *search) show() {
	if s.row[lowest], s.row[astray] = s.row[value], 1; inside(s.Box, s.x) {
		s.row[astray] = 0
	}
	for d, x := range s.x {
		s.shown[d*s.n] = x
	}
}

// trust lengthens the reach after a step along which f was near a parabola, and else shortens it,
// so that a search does not stride on from one basin to the next.
func (s *search) trust(f float64) {
	row := s.row
	fall, parabola := f-row[value], float64((row[slope]+linalg.Dot(s.g, s.way))/2)
	if math.Abs(fall-parabola) <= -fall/4 {
		row[reach] = max(row[reach], 3*row[length])
	} else {
		row[reach] = row[length]
	}
}

// shorten backs off to the lowest point of the parabola through what is known of the line.
func (s *search) shorten(f float64) bool {
	row := s.row
	by := row[slope] / (2 * (row[slope] - (f - row[value])))
	if !(by > 0.1) {
		by = 0.1
	}
	s.scale(min(by, 0.5))
	row[reach] = row[length]
	return row[length] > shortestStep
}

func (s *search) scale(by float64) {
	for d := range s.way {
		s.way[d] *= by
	}
	s.row[slope] *= by
	s.row[length] *= by
}

// pair gives one of a ring of pairs, for j up to twice round it.
func (s *search) pair(j int) (step, change []float64, inverse *float64) {
	if j >= s.memory {
		j -= s.memory
	}
	dim := len(s.x)
	p := s.pairs[j*pairSize(dim):]
	return p[:dim], p[dim : 2*dim], &p[2*dim]
}

// remember keeps the step just taken, if f curved upward along it.
func (s *search) remember(gradient []float64, n int) bool {
	curvature := 0.0
	for d, side := range s.sides {
		curvature += float64(s.way[d] * (float64(gradient[d*n]*side) - s.g[d]))
	}
	if !(curvature > 0 && curvature < optim.Overflow) {
		return false
	}
	step, change, inverse := s.pair(int(s.row[learned]))
	for d, side := range s.sides {
		step[d], change[d] = s.way[d], float64(gradient[d*n]*side)-s.g[d]
	}
	*inverse = 1 / curvature
	if s.row[learned]++; int(s.row[learned]) == 2*s.memory {
		s.row[learned] = float64(s.memory)
	}
	return true
}

// aim finds the next step by the two-loop recursion.
func (s *search) aim() {
	for d, g := range s.g {
		s.way[d] = -g
	}
	if count := int(s.row[learned]); count > 0 {
		oldest := max(count-s.memory, 0)
		for j := count - 1; j >= oldest; j-- {
			step, change, inverse := s.pair(j)
			s.weights[j-oldest] = *inverse * linalg.Dot(step, s.way)
			linalg.AddScaled(s.way, -s.weights[j-oldest], change)
		}
		_, change, inverse := s.pair(count - 1)
		s.scale(1 / (*inverse * linalg.Dot(change, change)))
		for j := oldest; j < count; j++ {
			step, change, inverse := s.pair(j)
			linalg.AddScaled(s.way, s.weights[j-oldest]-float64(*inverse*linalg.Dot(change, s.way)), step)
		}
	}
	s.row[slope], s.row[length] = linalg.Dot(s.g, s.way), math.Sqrt(linalg.Dot(s.way, s.way))
}
