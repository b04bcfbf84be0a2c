package study

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

func spreadOf(t *testing.T, n *Noise, estimator string) Spread {
	t.Helper()
	i := slices.IndexFunc(n.Spreads, func(s Spread) bool { return s.Estimator == estimator })
	if i < 0 {
		t.Fatalf("no measurement of %s", estimator)
	}
	return n.Spreads[i]
}

func TestNoiseOfAQuadratic(t *testing.T) {
	// ∇f = (x, 4y). Gradients vary by σ²(1 + 16)/N. A mirrored pair gives (∇f·u)u, of variance 3‖∇f‖².
	plan := compile(t, "formula", "x^2/2+2y^2", "box", "-1,1", "sigma", "0.5")
	n := finish(t, plan, &Noise{Sigma: 0.5, X: []float64{1, 0.5}})
	near(t, "M on [−3, 3]²", n.M, 9+144, 1e-9)
	near(t, "s²", n.S2, 0, 0)
	near(t, "∇f_σ", floats.Distance(n.Truth, []float64{1, 2}, 2), 0, 1e-9)
	gradients, values := spreadOf(t, n, "gradients"), spreadOf(t, n, "values")
	for i, samples := range gradients.N {
		near(t, "variance from gradients", gradients.Variance[i], 0.25*17/samples, 0.15)
	}
	for i, samples := range values.N {
		near(t, "variance from values", values.Variance[i], 15/(samples/2), 0.25)
	}
	for _, s := range n.Spreads {
		if s.Biased(n.Truth) {
			t.Errorf("%s is called biased: %v", s.Estimator, s.Bias)
		}
	}
}

func TestBatchVarianceIsAFloor(t *testing.T) {
	// One of the two terms, doubled, is (4x, 0) or (0, 4y): a variance of 4(x² + y²).
	plan := compile(t, "formula", "x^2+y^2", "box", "-1,1", "sigma", "0.25", "batch", "1")
	n := finish(t, plan, &Noise{Sigma: 0.25, X: []float64{1, 1}})
	near(t, "s² on [−2, 2]²", n.S2, 32, 1e-9)
	s := spreadOf(t, n, "gradients")
	for i, samples := range s.N {
		near(t, "variance", s.Variance[i], 8+1/samples, 0.08)
		if s.Variance[i] > n.Variance(samples) {
			t.Errorf("N = %v: %v is above the bound", samples, s.Variance[i])
		}
	}
}

func TestBatchVarianceOfRowsMatchesSampling(t *testing.T) {
	plan := compile(t, "landscape", "line", "batch", "7", "sigma", "0.000001")
	r, x := plan.Runs[0], []float64{2, -1}
	y, err := layerOf(r, 0)
	if err != nil {
		t.Fatal(err)
	}
	exact, err := batchVariance(r.Landscape, y.raw, 7)(x)
	if err != nil {
		t.Fatal(err)
	}
	_, sampled, err := scatter(r, r.Estimator, 1e-6, x, 1, 40_000)
	if err != nil {
		t.Fatal(err)
	}
	near(t, "variance of 7 rows", exact[0], sampled, 0.02)
}

func TestGradientsMissAJump(t *testing.T) {
	plan := compile(t, "formula", "sign(x)", "box", "-1,1", "sigma", "0.5")
	n := finish(t, plan, &Noise{Sigma: 0.5, X: []float64{0.25}})
	slope := 2 * distuv.Normal{Sigma: 0.5}.Prob(0.25)
	gradients := spreadOf(t, n, "gradients")
	near(t, "bias", gradients.Bias[0], slope, 1e-4)
	if n.Obstacle != Jump || !gradients.Biased(n.Truth) || spreadOf(t, n, "values").Biased(n.Truth) {
		t.Errorf("obstacle %v, spreads %+v", n.Obstacle, n.Spreads)
	}
}

func TestNoiseInManyDimensions(t *testing.T) {
	plan := compile(t, "landscape", "rastrigin", "dim", "5", "sigma", "0.2")
	n := finish(t, plan, &Noise{Sigma: 0.2, X: slices.Repeat([]float64{0.3}, 5)})
	want := 0.6 + 20*math.Pi*math.Sin(0.6*math.Pi)*math.Exp(-2*math.Pi*math.Pi*0.04)
	near(t, "∇f_σ", n.Truth[3], want, 0.01)
}

