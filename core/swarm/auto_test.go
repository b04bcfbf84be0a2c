package swarm_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"mlsgd/core/formula"
	"mlsgd/core/landscape"
	"mlsgd/core/optim/auto"
	"mlsgd/core/swarm"
)

func varied(t testing.TB, name string, o landscape.Options) *landscape.Landscape {
	t.Helper()
	l, err := landscape.Builtin(name, o)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func automatic(l *landscape.Landscape, budget, particles int) swarm.Config {
	return swarm.Config{Landscape: l, Optimizer: auto.Optimizer{}, Budget: budget, Particles: particles, Seed: 7}
}

func ended(t *testing.T, c swarm.Config) *swarm.Block {
	t.Helper()
	r := newRun(t, c)
	return advance(t, r, r.Begin(0, c.Particles), r.Steps())
}

// shareNear counts for itself, by distance from the true minimisers.
func shareNear(b *swarm.Block, radius float64, minima ...[]float64) float64 {
	near := 0.0
	for i := range b.N {
		reached := func(x []float64) bool { return floats.Distance(x, b.Position(i), 2) <= radius }
		if b.Status[i] != swarm.Diverged && slices.ContainsFunc(minima, reached) {
			near++
		}
	}
	return near / float64(b.N)
}

func TestAutoReachesItsTargets(t *testing.T) {
	if testing.Short() {
		t.Skip("long, and on one thread")
	}
	type options = landscape.Options
	for _, c := range []struct {
		name                     string
		options                  options
		batch, budget, particles int
		share                    float64
	}{
		{"rastrigin-himmelblau", options{}, 1, 2000, 200, 0.99},
		{"x-sin-x", options{}, 0, 10_000, 64, 0.95},
		{"ackley", options{Dim: 10}, 0, 2000, 100, 0.99},
		{"ackley", options{Dim: 10, Box: landscape.Box{{Lo: -32, Hi: 32}}, Shift: 3, Rotate: 4}, 0, 2000, 100, 0.99},
		{"rastrigin", options{Dim: 10}, 0, 10_000, 32, 0.9},
		{"rastrigin", options{Dim: 10, Shift: 5, Rotate: 6}, 0, 10_000, 32, 0.9},
		{"rastrigin", options{Dim: 10, Box: landscape.Box{{Lo: 0.5, Hi: 10}}}, 0, 10_000, 32, 0.9}, // the minimum is outside
		{"rastrigin", options{Dim: 100}, 0, 100_000, 10, 0.9},
		{"rastrigin", options{Dim: 10, Shift: 1, Rotate: 1}, 0, 1000, 200, 0.9},
		{"rastrigin", options{Dim: 100, Shift: 1, Rotate: 1}, 0, 10_000, 20, 0.95},
		{"griewank", options{Dim: 5, Shift: 7, Rotate: 8}, 0, 10_000, 32, 0.9},
		{"levy", options{Dim: 10, Shift: 9, Rotate: 10}, 0, 5000, 32, 0.9},
		{"rosenbrock", options{Dim: 10}, 0, 2000, 32, 0.9},
		{"beale", options{}, 0, 2000, 32, 0.9},
	} {
		l := varied(t, c.name, c.options)
		config := automatic(l, c.budget, c.particles)
		config.Batch = c.batch
		if share := shareNear(ended(t, config), 1e-3, l.Minima...); share < c.share {
			t.Errorf("%s %+v: %v arrived, want %v", c.name, c.options, share, c.share)
		}
	}
}

func TestAutoSolvesWhatPeopleType(t *testing.T) {
	for _, c := range []struct {
		text    string
		minimum []float64
		radius  float64
	}{
		{"(x - 100)^2 + 1e8*(y - x)^2", []float64{100, 100}, 1e-7},
		{"exp(x^2 + (y - 1)^2)", []float64{0, 1}, 1e-6},
		{"x*log(x) + y*log(y)", []float64{1 / math.E, 1 / math.E}, 1e-6},
		{"abs(x - 1) + abs(x + y)", []float64{1, -1}, 1e-6},
		{"floor(x - 2)^2 + floor(y)^2", []float64{2.5, 0.5}, math.Sqrt(0.5)},
		{"(x - 1)^2 + y^2 + 20*sign(x + 2)", []float64{-2, 0}, 0.5}, // on the brink, which stops a line search
	} {
		if share := shareNear(ended(t, automatic(fromText(t, c.text), 4000, 32)), c.radius, c.minimum); share < 1 {
			t.Errorf("%s: %v arrived", c.text, share)
		}
	}
}

func TestAutoIsNotMisledByTheLargeShape(t *testing.T) {
	for _, c := range []struct {
		text    string
		dim     int
		side    landscape.Range
		minimum float64
	}{
		{"-sum(x_i sin(sqrt(abs(x_i))))", 10, landscape.Range{Lo: -500, Hi: 500}, -4189.8288},
		{"-sum(sin(x_i) sin(i x_i^2/pi)^20)", 10, landscape.Range{Hi: math.Pi}, -9.66015},
		{
			"min(sum((x_i - 2.5)^2), 5 + 0.44sum((x_i + 3.44)^2)) + 10sum(1 - cos(2pi(x_i - 2.5)))",
			5, landscape.Range{Lo: -5.12, Hi: 5.12}, 0,
		},
	} {
		l, err := landscape.FromFormula(c.text, landscape.Options{Dim: c.dim, Box: landscape.Box{c.side}})
		if err != nil {
			t.Fatal(err)
		}
		config := automatic(l, 10_000, 32)
		config.Bounded = true
		if low := floats.Count(func(f float64) bool { return f < c.minimum+1e-4 }, ended(t, config).F); low < 27 {
			t.Errorf("%s: %d of 32 arrived", c.text, low)
		}
	}
}

func TestAutoFindsAFrequencyOnBatches(t *testing.T) {
	c := automatic(varied(t, "sine-wave", landscape.Options{}), 10_000, 48)
	c.Batch = 16
	b, found := ended(t, c), 0
	for i := range b.N {
		if math.Abs(math.Abs(b.Position(i)[1])-3) < 0.1 { // the data are 1.5·sin(3x + 0.5) and noise
			found++
		}
	}
	if found < b.N-1 {
		t.Errorf("%d of %d found the frequency", found, b.N)
	}
}

func TestAutoSettlesOnBatchesWhenTheWholeIsTooDear(t *testing.T) {
	l := varied(t, "line", landscape.Options{})
	c := automatic(l, 2000, 48)
	c.Batch = 1
	if r := newRun(t, c); len(r.BatchOf(0, r.Steps()-1)) != 1 {
		t.Fatal("the polish does not draw batches")
	}
	if share := shareNear(ended(t, c), l.Radius, l.Minima...); share < 0.9 {
		t.Errorf("%v arrived", share)
	}
}

// inOtherUnits is scale·f(x) + offset, with coordinate d stretched by stretch[d] and moved by shift.
func inOtherUnits(l *landscape.Landscape, scale, offset, shift float64, stretch ...float64) *landscape.Landscape {
	other, with := *l, map[formula.Expr]formula.Expr{}
	other.Box, other.Terms = nil, nil
	for d, side := range l.Box {
		with[formula.Var(d)] = formula.Div(formula.Sub(formula.Var(d), formula.Const(shift)), formula.Const(stretch[d]))
		other.Box = append(other.Box, landscape.Range{Lo: side.Lo*stretch[d] + shift, Hi: side.Hi*stretch[d] + shift})
	}
	f := formula.Substitute([]formula.Expr{l.F}, with)[0]
	other.F = formula.Add(formula.Mul(formula.Const(scale), f), formula.Const(offset))
	return &other
}

func TestAutoTakesTheSamePathInAnyUnits(t *testing.T) {
	const particles, early = 32, 20 // later on, rounding errors have grown
	l := varied(t, "rastrigin", landscape.Options{Dim: 3, Shift: 1})
	plain := newRun(t, automatic(l, 4000, particles))
	for _, c := range []struct {
		scale, offset, shift float64
		stretch              []float64
	}{
		{1e-30, 0, 0, []float64{1, 1, 1}},
		{7e20, 0, 0, []float64{1, 1, 1}},
		{1, -1e4, 0, []float64{1, 1, 1}},
		{1, 0, 1000, []float64{1, 1, 1}},
		{3, 5, -2, []float64{1e-3, 7, 1e5}},
	} {
		r := newRun(t, automatic(inOtherUnits(l, c.scale, c.offset, c.shift, c.stretch...), 4000, particles))
		want, got := plain.Begin(0, particles), r.Begin(0, particles)
		for _, step := range []int{early, r.Steps()} {
			advance(t, plain, want, step)
			for at, x := range advance(t, r, got, step).X {
				if back := (x - c.shift) / c.stretch[at/particles]; !(math.Abs(back-want.X[at]) < 1e-5) {
					t.Fatalf("%+v: at step %d a coordinate is %v, not %v", c, step, back, want.X[at])
				}
			}
		}
	}
}

func TestAutoNeverReadsTheKnownMinimiser(t *testing.T) {
	l := varied(t, "rastrigin", landscape.Options{})
	misled := *l
	misled.Minima, misled.Minimum, misled.Radius = [][]float64{{3, 3}}, 18, 1
	if !slices.Equal(ended(t, automatic(l, 500, 16)).X, ended(t, automatic(&misled, 500, 16)).X) {
		t.Error("the paths differ")
	}
}

func TestAutoFavoursNoneOfEqualMinima(t *testing.T) {
	c := automatic(fromText(t, "cos(2pi x)"), 1000, 600)
	c.Box = landscape.Box{{Lo: 0, Hi: 5}}
	b := ended(t, c)
	for x := 0.5; x < 5; x++ {
		if share := shareNear(b, 1e-3, []float64{x}); math.Abs(share-0.2) > 0.07 {
			t.Errorf("%v end at %v", share, x)
		}
	}
}

func TestAutoKeepsWithinItsBudget(t *testing.T) {
	for _, name := range []string{"rastrigin-himmelblau", "sine-wave"} {
		l := varied(t, name, landscape.Options{})
		for _, budget := range []int{1, 2, 3, 7, 99, 1001, 12_345, 1_000_000_000} {
			for batch := range 2 {
				c := automatic(l, budget, 3)
				c.Batch = batch
				r := newRun(t, c)
				cost := r.Cost(r.Steps())
				if cost > budget || float64(cost) < 0.98*float64(budget) {
					t.Errorf("%s: a budget of %d costs %d", l.Name, budget, cost)
				}
				if budget < 1e6 && ended(t, c).Tally.EvaluationsEach() != float64(cost) {
					t.Errorf("%s: a budget of %d does not spend its cost", l.Name, budget)
				}
			}
		}
	}
}

func TestAutoParticlesAreIndependent(t *testing.T) {
	for name, batch := range map[string]int{"rastrigin-himmelblau": 1, "line": 1, "levy": 0} {
		c := automatic(varied(t, name, landscape.Options{}), 600, 20)
		c.Batch = batch
		r, whole := newRun(t, c), ended(t, c)
		for i := 0; i < c.Particles; i += 3 {
			alone := r.Begin(i, 1)
			for alone.Step < r.Steps() {
				alone = advance(t, r, alone.Clone(), alone.Step+1+i)
			}
			if !slices.Equal(alone.X, whole.Position(i)) {
				t.Errorf("%s: particle %d ends at %v alone and %v in the swarm", name, i, alone.X, whole.Position(i))
			}
		}
	}
}

func TestAutoNarrowsAndEndsUnsmoothed(t *testing.T) {
	r := newRun(t, automatic(varied(t, "rastrigin", landscape.Options{}), 2000, 32))
	b := r.Begin(0, r.Particles)
	if want := 0.45 * 10.24; math.Abs(b.Sigma[0]-want) > 1e-12 {
		t.Errorf("σ starts at %v, not %v", b.Sigma[0], want)
	}
	if advance(t, r, b, r.Layers[0].Steps); stat.Mean(b.Sigma, nil) > 0.3 || stat.StdDev(b.Sigma, nil) == 0 {
		t.Errorf("the last widths are %v", b.Sigma)
	}
	if advance(t, r, b, r.Steps()); slices.Max(b.Sigma) != 0 {
		t.Errorf("the polish has widths %v", b.Sigma)
	}
}

func TestAutoExplainsItsStepFromItsOwnSamples(t *testing.T) {
	c := automatic(varied(t, "rastrigin", landscape.Options{}), 6000, 1)
	c.Box = landscape.Box{{Lo: -2, Hi: 2}, {Lo: -6, Hi: 6}}
	r := newRun(t, c)
	for _, step := range []int{0, 300, r.Layers[0].Steps} {
		s, err := r.Explain(advance(t, r, r.Begin(0, 1), step))
		if err != nil {
			t.Fatal(err)
		}
		if next := floats.AddScaledTo(make([]float64, 2), s.X, s.T, s.Direction); !floats.EqualApprox(next, s.Next, 1e-12) {
			t.Errorf("step %d leads to %v, not %v", step, s.Next, next)
		}
		for d, n := 0, len(s.Values); d < 2 && step < r.Layers[0].Steps; d++ {
			width, fromValues := s.Sigma*r.Stretch()[d], 0.0
			for i, f := range s.Values {
				fromValues += f * (s.Points[d*n+i] - s.X[d]) / (width * width * float64(n))
			}
			want := s.Weight*stat.Mean(s.Gradients[d*n:][:n], nil) + (1-s.Weight)*fromValues
			if !(math.Abs(s.Gradient[d]-want) < 1e-8) {
				t.Errorf("step %d: slope %d is %v, and its samples give %v", step, d, s.Gradient[d], want)
			}
		}
	}
}

func BenchmarkAuto(b *testing.B) {
	for dim, particles := range map[int]int{2: 512, 100: 16} {
		b.Run(fmt.Sprint(dim), func(b *testing.B) {
			r, err := swarm.New(automatic(varied(b, "rastrigin", landscape.Options{Dim: dim}), 10_000, particles))
			for err == nil && b.Loop() {
				err = r.Advance(r.Begin(0, particles), r.Steps())
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}
