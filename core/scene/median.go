package scene

import (
	"slices"

	"mlsgd/core/numeric"
)

// MedianSample is how many particles the median is taken of. Particles are independent and alike, so the first of a
// larger swarm are a random sample of it, whose median lies within 0.1% of the middle in rank.
const MedianSample = 1_000_000

// median collects the final values of a run's first particles.
type median struct {
	seen   int
	values []float64 // of those that have not diverged
}

func (m *median) add(f []float64) {
	f = f[:min(len(f), MedianSample-m.seen)]
	m.seen += len(f)
	for _, value := range f {
		if numeric.Finite(value) {
			m.values = append(m.values, value)
		}
	}
}

// value is nil if all diverged.
func (m *median) value() *float64 {
	n := len(m.values)
	if n == 0 {
		return nil
	}
	slices.Sort(m.values)
	return new((m.values[(n-1)/2] + m.values[n/2]) / 2)
}
