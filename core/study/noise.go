package study

import (
	"math"
	"slices"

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
	if !finite(Norm(n.Truth)) && !n.Singular() {
		n.Flaw = Flaw{Undefined, n.X}
	}
	return err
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
