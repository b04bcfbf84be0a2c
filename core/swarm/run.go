// Package swarm runs many independent particles down a landscape through layers of smoothing,
// widest first: the paper's Algorithm 3, with any rule of package descent.
//
// Randomness is a hash of the seed, the particle, the step and the sample, so a particle takes the
// same path alone or in any block, on any number of threads, natively or in a browser.
package swarm

import (
	"math"
	"sync"

	"mlsgd/core/descent"
	"mlsgd/core/landscape"
	"mlsgd/core/smoothing"
)

// Layer is some steps on the landscape smoothed by Sigma. At 0 it is the landscape itself.
type Layer struct {
	Sigma float64
	Steps int
}

// Nu is the paper's ν for a width: σ = √(2/ν).
func Nu(sigma float64) float64 { return 2 / (sigma * sigma) }

// SigmaOf is the width for the paper's ν.
func SigmaOf(nu float64) float64 { return math.Sqrt(2 / nu) }

// RateChange sets a new rate from a step on.
type RateChange struct {
	Step int
	Rate float64
}

// Config describes a run.
type Config struct {
	Landscape *landscape.Landscape
	Box       landscape.Box // where particles start; default: the landscape's
	Start     []float64     // one point to start from instead
	Particles int
	Seed      uint32

	Layers []Layer
	// Auto picks widths and step sizes within Budget evaluations, ignoring Method and Rate.
	// New sets Layers to two: the widest σ that a particle may choose, then the polish.
	Auto   bool
	Budget int

	Kernel    *smoothing.Kernel    // default: gaussian
	Estimator *smoothing.Estimator // default: the one that is right for the landscape and method
	Samples   int                  // N
	Batch     int                  // terms or rows drawn at each step; 0: all

	Method      descent.Method
	Rate        float64
	RateChanges []RateChange // in order of Step
	// Mu > 0 replaces the rate by Theorem 3.6(a)'s (2k+1)/(2μ(k+1)²), with k counted in each layer.
	Mu float64
	// Tolerance > 0 rests a particle until the next layer once ‖∇f‖ is no larger.
	// It applies on the layers whose gradient has no noise.
	Tolerance float64
}

// ConfigError names the setting that makes a Config senseless, and the reason.
type ConfigError = descent.Error

// Run is a checked Config with its defaults filled in. It is safe to share between goroutines.
type Run struct {
	Config
	Rule *descent.Rule

	steppers []func() (stepper, error) // of each layer, made on first use
	slots    int                       // columns of Block.State
	auto     *automatic
	goal     func() (Goal, error)
}

// stepper moves live particles by step k of a layer.
type stepper func(l *live, k int) error

// New checks a Config. It compiles nothing, so it is quick.
func New(c Config) (*Run, error) {
	r := &Run{Config: c}
	if err := r.complete(); err != nil {
		return nil, err
	}
	r.goal = sync.OnceValues(r.findGoal)
	if r.Auto {
		return r, nil
	}
	r.slots = len(r.Rule.Memory)*r.Landscape.Dim + r.Estimator.Slots(r.Landscape.Dim)
	for _, layer := range r.Layers {
		r.steppers = append(r.steppers, sync.OnceValues(func() (stepper, error) { return r.descend(layer.Sigma) }))
	}
	return r, nil
}

// Steps is the length of the run.
func (r *Run) Steps() (total int) {
	for _, layer := range r.Layers {
		total += layer.Steps
	}
	return total
}

// LayerAt gives the layer that takes a particle from this step to the next; at the end, the last.
func (r *Run) LayerAt(step int) (index, firstStep int) {
	for index < len(r.Layers)-1 && step >= firstStep+r.Layers[index].Steps {
		firstStep += r.Layers[index].Steps
		index++
	}
	return index, firstStep
}

// Cost is the evaluations that one particle spends up to a step, if it never stops. A line
// search's trials come on top; Block.Evaluations has the true count.
func (r *Run) Cost(step int) (total int) {
	for _, layer := range r.Layers {
		total += min(max(step, 0), layer.Steps) * r.stepCost(layer.Sigma)
		step -= layer.Steps
	}
	return total
}

func (r *Run) stepCost(sigma float64) int {
	if sigma == 0 && r.Auto {
		return r.auto.trials * r.auto.price
	}
	if sigma == 0 {
		return 1
	}
	return r.Estimator.Cost(r.Samples)
}

// RateAt is the fixed step size that a step uses.
func (r *Run) RateAt(step int) float64 {
	if r.Mu > 0 {
		_, first := r.LayerAt(step)
		next := float64(step - first + 1)
		return (2*next - 1) / (2 * r.Mu * next * next)
	}
	rate := r.Rate
	for _, change := range r.RateChanges {
		if change.Step <= step {
			rate = change.Rate
		}
	}
	return rate
}

// BatchOf gives the terms or rows that a particle draws at a step, or nil if it uses them all.
func (r *Run) BatchOf(particle, step int) []int {
	if r.Batch == 0 || r.polishesWhole(step) {
		return nil
	}
	return smoothing.Batch(smoothing.ParticleKey(r.Seed, particle), smoothing.StepKey(r.Seed, step), r.Batch, smoothing.Parts(r.Landscape))
}
