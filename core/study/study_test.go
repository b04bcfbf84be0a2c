package study

import (
	"bytes"
	"encoding/gob"
	"math"
	"testing"

	"mlsgd/core/jobs"
	"mlsgd/core/scene"
)

func compile(t *testing.T, keys ...string) *scene.Plan {
	t.Helper()
	given := map[string]string{}
	for i := 0; i < len(keys); i += 2 {
		given[keys[i]] = keys[i+1]
	}
	s, err := scene.FromKeys(given)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := scene.Compile(s)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

// wire does every job as a Web Worker would, with the job and its answer encoded on the way.
type wire struct {
	t    *testing.T
	plan *scene.Plan
}

func (w wire) Get(_ string, job jobs.Job) jobs.Answer {
	result, err := w.carry(job).(jobs.Job).Do(w.plan)
	if err != nil {
		w.t.Fatal(err)
	}
	return jobs.Answer{Result: w.carry(result), Fresh: true}
}

func (w wire) carry(sent any) (received any) {
	var buffer bytes.Buffer
	if err := gob.NewEncoder(&buffer).Encode(&sent); err != nil {
		w.t.Fatal(err)
	}
	if err := gob.NewDecoder(&buffer).Decode(&received); err != nil {
		w.t.Fatal(err)
	}
	return received
}

func finish[T jobs.Piecewise](t *testing.T, plan *scene.Plan, start T) T {
	t.Helper()
	state := start
	for state.Progress() < 1 {
		state = do[T](t, plan, state)
	}
	return state
}

func do[T any](t *testing.T, plan *scene.Plan, job jobs.Job) T {
	t.Helper()
	return wire{t, plan}.Get("", job).Result.(T)
}

func square(x float64) float64 { return x * x }

// near checks a value to a relative tolerance, or an absolute one if 0 is wanted.
func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if want != 0 {
		tolerance *= math.Abs(want)
	}
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.10g, want %.10g", what, got, want)
	}
}

// slow answers the first few jobs, and then no more.
type slow struct {
	jobs.Source
	left int
}

func (s *slow) Get(slot string, job jobs.Job) jobs.Answer {
	if s.left--; s.left < 0 {
		return jobs.Answer{}
	}
	return s.Source.Get(slot, job)
}

func TestHistoryOfAQuadratic(t *testing.T) {
	// From x uniform on [0, 1], f = x²/2 after k steps has the p-quantile (p·0.9ᵏ)²/2.
	plan := compile(t, "formula", "x^2/2", "box", "0,1", "sigma", "0", "rate", "0.1", "steps", "40", "particles", "2000")
	c := finish(t, plan, &History{})
	if len(c.Readings) != 41 {
		t.Fatalf("%d readings", len(c.Readings))
	}
	for k, r := range c.Readings {
		shrink := math.Pow(0.9, float64(k))
		near(t, "median", r.Median, square(0.5*shrink)/2, 0.1)
		near(t, "90%", r.High, square(0.9*shrink)/2, 0.05)
		near(t, "share", r.Share-min(c.Goal.Radius/shrink, 1), 0, 0.03)
		near(t, "evaluations", r.Evaluations, float64(k), 0)
	}
}

func TestHistoryEndsAsTheRunDoes(t *testing.T) {
	plan := compile(t, "landscape", "rastrigin-himmelblau", "nu", "5,50", "batch", "1", "rate", "0.0005", "steps",
		"333", "particles", "300")
	c, r := finish(t, plan, &History{}), plan.Runs[0]
	b := r.Begin(0, 300)
	if err := r.Advance(b, r.Steps()); err != nil {
		t.Fatal(err)
	}
	if last := c.Readings[len(c.Readings)-1]; last.Step != 666 || last.Share != b.Tally.Share() ||
		last.Evaluations != 6660 {
		t.Errorf("last reading %+v, but the run's share is %v", last, b.Tally.Share())
	}
}

func TestHugeScenesAreCutDown(t *testing.T) {
	plan := compile(t, "landscape", "rastrigin", "dim", "100", "particles", "1000000", "sigma", "0.5", "steps",
		"100000000")
	c := do[*History](t, plan, &History{})
	if c.Block.N > 300 || c.Last() >= 1e7 || len(c.Stops) > 1000 || c.Progress() == 1 {
		t.Errorf("%d particles, %d steps, %d stops", c.Block.N, c.Last(), len(c.Stops))
	}
	e := &Ends{Tile: Tile{Window: plan.View.Window, At: WholeRun}}
	if err := e.plan(plan.Runs[0]); err != nil || e.Finest > 16 || e.Stops[len(e.Stops)-1] >= 1e7 {
		t.Errorf("a basin map of side %d, stops %v, error %v", e.Finest, e.Stops, err)
	}
}
