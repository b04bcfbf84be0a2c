package swarm

import (
	"errors"
	"slices"

	"mlsgd/core/descent"
	"mlsgd/core/smoothing"
)

// Step is one step of one particle, taken apart: Next = X + T·Direction.
type Step struct {
	Index   int // of the step: it leads from Index to Index+1
	X, Next []float64
	Sigma   float64
	// Estimator is the name of what made Gradient; empty with no smoothing.
	Estimator string
	Weight    float64 // with Auto, the share of sampled gradients in the blend; the rest is from values
	Batch     []int   // the terms or rows drawn; nil: all

	// The very points that were sampled, as columns, with the batch's value and gradient at each.
	// With no sampling there are none.
	Points, Values, Gradients []float64

	Gradient  []float64 // the estimate that the rule was given
	Direction []float64
	T         float64     // the rate in force, or what the line search chose
	Memory    [][]float64 // after the step, one vector for each name in the rule's Memory

	Value   float64         // f_σ(X), with a line search or Newton's method
	Trials  []descent.Trial // of the line search, in order
	Hessian []float64       // of Newton's method, row by row
	Shift   float64         // the multiple of I that was added to it

	Status Status // after the step. A particle that had stopped before it has no Gradient.
}

// Explain takes the next step on a copy of a block of one particle, and says how it went.
func (r *Run) Explain(b *Block) (*Step, error) {
	if b.N != 1 || b.Step >= r.Steps() {
		return nil, errors.New("explaining a step needs one particle with a step still to take")
	}
	layer, _ := r.LayerAt(b.Step)
	s := &Step{Index: b.Step, X: b.Position(0), Sigma: r.Layers[layer].Sigma, Batch: r.BatchOf(b.First, b.Step)}
	if r.Auto && layer == 0 {
		s.Sigma = b.Sigma[0]
	}
	after := b.Clone()
	if err := r.move(after, b.Step+1, s); err != nil {
		return nil, err
	}
	s.Next, s.Status = after.X, after.Status[0]
	if s.Sigma == 0 || s.Gradient == nil {
		return s, nil
	}
	if s.Estimator = r.Estimator.Name; r.Estimator == smoothing.ByQuadrature {
		return s, nil
	}
	return s, r.replaySamples(s, b.First)
}

func (r *Run) replaySamples(s *Step, particle int) (err error) {
	q := smoothing.Query{
		N: 1, X: s.X, Keys: []uint32{smoothing.ParticleKey(r.Seed, particle)}, StepKey: smoothing.StepKey(r.Seed, s.Index),
		Sigma: s.Sigma, Samples: r.Estimator.Draws(r.Samples),
	}
	if s.Points, err = smoothing.SamplePoints(r.Landscape, r.Kernel, r.Estimator.Paired, q); err != nil {
		return err
	}
	n := len(s.Points) / len(s.X)
	for d, stretch := range r.Stretch() {
		for at := d * n; at < (d+1)*n; at++ {
			s.Points[at] += (stretch - 1) * (s.Points[at] - s.X[d])
		}
	}
	out, err := smoothing.NewSampler(r.Landscape, smoothing.RawValueAndGradient).At(smoothing.Query{
		N: n, X: s.Points, Keys: slices.Repeat(q.Keys, n), StepKey: q.StepKey, Batch: r.Batch,
	})
	s.Values, s.Gradients = out[:n:n], out[n:]
	return err
}

func (s *Step) noteGradient(f []float64, p *descent.Points) {
	s.Gradient, s.Hessian, p.Shift = slices.Clone(p.G), p.Hessian, make([]float64, 1)
	if f != nil {
		s.Value = f[0]
	}
}

func (s *Step) noteMove(p *descent.Points, t float64) {
	s.T, s.Shift = t, p.Shift[0]
	for _, d := range p.G {
		s.Direction = append(s.Direction, -d)
	}
	s.Memory = slices.Collect(slices.Chunk(slices.Clone(p.Memory), p.Dim))
}
