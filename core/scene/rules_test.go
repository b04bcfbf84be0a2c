package scene_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"mlsgd/core/optim"
	"mlsgd/core/scene"
	"mlsgd/core/scene/scenetest"
)

func TestReferenceRules(t *testing.T) { references(t, "rules.json", checkPath) }

func firstReport(t *testing.T, plan *scene.Plan) scene.RunReport {
	t.Helper()
	report, err := plan.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return report.Runs[0]
}

func controlNamed(plan *scene.Plan, name string) scene.Control {
	for _, c := range plan.Controls() {
		if c.Name == name {
			return c
		}
	}
	return scene.Control{}
}

func TestEditingABuiltinRuleKeepsItsPath(t *testing.T) {
	for _, method := range optim.Methods {
		if optim.RuleOf(optim.Must(method.Name, optim.Options{})) == nil || method.Family == optim.Global {
			continue
		}
		plan := scenetest.Plan(t, "landscape=himmelblau&particles=8&sigma=0&method="+method.Name)
		shown := controlNamed(plan, "rule")
		// The extra statement changes nothing, but makes it a typed rule.
		typed := compile(t, plan.Scene.With(shown.Key, "unused = 1\n"+shown.Value))
		if typed.Value("method") != "" || typed.Value("rate") != plan.Value("rate") {
			t.Errorf("%s becomes method %q at rate %s, from %s", method.Name, typed.Value("method"), typed.Value("rate"),
				plan.Value("rate"))
		}
		if got, want := firstReport(t, typed).Digest, firstReport(t, plan).Digest; got != want {
			t.Errorf("%s: typed as %s it has digest %s, want %s", method.Name, typed.Scene.Query(), got, want)
		}
		if back := compile(t, typed.Scene.With("rule", shown.Value)); back.Labels[0] != plan.Labels[0] {
			t.Errorf("%s is called %q once its text is back", method.Name, back.Labels[0])
		}
	}
}

func TestRulesAndSchedulesAreRefusedByKeyAndPlace(t *testing.T) {
	for _, c := range []struct {
		query, key, says string
		position         int
	}{
		{"rule=v=g%0Ax=x-rate*(v", "rule", `expected ")"`, 15},
		{"runs=2&run2.rule=x=x-sqr(g)", "run2.rule", "not a known function", 4},
		{"rule=x=x-g&method=adam", "rule", "replace each other", -1},
		{"rule=x=x-g&search=exact", "search", "typed rule", -1},
		{"method=adam&constants=beta=0.5", "constants", "which has b1, b2, eps", -1},
		{"method=adam&constants=b1=1", "constants", "below 1", -1},
		{"method=sgd&schedule=cosin", "schedule", "cosine", 0},
		{"method=sgd&schedule=1/k", "schedule", "undefined at k = 0", -1},
		{"search=exact&schedule=cosine", "schedule", "line search", -1},
		{"sigma=1,0&rate=0.1,0.2,0.3", "rate", "3 for 2 layers", -1},
		{"sigma=1&samples=2,4", "samples", "2 for 1 layer", -1},
	} {
		s, err := scene.FromQuery("landscape=himmelblau&" + c.query)
		if err == nil {
			_, err = scene.Compile(s)
		}
		bad, _ := errors.AsType[*scene.Error](err)
		if bad == nil || bad.Key != c.key || bad.Position != c.position || !strings.Contains(bad.Message, c.says) {
			t.Errorf("%s gives %#v, want %q about %s at %d", c.query, bad, c.says, c.key, c.position)
		}
	}
}

