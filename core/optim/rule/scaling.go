package rule

import (
	"math"

	"mlsgd/core/simd"
)

// Scaling says what a rule's rate measures, and so which rate suits a landscape.
type Scaling int

const (
	// Gradient steps are the rate times the gradient, as SGD's are.
	Gradient Scaling = iota
	// Velocity steps build up to many times that.
	Velocity
	// Length steps are about as long as the rate, whatever the gradient's size, as Adam's are.
	Length
	// ShrinkingLength steps start so, and shrink like 1/√k.
	ShrinkingLength
	// LengthAfterGradient steps are Length ones, after a few Gradient ones.
	LengthAfterGradient
	// Factor steps find their own length, and want a rate of 1.
	Factor
	// Unknown is for a typed rule, until it is probed.
	Unknown
)

// Probe finds a rule's Scaling by watching it go down two straight slopes, one a thousand times the steeper.
func (r *Rule) Probe() (Scaling, error) {
	const steps, rate, gentle, steep = 100, 1e-3, 1e2, 1e5
	w := Workspace{Engine: simd.Borrow()}
	defer w.Engine.Release()
	// Particle 0 is on level ground. All three have the same noise, so only the slope sets them apart.
	slopes := []float64{0, gentle, steep}
	s := Step{
		N: 3, X: make([]float64, 3), G: slopes, State: make([]float64, 3*len(r.State)),
		Rate: rate, Steps: 10 * steps, Keys: make([]uint32, 3),
		Gradient: func(_, into []float64) error {
			copy(into, slopes)
			return nil
		},
		Diverge: func(int) {},
	}
	var first, last [2]float64 // the lengths of two steps on each slope, in rates
	for s.K = range steps {
		clear(s.X) // so that no wall or pull towards 0 builds up
		if err := r.Apply(&w, &s); err != nil {
			return Gradient, err
		}
		last = [2]float64{math.Abs(s.X[1]-s.X[0]) / rate, math.Abs(s.X[2]-s.X[0]) / rate}
		if s.K == 0 {
			first = last
		}
	}
	follows := func(lengths [2]float64) bool { return lengths[1] > 30*lengths[0] }
	switch {
	case last[0] > 3*gentle:
		return Velocity, nil
	case follows(last), last[0] > gentle/4, last[0] == 0: // a wall may hold back the steep one
		return Gradient, nil
	case follows(first):
		return LengthAfterGradient, nil
	case first[0] < 0.02 && last[0] < 0.02:
		return Factor, nil
	case last[0] < first[0]/5 && last[0] < 0.3:
		return ShrinkingLength, nil
	}
	return Length, nil
}
