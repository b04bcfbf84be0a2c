package study

import (
	"math"
	"slices"

	"mlsgd/core/formula"
	"mlsgd/core/numeric"
	"mlsgd/core/optim"
	"mlsgd/core/optim/linesearch"
	"mlsgd/core/scene"
	"mlsgd/core/smoothing"
	"mlsgd/core/swarm"
)

// Inspect is the job that takes one step of one particle apart.
type Inspect struct {
	Run      int
	Particle Pick
	Step     int
	// Now is the particle at that step, if it is to hand. It spares a replay from the start.
	Now *swarm.Block
}

// Inspection is a step with what is needed to judge it.
type Inspection struct {
	Run, Particle int
	RunKey        string
	// Step is the one asked for or, if the particle has stopped or the run has ended, an earlier
	// one. It is nil if there is none, or if finding it would take too long.
	*optim.Step
	Stopped swarm.Status // why the particle does not take the step asked for
	Ended   bool         // or because the run is over

	// Samples stands in for the step's columns: the first few of its Count samples.
	Samples []Sample
	Count   int
	Pairs   [][]float64 // the estimate from the values of each mirrored pair among them
	// ValuesOnly is set where a blend does without gradients: across a jump, or on a kernel's edge.
	ValuesOnly bool

	Raw        []float64 // ∇f(X), of the whole of f
	Smoothed   []float64 // ∇f_σ(X); nil at σ = 0
	Quadrature bool      // Smoothed is exact, and not a mean of many samples
	Before     float64   // f(X)
	After      float64   // f(Next)

	// Line is f along X + t·Direction at the times Ts, smoothed by Sigma; nil with samples.
	Ts, Line []float64
	Landing  float64 // its value at Next
}

// Of reports whether the inspection belongs to a run of a plan, and not to settings since changed.
func (in *Inspection) Of(plan *scene.Plan, run int) bool {
	return in.Run == run && in.RunKey == plan.RunKey
}

// Sample is a point at which a step evaluated its batch.
type Sample struct {
	X, Gradient []float64
	Whole       float64 // f there, of all its terms or rows; only in one dimension
}

// Single copies one particle out of a run's snapshot, or returns nil if it cannot.
func Single(r *swarm.Run, s *swarm.Snapshot, particle int) *swarm.Block {
	for _, b := range append([]*swarm.Block{s.Dropped}, s.Blocks...) {
		if b == nil || particle < b.First || particle >= b.First+b.N {
			continue
		}
		return r.Single(b, particle-b.First)
	}
	return nil
}

// Do explains the step.
func (job Inspect) Do(plan *scene.Plan) (_ any, err error) {
	r := plan.Runs[job.Run]
	in := &Inspection{Run: job.Run, Particle: job.Particle.Index, RunKey: plan.RunKey, Ended: job.Step >= r.Steps()}
	if job.Now != nil && !in.Ended {
		if in.Step, err = r.Explain(job.Now); err != nil {
			return nil, err
		}
	}
	if in.Step == nil || !moves(in.Step) {
		if err := in.replay(r, job); err != nil || in.Step == nil {
			return in, err
		}
	}
	if err := in.addGradients(r); err != nil {
		return nil, err
	}
	if in.Points == nil {
		return in, in.addLine(r)
	}
	return in, in.addEstimates(r)
}

func moves(s *optim.Step) bool {
	return s.Direction != nil && s.Status == swarm.Running && numeric.Finite(Norm(s.Direction)+Norm(s.Next))
}

func (in *Inspection) addGradients(r *swarm.Run) error {
	const budget = 1e7
	raw, err := smoothing.NewExact(r.Landscape, r.Kernel, 0)
	if err != nil {
		return err
	}
	f, g, err := raw.Gradients(swarm.Columns(in.X, in.Next))
	if err != nil {
		return err
	}
	in.Before, in.After, in.Raw = f[0], f[1], swarm.PointOf(g, 2, 0)
	if in.Sigma > 0 && Isotropic(r) && optim.PointWork(r.Landscape, 0) < budget/8 {
		var noise float64
		in.Smoothed, noise, err = smoothedGradient(r, in.Sigma, in.X, budget)
		in.Quadrature = noise == 0
	}
	return err
}

// addLine samples the function that the step descends, along its direction and past every trial.
func (in *Inspection) addLine(r *swarm.Run) error {
	exact, err := smoothing.NewExact(r.Landscape, r.Kernel, in.Sigma)
	if err != nil {
		return err
	}
	far := 2.3 * in.T
	if in.Search.Accepts() == linesearch.Armijo {
		// The last few rejections tell the story. Earlier ones would squeeze it into a corner.
		beta := in.Search.Beta
		far = max(min(1.08, 1.08*in.T/(beta*beta*beta), 5*in.T), far)
	}
	points := make([][]float64, afford(1e7, optim.PointWork(r.Landscape, 0)*float64(exact.Nodes()), 24, 240))
	for i := range points {
		in.Ts = append(in.Ts, far*float64(i)/float64(len(points)-1))
		points[i] = Along(in.X, in.Direction, in.Ts[i])
	}
	values, err := exact.Values(swarm.Columns(append(points, in.Next)...))
	if err == nil {
		in.Line, in.Landing = values[:len(points)], values[len(points)]
	}
	return err
}

// mostSamples is how many of a step's samples are kept to be drawn.
const mostSamples = 200

// addEstimates splits the gradient used into what each sample, or mirrored pair, contributed.
func (in *Inspection) addEstimates(r *swarm.Run) error {
	in.Count = len(in.Values)
	for i := range min(in.Count, mostSamples) {
		in.Samples = append(in.Samples, Sample{
			X: swarm.PointOf(in.Points, in.Count, i), Gradient: swarm.PointOf(in.Gradients, in.Count, i),
		})
	}
	if len(in.X) == 1 {
		values, err := smoothing.Values(r.Landscape, in.Points[:len(in.Samples)])
		if err != nil {
			return err
		}
		for i, v := range values {
			in.Samples[i].Whole = v
		}
	}
	in.ValuesOnly = formula.HasJumps(r.Landscape.F) || r.Kernel.Round || r.Kernel.Name == "box"
	in.Points, in.Values, in.Gradients = nil, nil, nil
	if !r.Estimator.Paired || !Isotropic(r) {
		return nil
	}
	source, err := smoothing.FromValues.New(r.Landscape, r.Kernel, in.Sigma)
	if err != nil {
		return err
	}
	w := smoothing.NewWorkspace()
	defer w.Close()
	q := smoothing.Query{
		N: 1, X: in.X, Keys: []uint32{smoothing.ParticleKey(r.Seed, in.Particle)},
		StepKey: smoothing.StepKey(r.Seed, in.Index),
		Sigma:   in.Sigma, Batch: r.Batch,
	}
	for q.FirstSample = range len(in.Samples) / 2 {
		estimate := make([]float64, len(in.X))
		if err := source(w, q, nil, estimate); err != nil {
			return err
		}
		in.Pairs = append(in.Pairs, estimate)
	}
	return nil
}

// Isotropic reports whether a run smooths every coordinate by the same σ.
func Isotropic(r *swarm.Run) bool {
	return !slices.ContainsFunc(r.Stretch(), func(by float64) bool { return math.Abs(by-1) > 1e-9 })
}
