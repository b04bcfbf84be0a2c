package study

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"mlsgd/core/swarm"
)

func mean(vectors [][]float64) []float64 {
	sum := make([]float64, len(vectors[0]))
	for _, v := range vectors {
		sum = Along(sum, v, 1/float64(len(vectors)))
	}
	return sum
}

func TestInspectionIsTheSwarmsOwnStep(t *testing.T) {
	for _, keys := range [][]string{
		{"nu", "5", "batch", "1"}, {"nu", "5", "estimator", "values", "kernel", "box"},
		{"nu", "5", "estimator", "blend", "method", "adam"}, {"sigma", "auto"}, {"sigma", "0", "method", "momentum"},
	} {
		plan := compile(t, append([]string{"landscape", "rastrigin-himmelblau", "particles", "20", "particle", "13"},
			keys...)...)
		r := plan.Runs[0]
		b := r.Begin(0, 20)
		if err := r.Advance(b, 37); err != nil {
			t.Fatal(err)
		}
		job := Inspect{Particle: Picked(plan), Step: 37}
		replayed := do[*Inspection](t, plan, job)
		job.Now = Single(r, &swarm.Snapshot{Blocks: []*swarm.Block{b}}, 13)
		direct := do[*Inspection](t, plan, job)
		if err := r.Advance(b, 38); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(replayed.Next, b.Position(13)) || !slices.Equal(direct.Next, b.Position(13)) {
			t.Errorf("%v: %v and %v, but the swarm went to %v", keys, replayed.Next, direct.Next, b.Position(13))
		}
		var parts [][]float64
		switch direct.Estimator {
		case "gradients":
			for _, s := range direct.Samples {
				parts = append(parts, s.Gradient)
			}
		case "values":
			parts = direct.Pairs
		default:
			continue
		}
		near(t, direct.Estimator, floats.Distance(mean(parts), direct.Gradient, 2), 0, 1e-9)
	}
}

func TestInspectionOfASmoothedSine(t *testing.T) {
	plan := compile(t, "formula", "sin(x)", "sigma", "0.7", "start", "1", "rate", "0.1")
	in := do[*Inspection](t, plan, Inspect{Particle: Picked(plan)})
	near(t, "raw", in.Raw[0], math.Cos(1), 1e-12)
	near(t, "smoothed", in.Smoothed[0], math.Cos(1)*math.Exp(-0.49/2), 1e-7)
}

func TestInspectionOfAStoppedParticle(t *testing.T) {
	// x halves at each step, and 2⁻¹⁰ is the first to be within the tolerance.
	plan := compile(t, "formula", "x^2/2", "sigma", "0", "start", "1", "rate", "0.5", "tolerance", "0.001", "steps", "500")
	in := do[*Inspection](t, plan, Inspect{Particle: Picked(plan), Step: 500})
	if in.Stopped != swarm.Converged || in.Index != 9 || in.Next[0] != 1.0/1024 {
		t.Errorf("%v at step %+v", in.Stopped, in.Step)
	}
	for i, at := range in.Ts {
		near(t, "line", in.Line[i]-square((1-at)/512)/2, 0, 1e-18)
	}
	// Here x doubles, and the step from −2 to 4 is the first to land far from the box.
	plan = compile(t, "formula", "x^2/2", "box", "-1,1", "sigma", "0", "start", "1", "rate", "3", "steps", "2000")
	if in = do[*Inspection](t, plan, Inspect{Particle: Picked(plan), Step: 1500}); in.Stopped != swarm.Diverged ||
		in.Next[0] != 4 {
		t.Errorf("%v at step %+v", in.Stopped, in.Step)
	}
}
