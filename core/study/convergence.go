package study

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"mlsgd/core/landscape"
	"mlsgd/core/numeric"
	"mlsgd/core/optim"
	"mlsgd/core/optim/schedule"
	"mlsgd/core/scene"
	"mlsgd/core/smoothing"
	"mlsgd/core/swarm"
)

// Convergence is the mean error of the paper's Algorithm 2 on one layer, under each of the two
// step sizes of its Theorem 3.6. It runs the algorithm itself, from the scene's starts and with
// the run's kernel, N and batch. Set Run, Sigma and Steps.
type Convergence struct {
	Run   int
	Sigma float64
	Steps int

	Premises // on the box
	N        int
	Trials   []Trial // with the decaying step if there is a μ, then with the constant one
	Finished float64
}

// Trial is one part of the theorem.
type Trial struct {
	Mu, Rate float64 // the decaying step's μ, or else the constant α
	Premises         // on the box grown to hold the iterates

	Walk
	Hull     landscape.Box
	K, Error []float64 // steps, and the mean of f_σ − f_σ* there, until a particle diverges
	Diverged int
	Checked  bool // Premises has been brought up to date with Hull
}

// Bound is the theorem's bound on a trial's mean error after k steps.
func (c *Convergence) Bound(t *Trial, k float64) float64 {
	moment := (t.S2 + t.M) * (1 + 1/float64(c.N))
	if t.Mu > 0 {
		return t.L * moment / (2 * k * t.Mu * t.Mu)
	}
	return math.Pow(1-2*t.PL*t.Rate, k)*t.Error[0] + t.L*t.Rate*moment/(4*t.PL)
}

// Progress implements jobs.Piecewise.
func (c *Convergence) Progress() float64 { return c.Finished }

// Do implements jobs.Piecewise: the premises first, then each trial and the check of where it went.
func (c *Convergence) Do(plan *scene.Plan) (_ any, err error) {
	next, r := *c, plan.Runs[c.Run]
	layer, err := layerOf(r, c.Sigma)
	if err != nil {
		return nil, err
	}
	next.Trials = slices.Clone(c.Trials)
	if c.N == 0 {
		err = next.begin(layer)
	} else if t := &next.Trials[slices.IndexFunc(c.Trials, func(t Trial) bool { return !t.Checked })]; t.Progress() < 1 {
		err = c.walk(layer, t)
	} else {
		err = c.check(layer, t)
	}
	next.Finished = 1
	for _, t := range next.Trials {
		if !t.Checked {
			next.Finished -= (1 - 0.8*t.Progress()) / 3
		}
	}
	return &next, err
}

func (c *Convergence) begin(y *smoothedLayer) (err error) {
	const budget, stops = 3e8, 90
	c.N = y.Samples
	if c.Sigma == 0 {
		c.N = 1
	}
	c.Premises, err = y.premises(y.Box)
	if err != nil || !c.HasFloor {
		return err
	}
	rate := y.Rate
	if !y.Uses("rate") || y.Schedule.SetsRate || !optim.FollowsGradient(y.Optimizer) {
		rate = 1 / (4 * c.L)
	}
	if c.Obstacle == None {
		c.Trials = []Trial{{Mu: c.PL}}
		if y.Schedule.Mu > 0 { // the inequality holds with any smaller μ too
			c.Trials[0].Mu = min(y.Schedule.Mu, c.PL)
		}
	}
	if rate > 0 && numeric.Finite(rate) {
		c.Trials = append(c.Trials, Trial{Rate: rate})
	}
	for i := range c.Trials {
		t := &c.Trials[i]
		run, err := c.algorithm(y, t)
		if err != nil {
			return err
		}
		t.Premises, t.Hull = c.Premises, y.Box
		if t.Walk, err = newWalk(run, budget, stops, optim.PointWork(y.Landscape, 0)*float64(y.exact.Nodes())/2); err != nil {
			return err
		}
	}
	return nil
}

func (c *Convergence) algorithm(y *smoothedLayer, t *Trial) (*swarm.Run, error) {
	return swarm.New(swarm.Config{
		Landscape: y.Landscape, Box: y.Box, Start: y.Start, Particles: max(y.Particles, 200), Seed: y.Seed,
		Layers: []swarm.Layer{{Sigma: c.Sigma, Steps: c.Steps}}, Kernel: y.Kernel, Estimator: smoothing.FromGradients,
		Samples: c.N, Batch: y.Batch, Rate: t.Rate, Schedule: schedule.Decay(t.Mu),
	})
}

func (c *Convergence) walk(y *smoothedLayer, t *Trial) error {
	run, err := c.algorithm(y, t)
	if err != nil {
		return err
	}
	t.K, t.Error = slices.Clone(t.K), slices.Clone(t.Error)
	t.Walk, err = t.further(run, func(b *swarm.Block) error {
		t.Diverged = b.Tally.Diverged
		if t.Diverged > 0 {
			return nil
		}
		values, err := y.exact.Values(b.X)
		for i := range values {
			values[i] -= c.Floor
		}
		t.K, t.Error = append(t.K, float64(b.Step)), append(t.Error, stat.Mean(values, nil))
		t.Hull = slices.Clone(t.Hull)
		for d := range t.Hull {
			column := b.X[d*b.N:][:b.N]
			t.Hull[d] = landscape.Range{Lo: min(t.Hull[d].Lo, slices.Min(column)), Hi: max(t.Hull[d].Hi, slices.Max(column))}
		}
		return err
	})
	return err
}

// check makes the constants those of the region that the iterates really stayed in.
func (c *Convergence) check(y *smoothedLayer, t *Trial) (err error) {
	const slack = 0.98 // two searches for one μ do not agree to the last digit
	t.Checked = true
	switch {
	case c.Obstacle != None:
		return nil
	case t.Diverged > 0:
		t.Flaw = Flaw{Obstacle: Escaped}
	case !slices.Equal(t.Hull, y.Box):
		t.Premises, err = y.premises(t.Hull)
		if t.Obstacle != None || t.PL < slack*t.Mu {
			t.Flaw = Flaw{Obstacle: Escaped}
		}
	}
	if 2*t.Rate*c.PL >= 1 {
		t.Flaw = Flaw{Obstacle: RateTooHigh}
	}
	return err
}
