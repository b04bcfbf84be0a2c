package swarm_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/floats/scalar"

	"mlsgd/core/dataset"
	"mlsgd/core/goal"
	"mlsgd/core/landscape"
	"mlsgd/core/swarm"
)

func goalOf(t *testing.T, l *landscape.Landscape, box landscape.Box) swarm.Goal {
	t.Helper()
	c := automatic(l, 100, 1)
	c.Box = box
	goal, err := newRun(t, c).Goal()
	if err != nil {
		t.Fatal(err)
	}
	return goal
}

func TestTheSearchFindsWhatTheBuiltinsKnow(t *testing.T) {
	if testing.Short() {
		t.Skip("long, and on one thread")
	}
	for name, dim := range map[string]int{
		"x-sin-x": 0, "needle": 0, "beale": 0, "griewank": 2, "rosenbrock": 10, "ackley": 10, "rastrigin": 30,
	} {
		l := varied(t, name, landscape.Options{Dim: dim, Shift: 2})
		unknown := *l
		unknown.Minima = nil
		goal := goalOf(t, &unknown, nil)
		if goal.Known || len(goal.Points) != len(l.Minima) || !(math.Abs(goal.Value-l.Minimum) < 1e-7) {
			t.Errorf("%s: found %v at %v", name, goal.Value, goal.Points)
		}
		for _, want := range l.Minima {
			if !slices.ContainsFunc(goal.Points, func(x []float64) bool { return floats.Distance(x, want, 2) < 1e-4 }) {
				t.Errorf("%s: missed %v", name, want)
			}
		}
	}
}

func TestTheSearchListsEqualMinima(t *testing.T) {
	l := varied(t, "himmelblau", landscape.Options{})
	if goal := goalOf(t, fromText(t, l.Source), l.Box); len(goal.Points) != 4 {
		t.Errorf("found %v", goal.Points)
	}
}

func TestFunctionsThatDeepenForEverAreSolvedWithinTheirBox(t *testing.T) {
	for _, c := range []struct {
		text       string
		box        landscape.Box
		minimum    float64
		withinOnly bool
	}{
		{"x^3 - 3x", landscape.Box{{Lo: -2, Hi: 2}}, -2, true},
		// Schwefel
		{"-x sin(sqrt(|x|)) - y sin(sqrt(|y|))",
			landscape.Box{{Lo: -500, Hi: 500}, {Lo: -500, Hi: 500}}, -837.9658, true},
		// McCormick
		{"sin(x+y) + (x-y)^2 - 1.5x + 2.5y + 1",
			landscape.Box{{Lo: -1.5, Hi: 4}, {Lo: -3, Hi: 4}}, -1.9132, true},
		{"(x-12)^2 - 10cos(3(x-12))", landscape.Box{{Lo: -5, Hi: 5}}, -10, false}, // has a floor, outside
	} {
		config := automatic(fromText(t, c.text), 10_000, 16)
		config.Box, config.BoundedIfEndless = c.box, true
		goal, tally := goalOf(t, config.Landscape, c.box), ended(t, config).Tally
		if math.Abs(goal.Value-c.minimum) > 1e-3 || (goal.Within != nil) != c.withinOnly || tally.Arrived < 15 {
			t.Errorf("%s: %d of 16 arrive at %+v", c.text, tally.Arrived, goal)
		}
	}
}

func TestThereIsNoGoalWithoutAMinimum(t *testing.T) {
	for text, lowestInBox := range map[string]float64{
		"x + y": -10, "x^2 - y^2": -25, "x^3 + 3x": -140, "exp(-x)": math.Exp(-5), "1/(1 + x^2)": 1.0 / 26,
		"log(-1 - x^2)": math.NaN(), "tan(x) + x^2/5": math.NaN(), "log|x - 1| + y^2": math.NaN(),
		"1/(x^2 + y^2 - 1)": math.NaN(),
	} {
		c := automatic(fromText(t, text), 1000, 8)
		c.Question.Domain = goal.Everywhere
		if b := ended(t, c); b.Tally.Arrived > 0 {
			t.Errorf("%s: %d arrived", text, b.Tally.Arrived)
		}
		if g, _ := newRun(t, c).Goal(); len(g.Points) > 0 || !math.IsNaN(g.Value) {
			t.Errorf("%s: found %v at %v", text, g.Value, g.Points)
		}
		// By default the box takes over, unless it holds a pole.
		g := goalOf(t, c.Landscape, nil)
		if !scalar.Same(g.Value, lowestInBox) && !(math.Abs(g.Value-lowestInBox) < 1e-9) {
			t.Errorf("%s: found %v in the box, want %v", text, g.Value, lowestInBox)
		}
	}
}

func TestEveryPointOfARingOfMinimaHasArrived(t *testing.T) {
	l := fromText(t, "(x^2 + y^2 - 16)^2")
	if b := ended(t, automatic(l, 500, 200)); b.Tally.Arrived != b.N {
		t.Errorf("%d of %d arrived", b.Tally.Arrived, b.N)
	}
}

func TestTheRadiusLeavesOutTheNextMinimum(t *testing.T) {
	l := fromText(t, "x^2 - cos(100x)") // ridges at ±π/100
	if goal := goalOf(t, l, nil); goal.Radius > math.Pi/100 || goal.Radius < math.Pi/400 {
		t.Errorf("the radius is %v", goal.Radius)
	}
}

func TestAParticleThatBeatsTheSearchSetsTheBar(t *testing.T) {
	r := newRun(t, automatic(fromText(t, "x^2 - 2e6*exp(-1e6*(x - 1000)^2)"), 100, 1))
	at := func(x ...float64) swarm.Tally { return advance(t, r, r.BeginAt(0, x), 0).Tally }
	if tally := at(0, 0, 3); tally.Arrived != 2 || tally.Depth != 0 {
		t.Fatalf("at the search's best: %+v", tally)
	}
	forward, backward, rival := at(0, 0), at(1000), at(0)
	forward.Add(at(1000))
	backward.Add(at(0, 0))
	for _, tally := range []swarm.Tally{at(0, 1000, 0), forward, backward} {
		if tally.Arrived != 1 || tally.Depth == 0 {
			t.Errorf("with one particle in the hidden well: %+v", tally)
		}
	}
	if rival.Against(forward); rival.Arrived != 0 {
		t.Errorf("another run that missed the well: %+v", rival)
	}
}

func TestTheSearchFitsALongTable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	text.WriteString("x,y\n")
	for i := range 5000 {
		x := float64(i) / 250
		fmt.Fprintf(&text, "%g,%g\n", x, 2*math.Sin(4.2*x+1)+0.3*random.NormFloat64())
	}
	table, err := dataset.Read(text.String())
	if err != nil {
		t.Fatal(err)
	}
	l, err := landscape.FromData(table, landscape.DataOptions{Model: "a*sin(b*x + c)"})
	if err != nil {
		t.Fatal(err)
	}
	goal := goalOf(t, l, nil)
	if len(goal.Points) == 0 || !floats.EqualApprox(goal.Points[0], []float64{2, 4.2, 1}, 0.02) {
		t.Errorf("found %v", goal.Points)
	}
}
