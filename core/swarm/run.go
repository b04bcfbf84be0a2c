// Package swarm runs many independent particles down a landscape through layers of smoothing,
// widest first: the paper's Algorithm 3, with any optimiser of package optim.
//
// Randomness is a hash of the seed, the particle, the step and the sample, so a particle takes the
// same path alone or in any block, on any number of threads, natively or in a browser.
package swarm

import (
	"math"
	"sync"

	"mlsgd/core/goal"
	"mlsgd/core/landscape"
	"mlsgd/core/optim"
	"mlsgd/core/optim/schedule"
	"mlsgd/core/smoothing"
)

// These are part of a Config.
type (
	Layer      = optim.Layer
	RateChange = optim.RateChange
)

// Nu is the paper's ν for a width: σ = √(2/ν).
func Nu(sigma float64) float64 { return 2 / (sigma * sigma) }

// SigmaOf is the width for the paper's ν.
func SigmaOf(nu float64) float64 { return math.Sqrt(2 / nu) }

// Config describes a run.
type Config struct {
	Landscape *landscape.Landscape
	Box       landscape.Box // where particles start; default: the landscape's
	Bounded   bool          // particles are projected onto the box
	Start     []float64     // one point to start from instead
	Particles int
	Seed      uint32

	// Question says what counts as arrived.
	Question goal.Question
	// BoundedIfEndless makes the run Bounded if the goal turns out to be the lowest point of the box.
	BoundedIfEndless bool

	Optimizer optim.Optimizer // default: SGD
	// Layers are ignored by an optimiser that lays out its own. New sets them to those in force.
	Layers []Layer
	// Budget, if above 0, is the evaluations that a particle may spend. Given layers are stretched to it.
	Budget int
	// Price is what one of the run's evaluations counts as in Cost and in a tally; default 1. Beside runs with
	// other batches, it is the terms or rows of its own.
	Price int

	Kernel    *smoothing.Kernel    // default: gaussian
	Estimator *smoothing.Estimator // default: the one that is right for the landscape and method
	Samples   int                  // N
	Batch     int                  // terms or rows drawn at each step; 0: all

	Rate        float64
	RateChanges []RateChange      // in order of Step
	Schedule    schedule.Schedule // starts again in each layer
	// Tolerance > 0 rests a particle until the next layer once ‖∇f‖ is no larger.
	// It applies on the layers whose gradient has no noise.
	Tolerance float64
}

// ConfigError names the setting that makes a Config senseless, and the reason.
type ConfigError = optim.Error

// Run is a checked Config with its defaults filled in. It is safe to share between goroutines.
type Run struct {
	Config
	optim.About

	plan     *optim.Plan
	steppers []func() (optim.Stepper, error) // of each layer, made on first use
	stepWork func() float64
	goal     func() (Goal, error)
	inForce  func() (*Run, error)
	heights  func() (landscape.Range, error)
}

// New checks a Config. It compiles nothing, so it is quick.
func New(c Config) (*Run, error) {
	r := &Run{Config: c}
	err := r.complete()
	if err != nil {
		return nil, err
	}
	r.About = r.Optimizer.About()
	r.plan, err = r.Optimizer.Plan(optim.Setup{
		Landscape: r.Landscape, Box: r.Box, Bounded: r.Bounded, Layers: r.Layers, Budget: r.Budget,
		Kernel: r.Kernel, Estimator: r.Estimator, Samples: r.Samples, Batch: r.Batch,
		RateAt: r.RateAt, Decays: !r.Schedule.IsConstant(), Tolerance: r.Tolerance,
	})
	if err != nil {
		return nil, err
	}
	r.Estimator, r.Samples, r.Layers = r.plan.Estimator, r.plan.Samples, nil
	for _, phase := range r.plan.Phases {
		r.Layers, r.steppers = append(r.Layers, phase.Layer), append(r.steppers, sync.OnceValues(phase.Stepper))
	}
	r.goal, r.stepWork = sync.OnceValues(r.findGoal), sync.OnceValue(r.meanWork)
	r.inForce = sync.OnceValues(r.findInForce)
	r.heights = sync.OnceValues(func() (landscape.Range, error) { return goal.Heights(r.Landscape, r.Box, r.Start) })
	if r.Uses("rate") && !r.Schedule.SetsRate && !(r.Rate > 0) {
		return nil, optim.Refuse("rate", "takes a number above 0")
	}
	for _, layer := range r.Layers {
		if err := r.Schedule.Check(layer.Steps); err != nil {
			return nil, optim.Refuse("schedule", "%v", err)
		}
	}
	return r, nil
}

// Slots is how many numbers of state a particle has.
func (r *Run) Slots() int { return r.plan.Slots }

// PhaseName says what a layer does, or is empty if its width tells.
func (r *Run) PhaseName(layer int) string { return r.plan.Phases[layer].Name }

// RestartsAt gives the step at which a run that has smoothed turns to restarts, if it does.
func (r *Run) RestartsAt() (step int, restarts bool) {
	for _, phase := range r.plan.Phases {
		if phase.Restarts {
			return step, true
		}
		step += phase.Steps
	}
	return 0, false
}

// Stretch is nil unless each particle has a width of its own, in Block.Sigma. Then it gives each coordinate's width
// as a multiple of that.
func (r *Run) Stretch() []float64 { return r.plan.Stretch }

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

// Cost is the evaluations that one particle is planned to spend up to a step. One that stops spends less, and a line
// search's trials vary: Block.Evaluations has the true count.
func (r *Run) Cost(step int) (total int) {
	for _, phase := range r.plan.Phases {
		total += min(max(step, 0), phase.Steps) * phase.Cost
		step -= phase.Steps
	}
	return total * r.Price
}

// LeastStepCost is the Cost of the run's cheapest step, and at least 1.
func (r *Run) LeastStepCost() int {
	least := r.Cost(r.Steps())
	for _, phase := range r.plan.Phases {
		least = min(least, phase.Cost*r.Price)
	}
	return max(least, 1)
}

// StepWork guesses the mean time of one particle's step, in nanoseconds. It is the same on every machine.
func (r *Run) StepWork() float64 { return r.stepWork() }

func (r *Run) meanWork() (work float64) {
	for _, phase := range r.plan.Phases {
		work += phase.Work() * float64(phase.Steps)
	}
	return max(work/float64(max(r.Steps(), 1)), 1)
}

// BatchOf gives the terms or rows that a particle draws at a step, or nil if it uses them all.
func (r *Run) BatchOf(particle, step int) []int {
	layer, _ := r.LayerAt(step)
	if r.plan.Phases[layer].Batch == 0 {
		return nil
	}
	particleKey, stepKey := smoothing.ParticleKey(r.Seed, particle), smoothing.StepKey(r.Seed, step)
	return smoothing.Batch(particleKey, stepKey, r.Batch, smoothing.Parts(r.Landscape))
}
