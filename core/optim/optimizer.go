// Package optim holds the ways to move a particle. Each is an Optimizer: a value that says what it is and which
// settings it reads, and that lays out the steps of a run.
//
// Everything works on columns of many points: coordinate d of point i of n is at d*n + i.
// Products are rounded with float64(a*b) so that no processor fuses them into the next addition.
package optim

import (
	"fmt"
	"slices"

	"mlsgd/core/landscape"
	"mlsgd/core/smoothing"
)

// Optimizer is a method with its own settings. It is immutable.
type Optimizer interface {
	About() About
	// Plan checks that the method suits a setup, and lays out the run. It compiles nothing, so it is quick.
	Plan(Setup) (*Plan, error)
}

// About is what an optimiser declares of itself.
type About struct {
	Name, Title    string
	FullBatchTitle string // replaces Title, if not empty, in a run that draws no batches
	Family         string // its group in a menu
	Scaling        Scaling
	Keys           []string // the settings of a run that it reads
	Constants      []Constant
	Search         string // the name of its line search, or "fixed"; empty if it cannot have one
	Exact          bool   // it compares values or uses curvature, so it needs the whole of f and no noise
}

// Uses reports whether a setting has an effect on the optimiser.
func (a About) Uses(key string) bool { return slices.Contains(a.Keys, key) }

// Scaling says what a method's rate means, and so how a good one follows from the landscape.
type Scaling uint8

// The meanings of a rate.
const (
	NoRate       Scaling = iota // the method finds its own step sizes
	ByGradient                  // it multiplies the gradient
	ByMomentum                  // it multiplies a sum of about ten gradients
	ByLength                    // it is about the length of a step in each coordinate, as in Adam
	ByRootSteps                 // it is such a length at first, and steps shrink like 1/√k, as in Adagrad
	BySearch                    // it multiplies the gradient, in a method that is made for a line search
	ByUnit                      // 1 is the natural step, as in Newton's method
	ByFactor                    // it multiplies a step length that the method finds over many steps, as in Prodigy
	ByLateLength                // it multiplies the gradient for a few steps, and is then a length, as in RAdam
	ByCreep                     // it multiplies tiny steps that grow like √k on any landscape, as in Adadelta
)

// Layer is some steps on the landscape smoothed by Sigma. At 0 it is the landscape itself.
type Layer struct {
	Sigma float64
	Steps int
	// Rate and Samples, if above 0, take the place of the run's in this layer.
	Rate    float64
	Samples int
}

// RateChange sets a new rate from a step on.
type RateChange struct {
	Step int
	Rate float64
}

// Setup is the problem, and the settings that methods share. The fields are those of swarm.Config.
type Setup struct {
	Landscape *landscape.Landscape
	Box       landscape.Box
	Bounded   bool

	Layers    []Layer
	Budget    int
	Kernel    *smoothing.Kernel
	Estimator *smoothing.Estimator
	Samples   int
	Batch     int

	RateAt    func(step int) float64
	Decays    bool // RateAt follows a schedule
	Tolerance float64
}

// Plan is how an optimiser spends a run.
type Plan struct {
	Phases []Phase
	Slots  int // numbers of state for each particle, which are 0 at the start of each phase

	// Estimator and Samples are those in force on the smoothed phases.
	Estimator *smoothing.Estimator
	Samples   int
	// Stretch is nil unless each particle has a width of its own, which starts at the first phase's.
	// Then it gives each coordinate's width as a multiple of that.
	Stretch []float64
}

// Phase is a layer, with the way to take its steps.
type Phase struct {
	Layer
	Name  string // what it does, if its width does not tell
	Batch int    // terms or rows that a step draws; 0: all
	// Cost is the evaluations that a step is planned to spend. Those of a line search are only typical.
	Cost int
	// Work guesses the time of a particle's step, in nanoseconds.
	Work func() float64
	// Restarts says that the smoothing is over, and what arrives from now on is the work of a search.
	Restarts bool
	// RowSlots is how many of a particle's numbers lie in one piece. Those rows come first in the state, and the
	// other numbers follow in columns.
	RowSlots int
	// Stepper prepares the steps, and may compile. It is called once.
	Stepper func() (Stepper, error)
}

// Stepper moves particles by step k of a phase. It may be shared between goroutines.
type Stepper func(p *Particles, k int) error

// Error is a setting that cannot be used, and why.
type Error struct {
	Key, Reason string
	Cause       error // may be nil
}

func (e *Error) Error() string { return e.Key + ": " + e.Reason }

func (e *Error) Unwrap() error { return e.Cause }

// Refuse makes an Error.
func Refuse(key, format string, args ...any) error {
	return &Error{Key: key, Reason: fmt.Sprintf(format, args...)}
}
