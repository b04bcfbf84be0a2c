package study

import (
	"math"
	"slices"

	"mlsgd/core/formula"
	"mlsgd/core/scene"
	"mlsgd/core/smoothing"
	"mlsgd/core/swarm"
)

// Noise is the bias and variance of every sampling estimator against N at one point, for the
// paper's Lemma 3.5. Set Run, Sigma and X.
type Noise struct {
	Run   int
	Sigma float64
	X     []float64

	Constants
	Truth      []float64 // ∇f_σ(X)
	TruthNoise float64   // its own variance: 0 by quadrature, more where it had to be sampled
	Repeats    int       // estimates made for each N
	MostN      int
	Spreads    []Spread
	Finished   float64
}

// Spread is how one estimator's estimates scatter.
type Spread struct {
	Estimator string
	N         []float64
	Variance  []float64 // E‖g − E g‖²
	Bias      []float64 // ‖mean of the estimates − ∇f_σ‖
	Chance    []float64 // the root mean square of Bias for an unbiased estimator
}

// Biased reports whether the bias at the greatest N is beyond chance.
func (s Spread) Biased(truth []float64) bool {
	last := len(s.N) - 1
	return s.Bias[last] > 4*s.Chance[last]+1e-4*Norm(truth)+1e-12
}

// Progress implements Piecewise.
func (n *Noise) Progress() float64 { return n.Finished }

// Do implements Piecewise: the constants and the truth first, then one estimator at a time.
func (n *Noise) Do(plan *scene.Plan) (_ any, err error) {
	next, r := *n, plan.Runs[n.Run]
	estimators := slices.DeleteFunc(slices.Clone(smoothing.Estimators), func(e *smoothing.Estimator) bool { return e == smoothing.ByQuadrature })
	if n.Repeats == 0 {
		err = next.begin(r)
	} else {
		var spread Spread
		spread, err = n.measure(r, estimators[len(n.Spreads)])
		next.Spreads = append(slices.Clone(n.Spreads), spread)
	}
	if next.Finished = float64(1+len(next.Spreads)) / float64(1+len(estimators)); next.Repeats == 0 || !finite(Norm(next.Truth)) {
		next.Finished = 1
	}
	return &next, err
}

func (n *Noise) begin(r *swarm.Run) (err error) {
	const budget, fewestRepeats = 6e7, 64
	l := r.Landscape
	whole := pointWork(l, 0)
	if whole > budget/100 {
		n.Obstacle = TooCostly
		return nil
	}
	work := pointWork(l, r.Batch)
	n.MostN = afford(budget, 2*fewestRepeats*work, 8, max(256, min(r.Samples, 4096)))
	n.Repeats = afford(budget, 2*float64(n.MostN)*work, fewestRepeats/2, 2000)
	if n.Constants, err = gradientConstants(r, enclose(r.Box, n.X), n.Sigma); err != nil {
		return err
	}
	if n.Obstacle == Kink { // the lemma asks nothing of the curvature
		n.Flaw = Flaw{}
	}
	n.Truth, n.TruthNoise, err = smoothedGradient(r, n.Sigma, n.X, 2*budget)
	if !finite(Norm(n.Truth)) && n.Obstacle != Undefined {
		n.Flaw = Flaw{Undefined, n.X}
	}
	return err
}

// smoothedGradient gives ∇f_σ(x) and the variance of that figure: by quadrature where that is
// possible within the budget, otherwise from as many samples of the whole of f as it allows.
func smoothedGradient(r *swarm.Run, sigma float64, x []float64, budget float64) (gradient []float64, variance float64, err error) {
	const nodes, groups = 20_000, 32
	l := r.Landscape
	work := pointWork(l, 0)
	if l.Dim <= smoothing.MaxExactDim && work*nodes < 4*budget {
		if budget > pieceWork {
			_, gradient, err = smoothing.At(l, r.Kernel, sigma, x)
			return gradient, 0, err
		}
		exact, err := smoothing.NewExact(l, r.Kernel, sigma)
		if err == nil {
			_, gradient, err = exact.Gradients(x)
		}
		return gradient, 0, err
	}
	estimator := smoothing.FromGradients
	if formula.HasJumps(l.F) {
		estimator = smoothing.FromValues
	}
	whole := *r
	whole.Batch, whole.Seed = 0, ^r.Seed
	gradient, variance, err = scatter(&whole, estimator, sigma, x, afford(budget, groups*work, 2, 1<<16), groups)
	return gradient, variance / groups, err
}

func (n *Noise) measure(r *swarm.Run, e *smoothing.Estimator) (Spread, error) {
	s, repeats := Spread{Estimator: e.Name}, n.Repeats
	for samples := e.Cost(1); samples <= n.MostN; samples *= 2 {
		mean, variance, err := scatter(r, e, n.Sigma, n.X, samples, repeats)
		if err != nil {
			return s, err
		}
		s.N, s.Variance = append(s.N, float64(samples)), append(s.Variance, variance)
		s.Bias = append(s.Bias, Distance(mean, n.Truth))
		s.Chance = append(s.Chance, math.Sqrt(variance/float64(repeats)+n.TruthNoise))
	}
	return s, nil
}

// scatter repeats an estimate at x, through the code that the swarm runs, and gives the mean and
// the variance. An estimator that learns as it goes is first given some steps to do so.
func scatter(r *swarm.Run, e *smoothing.Estimator, sigma float64, x []float64, samples, repeats int) (mean []float64, variance float64, err error) {
	const practice, practiceSamples = 24, 8
	source, err := e.New(r.Landscape, r.Kernel, sigma)
	if err != nil {
		return nil, 0, err
	}
	q := smoothing.Query{
		N: repeats, X: columns(slices.Repeat([][]float64{x}, repeats)...), Keys: make([]uint32, repeats),
		Sigma: sigma, Samples: e.Draws(min(samples, practiceSamples)), Batch: r.Batch,
	}
	for i := range q.Keys {
		q.Keys[i] = smoothing.ParticleKey(r.Seed, i)
	}
	w := smoothing.NewWorkspace()
	defer w.Close()
	state, estimates := make([]float64, e.Slots(len(q.X)/repeats)*repeats), make([]float64, len(q.X))
	for round := practice * min(len(state), 1); round >= 0; round-- {
		if round == 0 {
			q.Samples = e.Draws(samples)
		}
		q.StepKey = smoothing.StepKey(r.Seed, samples*(practice+1)+round)
		if err := source(w, q, state, estimates); err != nil {
			return nil, 0, err
		}
	}
	for column := range slices.Chunk(estimates, repeats) {
		centre := average(column)
		for _, g := range column {
			variance += (g - centre) * (g - centre) / float64(repeats-1)
		}
		mean = append(mean, centre)
	}
	return mean, variance, nil
}

func average(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		sum += v
	}
	return sum / float64(len(values))
}
