package swarm

import (
	"cmp"
	"slices"

	"mlsgd/core/optim/schedule"
)

// RateAt is the fixed step size that a step uses.
func (r *Run) RateAt(step int) float64 {
	layer, first := r.LayerAt(step)
	return r.Schedule.Rate(r.BaseRate(step), step-first, r.Layers[layer].Steps)
}

// BaseRate is the rate of a step before the schedule: that of the last change, of the layer, or of the run.
func (r *Run) BaseRate(step int) float64 {
	layer, _ := r.LayerAt(step)
	rate := cmp.Or(r.Layers[layer].Rate, r.Rate)
	for _, change := range r.RateChanges {
		if change.Step <= step {
			rate = change.Rate
		}
	}
	return rate
}

// RateVaries reports whether the schedule, or a rate for each layer, makes some steps' rates differ from others'.
func (r *Run) RateVaries() bool {
	differs := func(layer Layer) bool { return layer.Rate > 0 && layer.Rate != r.Rate }
	return r.Uses("rate") && (!r.Schedule.IsConstant() || slices.ContainsFunc(r.Layers, differs))
}

// RateCurve gives the rates at about count steps, in order, among them the first and the last of each layer.
func (r *Run) RateCurve(count int) (curve []RateChange, err error) {
	first := 0
	for _, layer := range r.Layers {
		ks := schedule.Spread(layer.Steps, 2+count*layer.Steps/max(r.Steps(), 1))
		values, err := r.Schedule.At(ks, layer.Steps)
		if err != nil {
			return nil, err
		}
		for i, k := range ks {
			step := first + int(k)
			curve = append(curve, RateChange{Step: step, Rate: r.Schedule.Scale(r.BaseRate(step), values[i])})
		}
		first += layer.Steps
	}
	return curve, nil
}

// SamplesIn is the N of a layer.
func (r *Run) SamplesIn(layer int) int { return cmp.Or(r.Layers[layer].Samples, r.Samples) }
