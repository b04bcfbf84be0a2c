package optim

import (
	"slices"

	"mlsgd/core/optim/linesearch"
	"mlsgd/core/smoothing"
)

// Step is one step of one particle, taken apart: Next = X + T·Direction.
type Step struct {
	Index   int // of the step: it leads from Index to Index+1
	X, Next []float64
	Sigma   float64
	// Heading, Equations and Symbols are the optimiser's own account of the step.
	Heading   string
	Equations []string
	Symbols   []Symbol

	// Estimator is the name of what made Gradient; empty with no smoothing.
	Estimator string
	Weight    float64 // the share of sampled gradients in a blend, where it is known; the rest is from values
	Batch     []int   // the terms or rows drawn; nil: all

	// The very points that were sampled, as columns, with the batch's value and gradient at each.
	// With no sampling there are none.
	Points, Values, Gradients []float64

	Gradient  []float64 // the estimate that the method was given
	Direction []float64
	T         float64 // the rate in force, or what the line search chose
	// Compound is set for a step of many trials. Direction is then their whole move, and Gradient played no part.
	Compound bool
	Tried    [][]float64 // its points, where they are known
	Normal   *Normal     // from which the next will be drawn, if they come from one

	// An update rule gives these in place of Equations.
	Statements []Statement
	Subtracts  bool // the rule has the form x = x − …

	Value  float64            // f_σ(X), where the method reads it
	Search *linesearch.Search // nil with a fixed rate
	Trials []linesearch.Trial // of the line search, in order

	Norm    *Norm     // of steepest descent
	Hessian []float64 // of Newton's method, row by row
	Shift   float64   // the multiple of I that was added to it

	Status Status // after the step. A particle that had stopped before it has no Gradient.
}

// Normal is a normal distribution whose covariance has square blocks along its diagonal.
type Normal struct {
	Mean       []float64
	Block      int       // the side of each
	Covariance []float64 // their lower triangles, row by row
}

// At is an entry of the covariance.
func (n *Normal) At(a, b int) float64 {
	if a/n.Block != b/n.Block {
		return 0
	}
	return n.Covariance[max(a, b)*n.Block+min(a, b)%n.Block]
}

// Statement is a line of a rule, as it was typed, with the value that it gave its name.
type Statement struct {
	Name, Text string
	Value      []float64
}

// Symbol is a name in a rule or an equation, with the value that it had before the step, if it had one.
type Symbol struct {
	Name, Meaning string
	Value         []float64
}

// IsAssignedBy reports whether a statement changes the symbol.
func (s Symbol) IsAssignedBy(statement Statement) bool { return statement.Name == s.Name }

func (s *Step) define(name, meaning string) {
	s.Symbols = append(s.Symbols, Symbol{Name: name, Meaning: meaning})
}

// noteMove records the move x ← x − t·d.
func (s *Step) noteMove(d []float64, t float64) {
	s.T, s.Direction = t, make([]float64, len(d))
	for i := range d {
		s.Direction[i] = -d[i]
	}
}

// NoteCompound explains a step of many trials, which ended at x, as the one move that they add up to.
func (s *Step) NoteCompound(setup *Setup, x []float64, heading string, equations ...string) error {
	out, err := smoothing.NewSampler(setup.Landscape, smoothing.RawValueAndGradient).At(smoothing.Query{N: 1, X: s.X})
	s.Heading, s.Equations, s.Compound = heading, equations, true
	s.Value, s.Gradient, s.T, s.Direction = out[0], out[1:], 1, slices.Clone(x)
	for d := range x {
		s.Direction[d] -= s.X[d]
	}
	return err
}
