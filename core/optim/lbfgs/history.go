// Package lbfgs is limited-memory BFGS, with its state in a slice that the caller owns.
package lbfgs

import "mlsgd/core/optim/linalg"

// History is the last few steps s and changes of gradient y, which stand for an inverse Hessian. All zeros is empty.
type History struct {
	dim, capacity int
	count         *float64 // of pairs so far, less whole turns of their ring
	pairs         []float64
}

// HistorySize is how many numbers a history of some pairs takes.
func HistorySize(dim, pairs int) int { return 1 + pairs*(2*dim+2) }

// HistoryIn gives the history that is kept in state.
func HistoryIn(state []float64, dim, pairs int) History {
	return History{dim, pairs, &state[0], state[1:]}
}

// Len is how many pairs it holds.
func (h *History) Len() int { return min(int(*h.count), h.capacity) }

// Clear forgets them.
func (h *History) Clear() { *h.count = 0 }

// pair gives one of the ring, for j up to twice round it. rho is 1/sᵀy, and alpha is scratch.
func (h *History) pair(j int) (s, y []float64, rho, alpha *float64) {
	if j >= h.capacity {
		j -= h.capacity
	}
	p := h.pairs[j*(2*h.dim+2):]
	return p[:h.dim], p[h.dim : 2*h.dim], &p[2*h.dim], &p[2*h.dim+1]
}

// Add keeps a step and its change of gradient if f curved upward along it, and reports whether it did.
func (h *History) Add(step, change []float64) bool {
	curvature := linalg.Dot(step, change)
	if !(curvature > 1e-300 && curvature < 1e300) {
		return false
	}
	s, y, rho, _ := h.pair(int(*h.count))
	for d := range s {
		s[d], y[d] = step[d], change[d]
	}
	*rho = 1 / curvature
	*h.count++
	if int(*h.count) == 2*h.capacity {
		*h.count = float64(h.capacity)
	}
	return true
}

// Apply multiplies v by the inverse Hessian, by the two-loop recursion. With no pairs that is I.
func (h *History) Apply(v []float64) {
	count := int(*h.count)
	if count == 0 {
		return
	}
	oldest := count - h.Len()
	for j := count - 1; j >= oldest; j-- {
		s, y, rho, alpha := h.pair(j)
		*alpha = *rho * linalg.Dot(s, v)
		linalg.AddScaled(v, -*alpha, y)
	}
	_, y, rho, _ := h.pair(count - 1)
	linalg.Scale(v, 1/(*rho*linalg.Dot(y, y)))
	for j := oldest; j < count; j++ {
		s, y, rho, alpha := h.pair(j)
		linalg.AddScaled(v, *alpha-float64(*rho*linalg.Dot(y, v)), s)
	}
}
