package rule

import (
	"slices"

	"mlsgd/core/formula"
	"mlsgd/core/numeric"
	"mlsgd/core/optim/linalg"
	"mlsgd/core/simd"
)

// MaxGradient is the length from which a gradient counts as diverged: its square still fits.
const MaxGradient = 1e150

const maxSquaredGradient = MaxGradient * MaxGradient

// Step is one step of N particles. Coordinate d of particle i is at d*N + i.
type Step struct {
	N     int
	X, G  []float64
	State []float64 // as long as X for each name in Rule.State

	Rate, Sigma float64
	K, Steps    int // k and K

	Keys    []uint32 // of the particles; with StepKey they decide the noise
	StepKey uint32
	// Gradient writes the estimate at other points, with the step's own batch.
	Gradient func(points, into []float64) error

	// Diverged gains each particle whose new position or state is not finite, or whose gradient is undefined or
	// longer than MaxGradient. That one stays where it was. A plain rule looks for none of this.
	Diverged []int
}

// Workspace is what one goroutine needs to apply rules. The zero value is ready once it has an Engine.
type Workspace struct {
	Engine *simd.Engine

	columns [][]float64 // by the rule's numbering
	outputs [][]float64
	scratch []float64
}

var plainDescent = formula.Sub(position, formula.Mul(rate, gradient))

// IsPlain reports whether the rule is x = x − rate·g, however it is spelt.
func (r *Rule) IsPlain() bool {
	return r.next[0] == plainDescent && len(r.next) == 1 && len(r.stages) == 0
}

// Apply takes the step: it overwrites X and State.
func (r *Rule) Apply(w *Workspace, s *Step) error {
	if r.IsPlain() { // so little work that copying it to the compiled loop and back would take longer
		linalg.AddScaled(s.X, -s.Rate, s.G[:len(s.X)])
		return nil
	}
	if err := r.runStages(w, s); err != nil {
		return err
	}
	return r.update(w, s)
}

func (r *Rule) update(w *Workspace, s *Step) error {
	w.outputs = append(w.outputs[:0], s.X)
	for _, column := range r.state {
		w.outputs = append(w.outputs, w.columns[column.Index()])
	}
	return w.run(r.passes().update, s, w.outputs, true)
}

// runStages fills in the workspace's columns.
func (r *Rule) runStages(w *Workspace, s *Step) error {
	cells := len(s.X)
	w.columns = slices.Grow(w.columns[:0], r.columns)[:r.columns]
	w.columns[position.Index()], w.columns[gradient.Index()] = s.X, s.G
	for i, column := range r.state {
		w.columns[column.Index()] = s.State[i*cells:][:cells]
	}
	if len(r.stages) == 0 {
		return nil
	}
	w.scratch = slices.Grow(w.scratch[:0], (len(r.stages)+1)*cells)[:(len(r.stages)+1)*cells]
	argument := w.scratch[:cells]
	for i, stage := range r.stages {
		result := w.scratch[(i+1)*cells:][:cells]
		w.columns[stage.result.Index()] = result
		w.outputs = append(w.outputs[:0], argument)
		if err := w.run(r.passes().arguments[i], s, w.outputs, false); err != nil {
			return err
		}
		if stage.function != "grad" {
			reduce(stage.function, argument, result, s.N)
		} else if err := s.Gradient(argument, result); err != nil {
			return err
		}
	}
	return nil
}

// reduce folds the coordinates of each of n particles, and gives the result to all of them.
func reduce(function string, argument, result []float64, n int) {
	folded := result[:n]
	copy(folded, argument)
	for coordinate := range slices.Chunk(argument[n:], n) {
		for i, v := range coordinate {
			switch function {
			case "sum":
				folded[i] += v
			case "min":
				folded[i] = min(folded[i], v)
			default:
				folded[i] = max(folded[i], v)
			}
		}
	}
	for coordinate := range slices.Chunk(result[n:], n) {
		copy(coordinate, folded)
	}
}

// cellsPerCall keeps a call's columns in the cache.
const cellsPerCall = 4096

// run applies a pass to some whole particles at a time. With screen, it keeps back those that diverge.
func (w *Workspace) run(p pass, s *Step, outputs [][]float64, screen bool) error {
	dim := len(s.X) / s.N
	call := simd.Call{StepKey: s.StepKey ^ noiseSalt}
	call.Scalars = [simd.MaxScalars]float64{s.Rate, s.Sigma, float64(s.K), float64(s.Steps)}
	most := max(cellsPerCall/dim, 64)
	for first := 0; first < s.N; first += most {
		part := span{first: first, n: min(most, s.N-first), of: s.N, dim: dim}
		call.Points = part.n * dim
		f, err := w.Engine.Prepare(p.program, &call)
		if err != nil {
			return err
		}
		for c, column := range p.reads {
			part.gather(f.Columns[c*f.Stride:], w.columns[column])
		}
		if p.noisy {
			part.cellKeys(f.Keys, s.Keys)
		}
		if err := w.Engine.Run(); err != nil {
			return err
		}
		if screen && !numeric.Finite(f.Total()) {
			s.Diverged = append(s.Diverged, part.holdBack(f, outputs, s.G)...)
		}
		for c, output := range outputs {
			part.scatter(output, f.Columns[c*f.Stride:])
		}
	}
	return nil
}