func TestRoughness(t *testing.T) {
	for text, want := range map[string]Obstacle{
		"x^2+10x*sin(x)+y": None, "exp(3x)+y^4": None, "abs(x)^3+y^2": None, "max(0,x)^2+y^2": None, "sqrt(1+x^2+y^2)": None,
		"7+0x+0y": None, "1e9+x^2+y^2": None, "sin(40x)*cos(31y)": None,
		"abs(x-0.3)+100y^2": Kink, "max(x,y)+x^4": Kink, "sqrt(x^2+y^2)": Kink, "abs(x)^1.5+y^2": Kink,
		"floor(x)+50y^2": Jump, "sqrt(abs(x-0.1))+y^2": Jump,
		"log(x)+y": Undefined, "1/(x-0.3)+y": Pole,
	} {
		r := compile(t, "formula", text, "box", "-2,2", "sigma", "0").Runs[0]
		y, err := layerOf(r, 0)
		if err != nil {
			t.Fatal(err)
		}
		flaw, err := roughness(y.raw, r.Box, [][]float64{{0, 0}}, 1e5)
		if err != nil || flaw.Obstacle != want {
			t.Errorf("%s: %+v, want %v (%v)", text, flaw, want, err)
		}
	}
}

func TestLipschitzOfRipples(t *testing.T) {
	plan := compile(t, "landscape", "rastrigin", "dim", "4")
	s := finish(t, plan, &Lipschitz{Slice: [2]int{0, 2}, Widest: 0.5})
	for i, sigma := range s.Sigma {
		near(t, "L(σ)", s.Smoothed[i], 2+40*math.Pi*math.Pi*math.Exp(-2*math.Pi*math.Pi*sigma*sigma), 1e-4)
		near(t, "L", s.Raw[i], 2+40*math.Pi*math.Pi, 1e-4)
	}
}

func TestLipschitzOfACone(t *testing.T) {
	// Smoothed, ‖x‖ is most curved at its tip, by E[1/‖σu‖]/2 = √(π/8)/σ.
	plan := compile(t, "formula", "sqrt(x^2+y^2)", "box", "-1,1", "sigma", "0")
	s := &Lipschitz{Slice: [2]int{0, 1}, Widest: 1}
	for range 4 {
		s = do[*Lipschitz](t, plan, s)
	}
	if s.Obstacle != Kink {
		t.Errorf("obstacle %v", s.Obstacle)
	}
	for i := 1; i < len(s.Sigma); i++ {
		near(t, "L(σ)", s.Smoothed[i], math.Sqrt(math.Pi/8)/s.Sigma[i], 0.05)
	}
}

func TestConvergenceOnAQuadratic(t *testing.T) {
	plan := compile(t, "formula", "x^2/2+0.75y^2", "box", "-2,2", "sigma", "0.25", "samples", "4", "rate", "0.1")
	c := finish(t, plan, &Convergence{Sigma: 0.25, Steps: 400})
	near(t, "μ", c.PL, 1, 1e-4)
	near(t, "L", c.L, 1.5, 1e-9)
	near(t, "M on [−3, 3]²", c.M, 9*(1+2.25), 1e-9)
	near(t, "f_σ*", c.Floor, 1.25/16, 1e-9)
	if len(c.Trials) != 2 {
		t.Fatalf("%d trials, obstacle %v", len(c.Trials), c.Obstacle)
	}
	decaying, constant := &c.Trials[0], &c.Trials[1]
	moment := 29.25 * 1.25
	near(t, "bound (a)", c.Bound(decaying, 10), 1.5*moment/20, 1e-3)
	near(t, "bound (b)", c.Bound(constant, 10), math.Pow(0.8, 10)*constant.Error[0]+0.15*moment/4, 1e-3)
	// A coordinate of curvature λ settles at a variance of αλσ²/(N(2 − αλ)).
	settled := 0.0
	for _, lambda := range []float64{1, 1.5} {
		settled += lambda / 2 * 0.1 * lambda / 16 / (4 * (2 - 0.1*lambda))
	}
	near(t, "final error", constant.Error[len(constant.Error)-1], settled, 0.12)
	for _, trial := range []*Trial{decaying, constant} {
		for i, k := range trial.K {
			if trial.Obstacle != None || trial.Error[i] > c.Bound(trial, k) {
				t.Fatalf("step %v: %v against %v, obstacle %v", k, trial.Error[i], c.Bound(trial, k), trial.Obstacle)
			}
		}
	}
}

