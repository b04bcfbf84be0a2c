package schedule

import (
	"testing"

	"mlsgd/core/numeric"
)

func FuzzSchedule(f *testing.F) {
	f.Add("min(1, (k+1)/10) * (1 + cos(pi k/K))/2", uint32(40))
	f.Add("0.9^floor(k/7) if k < K/2 else 1/sqrt(k)", uint32(1_000_000_000))
	f.Fuzz(func(t *testing.T, text string, length uint32) {
		steps := 1 + int(length%1e9)
		s, err := Parse(text, 1)
		if err != nil || s.Check(steps) != nil {
			return
		}
		for _, k := range []int{0, steps - 1} { // Check is sure to have tried these
			if rate := s.Rate(1, k, steps); !numeric.Finite(rate) || rate < -1e-12 {
				t.Errorf("%q gives the rate %v at step %d of %d", text, rate, k, steps)
			}
		}
	})
}
