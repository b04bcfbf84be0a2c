package scene_test

import (
	"encoding/json"
	"math"
	"os"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/floats"

	"mlsgd/core/scene"
	"mlsgd/core/swarm"
)

// reference is one case of the files in testdata, computed without this project's code.
type reference struct {
	Scene    scene.Scene
	At       []float64
	Value    float64
	Gradient []float64
	Path     map[int][]float64
	Within   map[string]float64
}

func references(t *testing.T, name string, check func(t *testing.T, c reference)) {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	var file struct{ Cases []reference }
	if err := json.Unmarshal(data, &file); err != nil || len(file.Cases) == 0 {
		t.Fatalf("%s: %d cases, %v", name, len(file.Cases), err)
	}
	for _, c := range file.Cases {
		t.Run(c.Scene.Query(), func(t *testing.T) { check(t, c) })
	}
}

func checkClose(t *testing.T, what string, got, want []float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
	for i := range want {
		if !(math.Abs(got[i]-want[i]) <= 1e-6) {
			t.Errorf("%s = %v, want %v", what, got, want)
		}
	}
}

func checkValueAndGradient(t *testing.T, c reference) {
	plan := compile(t, c.Scene)
	sigma, _ := plan.StatedWidth()
	value, gradient, err := plan.Evaluate(sigma, c.At)
	if err != nil {
		t.Fatal(err)
	}
	checkClose(t, "value", []float64{value}, []float64{c.Value})
	checkClose(t, "gradient", gradient, c.Gradient)
}

func TestReferenceSmoothing(t *testing.T) { references(t, "smoothing.json", checkValueAndGradient) }
func TestReferenceFormulas(t *testing.T)  { references(t, "formulas.json", checkValueAndGradient) }

func TestReferencePaths(t *testing.T) { references(t, "paths.json", checkPath) }

func checkPath(t *testing.T, c reference) {
	run := compile(t, c.Scene).Runs[0]
	for step, want := range c.Path {
		block := run.Begin(0, 1)
		if err := run.Advance(block, step); err != nil {
			t.Fatal(err)
		}
		checkClose(t, "step "+strconv.Itoa(step), block.X, want)
	}
}

func TestReferenceExperiments(t *testing.T) {
	const particles, theirs = 1500, 20000
	references(t, "experiments.json", func(t *testing.T, c reference) {
		plan := compile(t, c.Scene.With("particles", strconv.Itoa(particles)))
		minima := map[int][][]float64{1: {{4.724057285}, {-4.724057285}}, 2: {{0, 0}}}[plan.Landscape().Dim]
		ends := finalPoints(t, plan)[0]
		for text, want := range c.Within {
			radius, err := strconv.ParseFloat(text, 64)
			if err != nil {
				t.Fatal(err)
			}
			got := shareWithin(ends, minima, radius)
			standardError := math.Sqrt(want * (1 - want) * (1.0/particles + 1.0/theirs))
			if math.Abs(got-want) > 3.5*standardError+1.5/particles {
				t.Errorf("share within %v = %.4f, want %.4f ± %.4f", radius, got, want, standardError)
			}
		}
	})
}

// finalPoints returns where each particle of each run ends.
func finalPoints(t *testing.T, plan *scene.Plan) [][][]float64 {
	t.Helper()
	ends := make([][][]float64, len(plan.Runs))
	_, err := plan.RunRange(t.Context(), 0, plan.Runs[0].Particles, func(run int, b *swarm.Block) error {
		for i := range b.N {
			ends[run] = append(ends[run], b.Position(i))
		}
		return nil
	}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return ends
}

func shareWithin(points, centres [][]float64, radius float64) float64 {
	count := 0
	for _, x := range points {
		for _, centre := range centres {
			if floats.Distance(x, centre, 2) <= radius {
				count++
				break
			}
		}
	}
	return float64(count) / float64(len(points))
}
