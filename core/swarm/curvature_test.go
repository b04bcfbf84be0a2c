package swarm_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"mlsgd/core/optim"
	"mlsgd/core/optim/linesearch"
	"mlsgd/core/smoothing"
	"mlsgd/core/swarm"
)

func TestConjugateMethodsSolveAQuadraticInNSteps(t *testing.T) {
	for _, n := range []int{2, 3, 6} {
		var terms []string
		for i := 1; i <= n; i++ {
			terms = append(terms, fmt.Sprintf("%d(x%d + 0.3x%d)^2", i*i, i, i%n+1))
		}
		l := fromText(t, strings.Join(terms, " + "))
		for _, method := range []string{"cg", "bfgs", "lbfgs"} {
			r := newRun(t, swarm.Config{
				Landscape: l, Particles: 20, Optimizer: optimizer(method, "exact"), Layers: []swarm.Layer{{Steps: n}},
			})
			b := advance(t, r, r.Begin(0, 20), n-1)
			before := floats.Max(b.F)
			if after := floats.Max(advance(t, r, b, n).F); !(before > 1e-4 && after < 1e-18) {
				t.Errorf("%s in %d dimensions: f is %g a step before the end and %g at it", method, n, before, after)
			}
		}
	}
}

func TestWolfesConditionsHoldAtEveryStep(t *testing.T) {
	for _, name := range []string{"rosenbrock", "beale", "rastrigin", "exponentials"} {
		l := builtin(t, name, 0)
		for _, method := range []string{"sgd", "cg", "bfgs", "lbfgs", "newton"} {
			r := newRun(t, swarm.Config{
				Landscape: l, Particles: 1, Optimizer: optimizer(method, "wolfe"), Tolerance: 1e-5,
				Layers: []swarm.Layer{{Steps: 25}},
			})
			for particle := range 6 {
				for b := r.Begin(particle, 1); b.Step < r.Steps() && b.Status[0] == swarm.Running; advance(t, r, b, b.Step+1) {
					s, err := r.Explain(b)
					if err != nil {
						t.Fatal(err)
					}
					if s.Status == swarm.Running {
						checkWolfe(t, r, s)
					}
				}
			}
		}
	}
}

func checkWolfe(t *testing.T, r *swarm.Run, s *optim.Step) {
	t.Helper()
	f, g, _ := smoothing.At(r.Landscape, r.Kernel, 0, s.X)
	next, nextG, _ := smoothing.At(r.Landscape, r.Kernel, 0, s.Next)
	slope, nextSlope := floats.Dot(g, s.Direction), floats.Dot(nextG, s.Direction)
	if !(next <= f+linesearch.WolfeDecrease*s.T*slope && math.Abs(nextSlope) <= -s.Search.Curvature*slope*(1+1e-9)) {
		t.Errorf("%s on %s from %v: f %g → %g, slope %g → %g", r.Name, r.Landscape.Name, s.X, f, next, slope, nextSlope)
	}
}

func TestQuasiNewtonMethodsSolveRosenbrockCheaply(t *testing.T) {
	// SciPy spends 39 evaluations with BFGS, 44 with L-BFGS-B and 78 with CG.
	for method, most := range map[string]float64{"bfgs": 70, "lbfgs": 70, "cg": 160} {
		r := newRun(t, swarm.Config{
			Landscape: builtin(t, "rosenbrock", 0), Start: []float64{-1.2, 1}, Particles: 1, Tolerance: 1e-5,
			Optimizer: optimizer(method, ""), Layers: []swarm.Layer{{Steps: 100}},
		})
		if b := advance(t, r, r.Begin(0, 1), 100); b.F[0] > 1e-9 || b.Evaluations > most {
			t.Errorf("%s reaches %g for %g evaluations", method, b.F[0], b.Evaluations)
		}
	}
}

func TestOnlyPureNewtonWalksIntoASaddle(t *testing.T) {
	for method, want := range map[string]float64{"pure-newton": 0, "newton": -0.25} {
		r := newRun(t, swarm.Config{
			Landscape: fromText(t, "x^2 + y^4 - y^2"), Start: []float64{1, 0.1}, Particles: 1, Rate: 1,
			Optimizer: optimizer(method, ""), Layers: []swarm.Layer{{Steps: 30}},
		})
		if f := advance(t, r, r.Begin(0, 1), 30).F[0]; math.Abs(f-want) > 1e-12 {
			t.Errorf("%s ends at f = %g, want %g", method, f, want)
		}
	}
}

func TestNoMethodOverspendsItsBudget(t *testing.T) {
	const budget, particles = 137, 20
	l := builtin(t, "rosenbrock", 0)
	optimizers := []optim.Optimizer{optimizer("sgd", "exact"), optimizer("sgd", "backtracking")}
	for _, m := range optim.Methods {
		optimizers = append(optimizers, optimizer(m.Name, ""))
	}
	for _, o := range optimizers {
		r := newRun(t, swarm.Config{
			Landscape: l, Particles: 1, Optimizer: o, Rate: 1e-5, Budget: budget, Layers: []swarm.Layer{{Steps: 1000}},
		})
		for particle := range particles {
			b := advance(t, r, r.Begin(particle, 1), r.Steps())
			rests := b.Status[0] == swarm.Stalled || b.Status[0] == swarm.Converged
			if b.Evaluations > budget || b.Evaluations < budget-1 && !rests {
				t.Fatalf("%s spends %g of %d and is %s", r.Name, b.Evaluations, budget, b.Status[0])
			}
		}
	}
}

func TestEveryMethodFindsAMinimumOnTheEdge(t *testing.T) {
	l := fromText(t, "(x - 7)^2 + (y - 1)^2 + x y/2")
	for _, name := range []string{"sgd", "adam", "cg", "bfgs", "lbfgs", "restarts", "annealing", "cmaes"} {
		r := newRun(t, swarm.Config{
			Landscape: l, Bounded: true, Particles: 10, Optimizer: optimizer(name, ""), Rate: 0.05, Budget: 2000,
			Layers: []swarm.Layer{{Steps: 1}},
		})
		b := advance(t, r, r.Begin(0, 10), r.Steps())
		for i := range b.N {
			if !floats.EqualApprox(b.Position(i), []float64{5, -0.25}, 1e-4) {
				t.Errorf("%s ends at %v", name, b.Position(i))
			}
		}
	}
}
