package scene_test

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"mlsgd/core/scene"
	"mlsgd/core/scene/scenetest"
	"mlsgd/core/swarm"
)

func tunedPlan(t *testing.T, link string) *scene.Plan {
	t.Helper()
	plan, err := scenetest.Plan(t, "tune=true&"+link).Tuned(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func TestTuningFindsTheLargeFallingRates(t *testing.T) {
	for link, least := range map[string]float64{
		"landscape=rastrigin-himmelblau&batch=1&sigma=0&steps=2000":                      0.95,
		"landscape=rastrigin&dim=10&shift=1&rotate=1&sigma=0&budget=10000&particles=100": 0.99,
	} {
		report, err := scenetest.Plan(t, "tune=true&"+link).Run(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if r := report.Runs[0]; r.Share < least || r.Tuning == nil || r.Tuning.Evaluations == 0 {
			t.Errorf("%s: %v arrived, with %+v", link, r.Share, r.Tuning)
		}
	}
}

func TestAMethodThatContainsPlainDescentTunesAsWell(t *testing.T) {
	const rastrigin = "tune=true&landscape=rastrigin&dim=10&shift=1&rotate=1&budget=1000&particles=200&method="
	for _, method := range []string{"sgd", "momentum", "langevin"} {
		report, err := scenetest.Plan(t, rastrigin+method).Run(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if r := report.Runs[0]; r.Share < 0.8 {
			t.Errorf("%s: %v arrived, with %s", method, r.Share, r.Tuning.Summary())
		}
	}
}

// In a valley with κ = 100, the heavy ball does best with a momentum of (9/11)² = 0.67.
func TestTuningFindsAMomentumThatHelps(t *testing.T) {
	plan := tunedPlan(t, "landscape=quadratic&params=gamma=100&budget=100&method=momentum&schedule=constant")
	if mu, _ := scene.ParseList(plan.Value("momentum")); mu[0] < 0.6 || mu[0] > 0.8 {
		t.Errorf("chose %s", plan.Tuning(0).Summary())
	}
}

func TestTuningChoosesWhatMattersAndIsLeftOpen(t *testing.T) {
	const small = "landscape=himmelblau&budget=60&"
	for link, want := range map[string]string{
		small + "method=adam":                      "constants rate schedule",
		small + "method=momentum":                  "momentum rate schedule",
		small + "method=momentum&momentum=0.5":     "rate schedule",
		small + "method=momentum&constants=mu=0.5": "rate schedule",
		small + "sigma=0&rate=0.01":                "schedule",
		small + "sigma=1,0.3,0&schedule=constant":  "rate samples",
		small + "sigma=0&schedule=decay":           "mu",
		small + "rule=x=x-rate*g-heat*noise":       "constants rate schedule",
		small + "search=backtracking":              "",
		"landscape=himmelblau&sigma=auto":          "",
		"runs=2&budget=60&run1.rate=0.001&focus=2": "rate samples schedule sigma", // the preset's rate and ν
	} {
		plan := tunedPlan(t, link)
		chosen := plan.Tuning(plan.View.Run).Chosen
		if got := strings.Join(slices.Sorted(maps.Keys(chosen)), " "); got != want {
			t.Errorf("%s: tuned %q, want %q", link, got, want)
		}
		if plan.NeedsTuning || !plan.Fair {
			t.Errorf("%s became %s", link, plan.Scene.JSON())
		}
	}
}

func TestTuningIsTheSameOnAnyThreadsAndAvoidsTheSeedShown(t *testing.T) {
	const seed = 0x7e57 + 1 // one that trials would otherwise have
	plan := scenetest.Plan(t, "tune=true&budget=100&seed="+scene.Format(seed))
	finisher := func(trial *scene.Plan, run int) swarm.Finisher {
		r := trial.Runs[run]
		if r.Seed == seed || r.Cost(r.Steps()) > 100 {
			t.Errorf("a trial has seed %d and costs %d", r.Seed, r.Cost(r.Steps()))
		}
		return r.FinishHere
	}
	last := 0.0
	many, err := plan.Tune(t.Context(), scene.Runner{Threads: 5, Finisher: finisher}, func(share float64) { last = share })
	if err != nil {
		t.Fatal(err)
	}
	one := tunedPlan(t, "threads=1&budget=100&seed="+scene.Format(seed))
	if !one.Scene.With("threads", "").Equal(many) || last != 1 {
		t.Errorf("one thread gave %s, and five %s, with progress to %v", one.Scene.JSON(), many.JSON(), last)
	}
}

func TestAnEditEndsARunsClaimToBeTuned(t *testing.T) {
	plan := tunedPlan(t, "budget=100")
	for _, c := range []struct {
		key, value string
		tuned      [2]bool
	}{
		{"seed", "5", [2]bool{true, true}}, {"particles", "7", [2]bool{true, true}},
		{"view", "chart", [2]bool{true, true}}, {"run1.rate", "0.00011", [2]bool{false, true}},
		{"budget", "200", [2]bool{}}, {"fair", "false", [2]bool{}}, {"landscape", "ackley", [2]bool{}},
	} {
		edited, err := scene.Compile(plan.With(c.key, c.value))
		if err != nil {
			t.Fatal(err)
		}
		if got := [2]bool{edited.Tuning(0) != nil, edited.Tuning(1) != nil}; got != c.tuned {
			t.Errorf("after %s=%s the runs count as tuned: %v", c.key, c.value, got)
		}
	}
	again, err := scene.Compile(plan.Scene.With("run1.rate", "0.00011").With("tune", "true"))
	if err == nil {
		again, err = again.Tuned(t.Context(), nil)
	}
	if err != nil || !again.Scene.Equal(plan.Scene) {
		t.Errorf("tuning again gave %s, %v; want %s", again.Scene.JSON(), err, plan.Scene.JSON())
	}
}

func TestTuningCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := scenetest.Plan(t, "tune=true").Tuned(ctx, func(float64) { cancel() })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
