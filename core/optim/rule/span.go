package rule

import (
	"mlsgd/core/numeric"
	"mlsgd/core/simd"
)

// span is the n particles from first on, of a block's, that go through one call.
// In the call's frame, coordinate d of the i-th is at d*n + i.
type span struct{ first, n, of, dim int }

func (s span) gather(frame, column []float64) {
	if s.n == s.of {
		copy(frame, column)
		return
	}
	for d := range s.dim {
		copy(frame[d*s.n:], column[d*s.of+s.first:][:s.n])
	}
}

func (s span) scatter(column, frame []float64) {
	if s.n == s.of {
		copy(column, frame)
		return
	}
	for d := range s.dim {
		copy(column[d*s.of+s.first:][:s.n], frame[d*s.n:])
	}
}

// noiseSalt sets a rule's noise apart from the kernel's, which hashes the same keys.
const noiseSalt = 0x2545f491

// cellKeys gives each coordinate of each particle a key of its own.
func (s span) cellKeys(cells, particles []uint32) {
	const spacing = 0x9e3779b9 // 2³² over the golden ratio
	for d := range s.dim {
		for i, key := range particles[s.first:][:s.n] {
			cells[d*s.n+i] = key + uint32(d)*spacing
		}
	}
}

// holdBack puts the old values back in the frame for each particle that has diverged, and lists those particles.
func (s span) holdBack(f *simd.Frame, old [][]float64, g []float64) (diverged []int) {
	for i := range s.n {
		squared := 0.0
		for at := s.first + i; at < len(g); at += s.of {
			squared += float64(g[at] * g[at])
		}
		sound := squared < maxSquaredGradient
		for c := range old {
			for d := range s.dim {
				sound = sound && numeric.Finite(f.Columns[c*f.Stride+d*s.n+i])
			}
		}
		if sound {
			continue
		}
		diverged = append(diverged, s.first+i)
		for c, column := range old {
			for d := range s.dim {
				f.Columns[c*f.Stride+d*s.n+i] = column[d*s.of+s.first+i]
			}
		}
	}
	return diverged
}
