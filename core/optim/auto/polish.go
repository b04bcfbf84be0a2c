package auto

import (
	"math"

	"mlsgd/core/optim"
	"mlsgd/core/smoothing"
)

// polish makes the steps of the second layer. Every particle tries one point at a time, so all of
// them share each call, wherever they are in their searches. A particle shows its lowest point.
//
// No particle stops before the last step, so the state is never packed, and each particle keeps
// its own part of it in one piece.
func (r *run) polish() (optim.Stepper, error) {
	sampler := smoothing.NewSampler(r.Landscape, smoothing.RawValueAndGradient)
	return func(p *optim.Particles, k int) error {
		n, size := p.N, len(p.X)
		scratch := p.Scratch(2*size + n)
		points, out := scratch[:size], scratch[size:]
		s := newSearch(r)
		for i := range n {
			if s.attach(p, i); k == 0 {
				s.row[lowest] = math.Inf(1)
				s.resume(min(p.Sigma[i]/r.unit, firstReach))
				p.Sigma[i] = 0
			}
			s.propose(points[i:], n)
		}
		for trial := range r.trials {
			if err := sampler.Mean(p.Workspace, &smoothing.Query{N: n, X: points}, out); err != nil {
				return err
			}
			key := smoothing.StepKey(p.StepKey, trial)
			for i := range n {
				if s.attach(p, i); !s.learn(points[i:], out[i:], n) {
					s.conclude()
					s.hop(p.Keys[i] ^ key)
				}
				s.propose(points[i:], n)
			}
		}
		p.Spent += p.N * r.trials * r.price
		for i := 0; i < n && k == r.Layers[1].Steps-1; i++ {
			if s.attach(p, i); s.escaped() {
				p.Stop(i, optim.Diverged)
			}
		}
		return r.explainPolish(p)
	}, nil
}

// firstReach keeps the polish in the basin that the smoothing found.
const firstReach = 1e-3

// resume starts a search where the particle is.
func (s *search) resume(reach float64) {
	for d := range s.x {
		s.x[d] = s.shown[d*s.n]
	}
	s.restart(reach)
	s.row[leading] = 1
}

// hop starts a search somewhere else in the box: every other time anywhere, and otherwise near the
// particle, at any scale from half a side to a 256th. Outside the box it now and then goes on from
// the particle, whose search may have been cut short, or looks further out.
func (s *search) hop(key uint32) {
	const octaves = 8
	dim := len(s.x)
	spread, anywhere, roaming := 0.5, true, s.row[astray] == 1 && s.row[confined] == 0
	switch octave := int(2 * octaves * smoothing.Fraction(key, 2*dim)); {
	case octave == octaves && roaming:
		s.resume(spread)
		return
	case octave%2 == 1 && roaming && s.mayConfine():
		s.lookFurther(key)
		return
	case octave < octaves:
		spread, anywhere = 0.5/float64(int(1)<<octave), false
	}
	for d, side := range s.Box {
		signed := float64(2*smoothing.Fraction(key, d)) - 1
		s.x[d] = s.shown[d*s.n] + float64(s.sides[d]*spread*signed)
		if anywhere || !(s.x[d] >= side.Lo && s.x[d] <= side.Hi) {
			s.x[d] = side.Lo + float64(s.sides[d]*smoothing.Fraction(key, dim+d))
		}
	}
	s.restart(spread / 8)
}
