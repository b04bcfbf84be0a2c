package marquardt

import (
	"math"

	"mlsgd/core/simd"
)

const (
	firstDamping = 0.01
	mostDamping  = 1e20
	// leastDamping keeps columns that differ only by rounding from getting huge coefficients.
	leastDamping = 1e-15
	// negligible is the share of the loss that rounding hides.
	negligible = 2e-16
)

// Search is one descent. All that it knows is in the numbers given to Attach, so that a particle can carry it.
type Search struct {
	X []float64 // the lowest point so far

	numbers  *[searchNumbers]float64
	trial    []float64
	scale    []float64 // of each column of the Jacobian, which makes the damping independent of units
	triangle triangle  // the linearised problem at X
}

const (
	value     = iota // the loss at X; +Inf before the first trial
	damping          // Marquardt's λ
	growth           // λ's factor after a failure
	predicted        // the fall that the trial should bring
	trials
	running // 1 until the search ends
	searchNumbers
)

// Slots is how many numbers a search with so many parameters keeps.
func Slots(dim int) int { return searchNumbers + 3*dim + triangleSize(dim) }

// Attach reads a search in Slots numbers. Zeros are one that has ended.
func (s *Solver) Attach(state []float64) Search {
	n, rest := s.model.Dim, state[searchNumbers:]
	return Search{
		numbers: (*[searchNumbers]float64)(state), X: rest[:n], trial: rest[n : 2*n], scale: rest[2*n : 3*n],
		triangle: triangle{n, rest[3*n:][:triangleSize(n)]},
	}
}

// Begin starts afresh at x, whose linear parameters do not matter.
func (q Search) Begin(x []float64) {
	q.Resume(x)
	fill(q.X, math.NaN())
}

// Resume starts at a point that is already a fair fit, and weighs the rows by it.
func (q Search) Resume(x []float64) {
	copy(q.trial, x)
	copy(q.X, x)
	clear(q.scale)
	*q.numbers = [searchNumbers]float64{value: math.Inf(1), damping: firstDamping, growth: 2, running: 1}
}

// Value is the mean loss at X, or +Inf if the model was undefined at the start.
func (q Search) Value() float64 { return q.numbers[value] }

// Doubt is how far rounding X to float64 may move the loss. It is large where a search has run so far out, as to a
// phase of 10¹², that it fits the rounding errors.
func (s *Solver) Doubt(q Search) float64 {
	var swing float64
	for j, i := range s.order {
		swing += float64(math.Abs(q.X[i]) * q.triangle.columnLength(j, 0))
	}
	swing = float64(swing * negligible)
	return float64(swing * (math.Sqrt(2*q.Value()) + swing))
}

// Promise is how much further the loss would fall if the model were linear.
func (q Search) Promise() float64 { return q.triangle.greatestFall() }

// Trials counts the points tried.
func (q Search) Trials() int { return int(q.numbers[trials]) }

// Ended reports whether the search can find nothing lower.
func (q Search) Ended() bool { return q.numbers[running] == 0 }

// MostPasses is the most that Passes gives.
const MostPasses = 2

// Passes is how many times a trial reads the rows.
func (s *Solver) Passes() int { return 1 + min(s.linear, 1) }

// Advance tries one point for each search that has not ended. rows is row-major.
func (s *Solver) Advance(w *Workspace, rows []float64, searches []Search) error {
	s.gather(w, searches)
	if err := s.project(w, rows); err != nil {
		return err
	}
	if err := s.linearise(w, rows); err != nil {
		return err
	}
	for k, q := range w.active {
		// The trial's triangle is free for aim once judge has copied it.
		if !s.judge(q, w.losses[k], w.triangles[k]) || !s.aim(w, q, w.triangles[k]) {
			q.numbers[running] = 0
		}
	}
	return nil
}

func (s *Solver) gather(w *Workspace, searches []Search) {
	w.active, w.pieces = w.active[:0], w.pieces[:0]
	for _, q := range searches {
		if !q.Ended() {
			w.active = append(w.active, q)
		}
	}
	w.spare, w.solution = resized(w.spare, s.model.Dim+1), resized(w.solution, s.model.Dim)
}

// judge moves to the trial if it is lower, and adapts the damping by Nielsen's rule. It reports whether to go on.
func (s *Solver) judge(q Search, loss float64, linearised triangle) bool {
	n := q.numbers
	n[trials]++
	if !(loss < n[value] && largest(linearised.cells) <= math.MaxFloat64) {
		n[damping] *= n[growth]
		n[growth] *= 2
		return n[trials] > 1 && n[damping] < mostDamping && s.linear < s.model.Dim
	}
	if n[trials] > 1 {
		gain := float64(2*(n[value]-loss)/n[predicted]) - 1
		n[damping] *= max(0.1, 1-float64(gain*gain*gain))
	}
	n[value], n[growth] = loss, 2
	copy(q.X, q.trial)
	copy(q.triangle.cells, linearised.cells)
	for j := s.linear; j < s.model.Dim; j++ {
		// A scale falls slowly, lest a parameter whose effect is fading run off to infinity.
		q.scale[j] = max(q.scale[j]/2, linearised.columnLength(j, s.linear))
	}
	return true
}

// aim sets the next trial, and reports whether it is worth trying.
func (s *Solver) aim(w *Workspace, q Search, damped triangle) bool {
	copy(damped.cells, q.triangle.cells)
	root := math.Sqrt(q.numbers[damping])
	for j := range s.order {
		damped.pull(j, max(root*q.scale[j], leastDamping*q.triangle.columnLength(j, 0)), 0, w.spare)
	}
	damped.solve(w.solution)
	for j, i := range s.order {
		q.trial[i] = q.X[i] + w.solution[j]
	}
	q.numbers[predicted] = q.triangle.fall(w.solution)
	return q.Value() > 0 && q.numbers[predicted] > negligible*q.Value()
}

// Solve searches from start until nothing is lower, or for so many trials.
func (s *Solver) Solve(rows, start []float64, most int) (Search, error) {
	w := &Workspace{Engine: simd.Borrow()}
	defer w.Engine.Release()
	q := s.Attach(make([]float64, Slots(s.model.Dim)))
	q.Resume(start)
	for !q.Ended() && q.Trials() < most {
		if err := s.Advance(w, rows, []Search{q}); err != nil {
			return q, err
		}
	}
	return q, nil
}

// Factor gives a square matrix A, row by row, whose AᵀA is the Gauss–Newton Hessian of the mean loss at x.
func (s *Solver) Factor(rows, x []float64) ([]float64, error) {
	w := &Workspace{Engine: simd.Borrow()}
	defer w.Engine.Release()
	n := s.model.Dim
	q := s.Attach(make([]float64, Slots(n)))
	q.Resume(x)
	s.gather(w, []Search{q})
	if err := s.linearise(w, rows); err != nil {
		return nil, err
	}
	factor := make([]float64, n*n)
	for row := range n {
		for j, i := range s.order {
			factor[row*n+i] = w.triangles[0].row(row)[j]
		}
	}
	return factor, nil
}