func TestEachLayerHasItsRateSamplesAndSchedule(t *testing.T) {
	// On f = x a step moves by its rate. The linear schedule's factors are 1, ½ in one layer and 1, ¾, ½, ¼ in the next.
	plan := scenetest.Plan(t, "formula=x&start=0&particles=1&sigma=2,1&steps=2,4&rate=10,1&samples=3,5&schedule=linear")
	run := plan.Runs[0]
	block := run.Begin(0, 1)
	if err := run.Advance(block, run.Steps()); err != nil {
		t.Fatal(err)
	}
	checkClose(t, "x and the evaluations", []float64{block.X[0], block.Evaluations}, []float64{-17.5, 2*3 + 4*5})
	if run.Cost(run.Steps()) != 26 {
		t.Errorf("it plans %d evaluations, want 26", run.Cost(run.Steps()))
	}
}

func TestGradSharesTheStepsSamplesAndIsChargedFor(t *testing.T) {
	const base = "landscape=rastrigin-himmelblau&particles=5&sigma=0.5&steps=20&batch=1&rate=0.001&estimator=blend&rule="
	plain := firstReport(t, scenetest.Plan(t, base+"x=x-rate*g"))
	for rule, cost := range map[string]int{"x=x-rate*grad(x)": 200, "x=x-rate*(2g-grad(x))": 400} {
		plan := scenetest.Plan(t, base+rule)
		run := plan.Runs[0]
		block := run.Begin(0, 1)
		if err := run.Advance(block, run.Steps()); err != nil {
			t.Fatal(err)
		}
		if firstReport(t, plan).Digest != plain.Digest || run.Cost(20) != cost || int(block.Evaluations) != cost {
			t.Errorf("%s strays from SGD, or costs %d and spends %v, want %d", rule, run.Cost(20), block.Evaluations, cost)
		}
	}
}

func TestAnUndefinedRuleDiverges(t *testing.T) {
	for _, rule := range []string{"x=sqrt(-1-x^2)", "x=exp(exp(exp(abs(x)%2B9)))", "s=1/k;x=x%2Bs"} {
		if got := firstReport(t, scenetest.Plan(t, "formula=x%2By&particles=9&steps=3&rule="+rule)); got.Diverged != 9 {
			t.Errorf("%s: %d of 9 diverged", rule, got.Diverged)
		}
	}
}

func TestConstantsAreSlidersOfTheirRun(t *testing.T) {
	plan := scenetest.Plan(t, "landscape=beale&constants=b1=0.5,rho=0.1&run1.method=sam&run2.method=adam&focus=2")
	slider := controlNamed(plan, "constants.b2")
	after := compile(t, plan.Scene.With(slider.Key, "0.9"))
	got := []string{slider.Value, after.Value("run1.constants"), after.Value("run2.constants")}
	if want := []string{"0.999", "rho=0.1", "b1=0.5,b2=0.9"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if other := compile(t, after.Scene.With("run2.method", "rmsprop")); strings.Contains(other.Value("constants"), "b1") {
		t.Errorf("RMSprop keeps %s", other.Value("constants"))
	}
}

func TestTwoLineRulesSolveTheirProblems(t *testing.T) {
	// The nearest point of the unit disc to (2, 1.5); and the lasso's answer, where f′ = −λ in x and |f′| < λ in y.
	for preset, want := range map[string][]float64{"projection": {0.8, 0.6}, "lasso": {1.25, 0}} {
		for _, end := range finalPoints(t, scenetest.Plan(t, "particles=5&preset="+preset))[1] {
			if math.Hypot(end[0]-want[0], end[1]-want[1]) > 1e-3 || want[1] == 0 && end[1] != 0 {
				t.Errorf("%s ends at %v, want %v", preset, end, want)
			}
		}
	}
}

func TestARateOutlivesOnlyARuleThatMeansTheSameByIt(t *testing.T) {
	adam := scenetest.Plan(t, "landscape=beale&method=adam&rate=0.123").Scene
	for rule, kept := range map[string]bool{"x = x - rate*sign(g)": true, "x = x - rate*g - wd*x": false} {
		if got := compile(t, adam.With("rule", rule)).Value("rate"); (got == "0.123") != kept {
			t.Errorf("%s has the rate %s", rule, got)
		}
	}
}
