package swarm

import (
	"errors"
	"slices"

	"mlsgd/core/optim"
	"mlsgd/core/smoothing"
)

// Explain takes the next step on a copy of a block of one particle, and says how it went.
func (r *Run) Explain(b *Block) (*optim.Step, error) {
	if b.N != 1 || b.Step >= r.Steps() {
		return nil, errors.New("explaining a step needs one particle with a step still to take")
	}
	layer, _ := r.LayerAt(b.Step)
	s := &optim.Step{Index: b.Step, X: b.Position(0), Sigma: r.Layers[layer].Sigma, Batch: r.BatchOf(b.First, b.Step)}
	if len(b.Sigma) > 0 && s.Sigma > 0 {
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
	s.Estimator = r.Estimator.Name
	if r.Estimator == smoothing.ByQuadrature {
		return s, nil
	}
	return s, r.replaySamples(s, b.First, r.SamplesIn(layer))
}

func (r *Run) replaySamples(s *optim.Step, particle, samples int) (err error) {
	q := smoothing.Query{
		N: 1, X: s.X, Keys: []uint32{smoothing.ParticleKey(r.Seed, particle)},
		StepKey: smoothing.StepKey(r.Seed, s.Index), Sigma: s.Sigma, Samples: r.Estimator.Draws(samples),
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
