package swarm_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat"

	"mlsgd/core/landscape"
	"mlsgd/core/optim"
	"mlsgd/core/smoothing"
	"mlsgd/core/swarm"
)

// gonumMethod makes the method for a restart, counted from 0.
type gonumMethod func(l *landscape.Landscape, restart int, random *rand.Rand) optimize.Method

func gonumLBFGS(*landscape.Landscape, int, *rand.Rand) optimize.Method { return &optimize.LBFGS{} }

func gonumCMAES(l *landscape.Landscape, restart int, random *rand.Rand) optimize.Method {
	population := (4 + int(3*math.Log(float64(l.Dim)))) << min(restart, 9)
	deviations := mat.NewTriDense(l.Dim, mat.Upper, nil)
	for d, side := range l.Box {
		deviations.SetTri(d, d, 0.3*side.Width())
	}
	var spread mat.Cholesky
	spread.SetFromU(deviations)
	return &optimize.CmaEsChol{InitCholesky: &spread, InitStepSize: 1, Population: population, Src: random}
}

// gonumArrives restarts a method until it is as low as enough, or the budget is spent.
// The value and the gradient at one point count as one evaluation.
func gonumArrives(t *testing.T, method gonumMethod, l *landscape.Landscape, enough float64, budget, seed int) bool {
	random, sampler := rand.New(rand.NewPCG(uint64(seed), 1)), smoothing.NewSampler(l, smoothing.RawValueAndGradient)
	var last, out []float64
	spent, arrived := 0, false
	at := func(x []float64) []float64 {
		if !slices.Equal(x, last) {
			var err error
			last = slices.Clone(x)
			if out, err = sampler.At(smoothing.Query{N: 1, X: x}); err != nil {
				t.Error(err)
			}
			spent++
			arrived = arrived || out[0] < enough && spent <= budget
		}
		return out
	}
	problem := optimize.Problem{
		Func: func(x []float64) float64 { return at(x)[0] },
		Grad: func(gradient, x []float64) { copy(gradient, at(x)[1:]) },
		Status: func() (optimize.Status, error) {
			if arrived || spent >= budget {
				return optimize.FunctionEvaluationLimit, nil
			}
			return optimize.NotTerminated, nil
		},
	}
	for restart := 0; !arrived && spent < budget; restart++ {
		start := make([]float64, l.Dim)
		optim.Random(random.Uint32()).InBox(l.Box, start)
		// Gonum's own stopping rules would spend most of a budget on the last digits of a local minimum.
		converger := &optimize.FunctionConverge{Absolute: 1e-4, Iterations: 30 + l.Dim}
		settings := &optimize.Settings{GradientThreshold: 1e-3, Converger: converger}
		_, _ = optimize.Minimize(problem, start, settings, method(l, restart, random)) // a failure only ends a restart
	}
	return arrived
}

func TestRivalsAreAsStrongAsGonums(t *testing.T) {
	const trials, particles, enough, noise = 12, 60, 0.01, 0.15
	rivals := map[string]gonumMethod{"restarts": gonumLBFGS, "annealing": gonumLBFGS, "cmaes": gonumCMAES}
	for _, c := range []struct {
		name        string
		dim, budget int
	}{{"rastrigin", 2, 1500}, {"ackley", 4, 1500}, {"levy", 5, 1000}, {"rosenbrock", 4, 1500}} {
		l := varied(t, c.name, landscape.Options{Dim: c.dim, Shift: 1, Rotate: 1})
		for ours, theirs := range rivals {
			budget := c.budget
			if ours == "cmaes" {
				budget *= 4 // it has no gradients
			}
			want := 0.0
			for trial := range trials {
				if gonumArrives(t, theirs, l, enough, budget, trial) {
					want += 1.0 / trials
				}
			}
			b := ended(t, swarm.Config{Landscape: l, Particles: particles, Budget: budget, Optimizer: optimizer(ours, "")})
			got := float64(floats.Count(func(f float64) bool { return f < enough }, b.F)) / particles
			t.Logf("%s on %s: %.2f beside gonum's %.2f", ours, c.name, got, want)
			if got < want-noise {
				t.Errorf("%s on %s is weaker than gonum", ours, c.name)
			}
		}
	}
}

func TestLangevinHasBoltzmannsVariance(t *testing.T) {
	const particles, steps, temperature = 4000, 4000, 2.0
	langevin := optim.Must("langevin", optim.Options{Constants: map[string]float64{"T": temperature}})
	r := newRun(t, swarm.Config{
		Landscape: fromText(t, "x^2/2"), Particles: particles, Optimizer: langevin, Rate: 0.05,
		Layers: []swarm.Layer{{Steps: steps}},
	})
	// Halfway, the temperature is down to a quarter.
	b := advance(t, r, r.Begin(0, particles), steps/2)
	if got := stat.Variance(b.X, nil); math.Abs(got/(temperature/4)-1) > 0.1 {
		t.Errorf("the variance is %g", got)
	}
}

func TestCMAESLearnsAnEllipsoidsShape(t *testing.T) {
	r := newRun(t, swarm.Config{
		Landscape: fromText(t, "(x + y)^2 + 10000(x - y)^2"), Particles: 1, Budget: 500, Optimizer: optimizer("cmaes", ""),
	})
	s, err := r.Explain(advance(t, r, r.Begin(0, 1), 300))
	if err != nil {
		t.Fatal(err)
	}
	if c := s.Normal; c.At(0, 1)/math.Sqrt(c.At(0, 0)*c.At(1, 1)) < 0.99 {
		t.Errorf("the covariance %v does not lie along the valley", c.Covariance)
	}
}

func TestEveryMethodsParticlesAreIndependent(t *testing.T) {
	for _, m := range optim.Methods {
		r := newRun(t, swarm.Config{
			Landscape: builtin(t, "rastrigin", 3), Particles: 9, Optimizer: optimizer(m.Name, ""), Rate: 0.002,
			Budget: 200, Layers: []swarm.Layer{{Steps: 1}},
		})
		all := advance(t, r, r.Begin(0, 9), 50)
		alone := advance(t, r, r.Single(all, 4), r.Steps())
		if want := advance(t, r, all, r.Steps()).Position(4); !slices.Equal(alone.X, want) {
			t.Errorf("%s: a particle ends at %v alone, and at %v in its block", m.Name, alone.X, want)
		}
	}
}
