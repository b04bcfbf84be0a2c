package study

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mlsgd/core/numeric"
	"mlsgd/core/optim"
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

// Progress implements jobs.Piecewise.
func (n *Noise) Progress() float64 { return n.Finished }

// Do implements jobs.Piecewise: the constants, then the truth, then one estimator at one N.
func (n *Noise) Do(plan *scene.Plan) (_ any, err error) {
	next, r := *n, plan.Runs[n.Run]
	switch {
	case n.Repeats == 0:
		next.Finished, err = 0.05, next.begin(r)
	case n.Truth == nil:
		next.Finished = 0.1
		next.Truth, next.TruthNoise, err = smoothedGradient(r, n.Sigma, n.X, 2*noiseWork)
		if !numeric.Finite(Norm(next.Truth)) && !n.Singular() {
			next.Flaw = Flaw{Undefined, n.X}
		}
	default:
		err = next.measure(r)
	}
	if next.Repeats == 0 || !numeric.Finite(Norm(next.Truth)) {
		next.Finished = 1
	}
	return &next, err
}

// noiseWork is what the estimates of one estimator may take.
const noiseWork = 6e7

func (n *Noise) begin(r *swarm.Run) (err error) {
	const fewestRepeats = 64
	l := r.Landscape
	whole := optim.PointWork(l, 0)
	if whole > noiseWork/100 {
		n.Obstacle = TooCostly
		return nil
	}
	work := optim.PointWork(l, r.Batch)
	n.MostN = afford(noiseWork, 2*fewestRepeats*work, 8, max(256, min(r.Samples, 4096)))
	n.Repeats = afford(noiseWork, 2*float64(n.MostN)*work, fewestRepeats/2, 2000)
	n.Constants, err = gradientConstants(r, enclose(r.Box, n.X), n.Sigma)
	if n.Obstacle == Kink {
		n.Flaw = Flaw{} // the lemma asks nothing of the curvature
	}
	return err
}

// measure doubles the N of the last estimator, or begins the next.
func (n *Noise) measure(r *swarm.Run) error {
	estimators := slices.DeleteFunc(slices.Clone(smoothing.Estimators),
		func(e *smoothing.Estimator) bool { return e == smoothing.ByQuadrature })
	n.Spreads = slices.Clone(n.Spreads)
	if last := len(n.Spreads) - 1; last < 0 || 2*slices.Max(n.Spreads[last].N) > float64(n.MostN) {
		n.Spreads = append(n.Spreads, Spread{Estimator: estimators[last+1].Name})
	}
	s, e := &n.Spreads[len(n.Spreads)-1], estimators[len(n.Spreads)-1]
	samples := e.Cost(1) << len(s.N)
	mean, variance, err := scatter(r, e, n.Sigma, n.X, samples, n.Repeats)
	if err != nil {
		return err
	}
	s.N, s.Variance = append(slices.Clip(s.N), float64(samples)), append(slices.Clip(s.Variance), variance)
	s.Bias = append(slices.Clip(s.Bias), floats.Distance(mean, n.Truth, 2))
	s.Chance = append(slices.Clip(s.Chance), math.Sqrt(variance/float64(n.Repeats)+n.TruthNoise))
	doublings := math.Floor(math.Log2(float64(n.MostN / samples)))
	left := float64(len(estimators)-len(n.Spreads)) + doublings/math.Log2(float64(2*n.MostN))
	n.Finished = 1 - 0.9*left/float64(len(estimators))
	return nil
}
