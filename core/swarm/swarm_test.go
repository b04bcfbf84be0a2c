package swarm_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"mlsgd/core/landscape"
	"mlsgd/core/optim"
	"mlsgd/core/optim/linesearch"
	"mlsgd/core/optim/schedule"
	"mlsgd/core/smoothing"
	"mlsgd/core/swarm"
)

func fromText(t *testing.T, text string) *landscape.Landscape {
	t.Helper()
	l, err := landscape.FromFormula(text, landscape.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func advance(t *testing.T, r *swarm.Run, b *swarm.Block, to int) *swarm.Block {
	t.Helper()
	if err := r.Advance(b, to); err != nil {
		t.Fatal(err)
	}
	return b
}

// variedRuns covers rules with memory, batches, rows, stopping and divergence.
func variedRuns(t *testing.T) map[string]*swarm.Run {
	runs := map[string]*swarm.Run{}
	for name, change := range map[string]func(*swarm.Config){
		"the paper's": func(*swarm.Config) {},
		"adam, ball": func(c *swarm.Config) {
			c.Optimizer, c.Rate, c.Kernel = optimizer("adam", ""), 0.02, smoothing.KernelNamed("ball")
		},
		"values":    func(c *swarm.Config) { c.Estimator, c.Samples = smoothing.FromValues, 5 },
		"diverging": func(c *swarm.Config) { c.Optimizer, c.Rate = optimizer("momentum", ""), 0.003 },
		"newton": func(c *swarm.Config) {
			c.Optimizer, c.Batch, c.Tolerance = optimizer("newton", "backtracking"), 0, 1e-6
		},
		"rows": func(c *swarm.Config) {
			for _, name := range landscape.Names() {
				if l := builtin(t, name, 0); l.Data != nil && l.Data.Network == nil {
					c.Landscape, c.Batch = l, 3
				}
			}
		},
	} {
		c := figure4d(t)
		c.Particles, c.Layers = 50, []swarm.Layer{{Sigma: 0.6, Steps: 20}, {Sigma: 0.2, Steps: 10}, {Steps: 10}}
		change(&c)
		runs[name] = newRun(t, c)
	}
	return runs
}

func TestAParticleTakesTheSamePathAloneAndInAnyPieces(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for name, r := range variedRuns(t) {
		whole := advance(t, r, r.Begin(0, r.Particles), r.Steps())
		spent := 0.0
		for i := range r.Particles {
			alone := r.Begin(i, 1)
			alone.Record(1, 3, 4, [2]int{0, 1})
			for alone.Step < r.Steps() {
				alone = advance(t, r, alone.Clone(), alone.Step+random.IntN(9))
			}
			if !slices.Equal(alone.X, whole.Position(i)) || alone.Status[0] != whole.Status[i] {
				t.Fatalf("%s: particle %d ends at %v alone and %v in the swarm", name, i, alone.X, whole.Position(i))
			}
			spent += alone.Evaluations
		}
		if spent != whole.Evaluations {
			t.Errorf("%s: %g evaluations alone and %g in the swarm", name, spent, whole.Evaluations)
		}
	}
}

func TestTheDigestIsTheSameOnAnyNumberOfThreads(t *testing.T) {
	for name, r := range variedRuns(t) {
		digests := map[string]bool{}
		for _, threads := range []int{1, 2, 5} {
			var digest swarm.Digest
			add := func(b *swarm.Block) error { digest.Add(b); return nil }
			if err := r.Finish(t.Context(), 0, r.Particles, threads, add, nil); err != nil {
				t.Fatal(err)
			}
			digests[digest.String()] = true
		}
		if len(digests) != 1 {
			t.Errorf("%s: digests %v", name, digests)
		}
	}
}

func TestFinishStopsWhenCancelled(t *testing.T) {
	c := figure4d(t)
	c.Layers[0].Steps = 1 << 30
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := newRun(t, c).Finish(ctx, 0, 100, 2, func(*swarm.Block) error { return nil }, func(int) { cancel() })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestDivergedParticlesPoisonNothing(t *testing.T) {
	// From |x| > 1 the step x − 2x³ overshoots further each time.
	c := swarm.Config{Landscape: fromText(t, "x^4"), Box: landscape.Box{{Lo: -2, Hi: 2}},
		Particles: 400, Rate: 0.5, Layers: []swarm.Layer{{Steps: 200}}}
	r := newRun(t, c)
	starts, b := r.Begin(0, c.Particles).X, advance(t, r, r.Begin(0, c.Particles), 200)
	outside := 0
	for i, start := range starts {
		if math.Abs(start) > 1 {
			outside++
		}
		if (b.Status[i] == swarm.Diverged) != (math.Abs(start) > 1) || math.IsInf(b.X[i], 0) || math.IsNaN(b.X[i]) {
			t.Fatalf("from %g a particle is %v at %g", start, b.Status[i], b.X[i])
		}
	}
	if b.Tally.Diverged != outside || !(b.Tally.Best.F < 1e-4) {
		t.Errorf("tally %+v, want %d diverged", b.Tally, outside)
	}
}

func TestLineSearchesConvergeWithinTheirBounds(t *testing.T) {
	const m, alpha, beta = 1.0, 0.1, 0.7
	for _, big := range []float64{2, 10, 100} {
		l := fromText(t, fmt.Sprintf("(x^2 + %g y^2)/2", big))
		for search, bound := range map[string]float64{
			"exact":        1 - m/big,
			"backtracking": 1 - min(2*m*alpha, 2*beta*alpha*m/big),
		} {
			r := newRun(t, swarm.Config{Landscape: l, Particles: 30, Optimizer: optimizer("sgd", search),
				Layers: []swarm.Layer{{Steps: 25}}})
			b := advance(t, r, r.Begin(0, 30), 0)
			for b.Step < r.Steps() {
				before := b.Clone()
				for i, f := range advance(t, r, b, b.Step+1).F {
					if b.Status[i] == swarm.Running && f > bound*before.F[i] {
						t.Fatalf("%s, M = %g: f falls by %g, and the bound is %g", search, big, f/before.F[i], bound)
					}
				}
			}
		}
	}
}

func TestEveryLineSearchStepDecreasesF(t *testing.T) {
	for _, name := range []string{"rastrigin-himmelblau", "rosenbrock", "ackley", "beale"} {
		for _, kind := range linesearch.Kinds[1:] {
			for _, method := range [][2]string{{"sgd"}, {"newton"}, {"steepest", "l1"}, {"steepest", "linf"}} {
				m := optim.Must(method[0], optim.Options{
					Search: linesearch.Search{Name: kind.Name}, Norm: optim.Norm{Name: method[1]},
				})
				r := newRun(t, swarm.Config{Landscape: builtin(t, name, 0), Particles: 40, Optimizer: m,
					Layers: []swarm.Layer{{Steps: 15}}})
				b := advance(t, r, r.Begin(0, 40), 0)
				for b.Step < r.Steps() {
					before := b.Clone()
					for i, f := range advance(t, r, b, b.Step+1).F {
						if moving := b.Status[i] == swarm.Running; moving && !(f < before.F[i]) || f > before.F[i] {
							t.Fatalf("%s, %+v: f goes from %.17g to %.17g", name, m, before.F[i], f)
						}
					}
				}
			}
		}
	}
}

func TestStepSizesFollowTheirSchedules(t *testing.T) {
	// On f = x every step moves by exactly its rate.
	c := swarm.Config{Landscape: fromText(t, "x"), Start: []float64{0}, Particles: 1,
		Layers: []swarm.Layer{{Steps: 2}, {Steps: 2}}}
	decaying, changed := c, c
	decaying.Schedule = schedule.Decay(2)
	changed.Rate, changed.RateChanges = 1, []swarm.RateChange{{Step: 1, Rate: 10}, {Step: 3, Rate: 100}}
	for want, c := range map[float64]swarm.Config{-2 * (1.0/4 + 3.0/16): decaying, -121: changed} {
		r := newRun(t, c)
		if got := advance(t, r, r.Begin(0, 1), 4).X[0]; got != want {
			t.Errorf("ends at %g, want %g", got, want)
		}
	}
}

func TestExplainShowsTheSamplesThatTheSwarmUsed(t *testing.T) {
	for name, r := range variedRuns(t) {
		b := advance(t, r, r.Begin(7, 1), 1)
		s, err := r.Explain(b)
		if err != nil {
			t.Fatal(err)
		}
		moved := floats.AddScaledTo(make([]float64, len(s.X)), s.X, s.T, s.Direction)
		if next := advance(t, r, b, 2).X; !slices.Equal(s.Next, next) || !floats.EqualApprox(moved, next, 1e-12) {
			t.Errorf("%s: explained as going to %v, but goes to %v", name, moved, next)
		}
		n := len(s.Values)
		for d := range s.X {
			var mean float64
			switch r.Estimator {
			case smoothing.FromGradients:
				mean = stat.Mean(s.Gradients[d*n:][:n], nil)
			case smoothing.FromValues:
				for i, f := range s.Values {
					mean += f * (s.Points[d*n+i] - s.X[d]) / (s.Sigma * s.Sigma * float64(n))
				}
			default:
				continue
			}
			if math.Abs(mean-s.Gradient[d]) > 1e-9 {
				t.Errorf("%s: the samples give %g, and the step used %g", name, mean, s.Gradient[d])
			}
		}
	}
}

func TestSenselessRunsAreRefused(t *testing.T) {
	for key, change := range map[string]func(*swarm.Config){
		"search":    func(c *swarm.Config) { c.Optimizer = optimizer("sgd", "exact") },
		"tolerance": func(c *swarm.Config) { c.Tolerance = 1e-3 },
		"start":     func(c *swarm.Config) { c.Start = []float64{1} },
		"estimator": func(c *swarm.Config) { c.Landscape, c.Estimator = builtin(t, "rastrigin", 3), smoothing.ByQuadrature },
	} {
		c := figure4d(t)
		change(&c)
		var refusal *swarm.ConfigError
		if _, err := swarm.New(c); !errors.As(err, &refusal) || refusal.Key != key {
			t.Errorf("got %v, want a refusal of %s", err, key)
		}
	}
}

func TestIntervalIsWilsons(t *testing.T) {
	// Its ends are the shares from which the observed one lies 1.96 standard errors away.
	low, high := swarm.Tally{Particles: 250, Arrived: 80}.Interval()
	for want, p := range map[float64]float64{1.96: low, -1.96: high} {
		if z := (0.32 - p) / math.Sqrt(p*(1-p)/250); math.Abs(z-want) > 1e-3 {
			t.Errorf("the end %.4f is %.4f standard errors away", p, z)
		}
	}
}