func TestPremises(t *testing.T) {
	for _, test := range []struct {
		formula, box string
		sigma, mu    float64
		want         Obstacle
	}{
		// Karimi, Nutini and Schmidt's example: not convex, yet PŁ. The least ratio is near x = 2.2.
		{"x^2+3sin(x)^2", "-4,4", 0, leastRatioOfExample(), None},
		{"x^2+10x*sin(x)", "-20,20", 0, 0, Stationary},
		{"x^2+10x*sin(x)", "-20,20", 8, 2, None},
		{"(x^2-1)^2", "-2,2", 0, 0, Stationary},
		{"x^4", "-1,1", 0, 0, Stationary},
		{"abs(x)", "-1,1", 0, 0, Kink},
		{"exp(x)", "-1,1", 0, 0, NoMinimum},
		{"x1^2+2x2^2+3x3^2+x1*x2", "-1,1", 0.5, 3 - math.Sqrt2, None},
		{"x1^4+x2^2+x3^2", "-1,1", 0.5, 0, Unverified},
	} {
		r := compile(t, "formula", test.formula, "box", test.box, "sigma", "0").Runs[0]
		y, err := layerOf(r, test.sigma)
		if err != nil {
			t.Fatal(err)
		}
		p, err := y.premises(r.Box)
		if err != nil || p.Obstacle != test.want {
			t.Errorf("%s at σ = %v: %+v, want %v (%v)", test.formula, test.sigma, p.Flaw, test.want, err)
		} else if test.want == None {
			near(t, test.formula+": μ", p.PL, test.mu, 1e-3)
		}
	}
}

func leastRatioOfExample() float64 {
	least := math.Inf(1)
	for x := 1e-4; x < 4; x += 1e-4 {
		least = min(least, math.Pow(2*x+3*math.Sin(2*x), 2)/2/(x*x+3*math.Pow(math.Sin(x), 2)))
	}
	return least
}

func TestNoBoundWhereTheStepIsTooLong(t *testing.T) {
	plan := compile(t, "formula", "x^2/2+x^4", "box", "-3,3", "sigma", "0", "rate", "0.5")
	c := finish(t, plan, &Convergence{Steps: 50})
	if len(c.Trials) != 2 || c.Trials[0].Obstacle != Escaped || c.Trials[1].Obstacle != RateTooHigh {
		t.Errorf("trials %+v", c.Trials)
	}
}

func TestConvexity(t *testing.T) {
	// On {cosh x + y² ≤ cosh 2}, the curvatures run from cosh 0 to cosh 2.
	plan := compile(t, "formula", "cosh(x)+y^2", "box", "-1,1", "sigma", "0")
	c := do[*Convexity](t, plan, Curvature{[]float64{2, 0}})
	near(t, "m", c.Least, 1, 1e-6)
	near(t, "M", c.Greatest, math.Cosh(2), 1e-3)
	for _, name := range []string{"rosenbrock", "himmelblau", "ackley"} {
		if c := do[*Convexity](t, compile(t, "landscape", name), Curvature{[]float64{-1.2, 1}}); c.Obstacle == None {
			t.Errorf("%s is called strongly convex: %+v", name, c)
		}
	}
}

func TestLinearRates(t *testing.T) {
	for search, want := range map[string]float64{"exact": 0.9, "backtracking": 1 - 2*0.7*0.1*0.1, "fixed": 0.9} {
		keys := []string{
			"landscape", "quadratic", "params", "gamma=10", "start", "10,1", "sigma", "0", "search", search, "steps", "20",
		}
		if search == "fixed" {
			keys = append(keys, "rate", "0.1")
		}
		plan := compile(t, keys...)
		pick := Picked(plan)
		factor, _, obstacle := do[*Convexity](t, plan, Curvature{pick.Start}).Contraction(plan.Runs[0])
		near(t, search+obstacle, factor, want, 1e-9)
		for _, r := range finish(t, plan, &History{Only: pick}).Readings {
			if r.Median > 55*math.Pow(factor, float64(r.Step))*(1+1e-12) {
				t.Errorf("%s is above its bound at step %d", search, r.Step)
			}
			if search == "exact" {
				near(t, "error", r.Median, 55*math.Pow(9.0/11, 2*float64(r.Step)), 1e-6)
			}
		}
	}
}
