package scene_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mlsgd/core/landscape"
	"mlsgd/core/scene"
)

// edit applies changes given as "key=value key=value", one after another.
func edit(s scene.Scene, changes string) scene.Scene {
	for pair := range strings.FieldsSeq(changes) {
		key, value, _ := strings.Cut(pair, "=")
		s = s.With(key, value)
	}
	return s
}

func TestEdits(t *testing.T) {
	for _, c := range []struct{ name, from, changes, want string }{
		{"a shared key overrides the runs", "run1.rate=1&run2.rate=2", "rate=3", "run1.rate=3 run2.rate=3"},
		{"a run outlives its last own key", "landscape=ackley&run2.rate=1", "rate=3", "runs=2 run2.rate=3"},
		{"and so do a preset's", "preset=figure-4&run2.rate=1", "rate=3", "runs=4"},
		{"a run's key leaves the others", "", "run2.rate=3", "run1.rate=0.0005 run2.rate=3"},
		{"taking a key back returns to the preset", "", "rate=3 rate=", "rate=0.0005"},
		{"sigma replaces nu", "landscape=ackley&nu=5", "sigma=1", "sigma=1 nu="},
		{"nu replaces sigma", "landscape=ackley&sigma=1", "nu=8", "sigma=0.5"},
		{"other layers drop a list of steps", "landscape=ackley&sigma=1,0&steps=5,6", "sigma=2,1,0", "sigma=2,1,0"},
		{"a method drops a line search it cannot use", "landscape=quadratic&search=exact", "method=adam",
			"method=adam search=fixed"},
		{"a method drops a norm", "landscape=quadratic&method=steepest&norm=quadratic&metric=1,2", "method=sgd",
			"method=sgd metric="},
		{"a line search drops a batch", "", "run1.search=exact", "run1.batch=all run2.batch=1"},
		{"a method ends auto", "formula=x^2&sigma=auto", "method=adam", "sigma=0 method=adam"},
		{"kindred methods share a rate", "", "run2.method=momentum", "run2.rate=0.0005"},
		{"dim drops what has the old length", "landscape=rastrigin&start=1,1&drop=2,2&rate=0.001", "dim=3",
			"dim=3 start= drop= rate=0.001"},
		{"a landscape drops the old one's numbers",
			"landscape=quadratic&params=gamma=3&box=5,6&start=1,1&seed=4&method=adam", "landscape=x-sin-x",
			"box=-50,50 start= seed=4 method=adam"},
		{"a formula is compared with plain descent", "", "formula=x^2+sin(9x)",
			"runs=2 run1.sigma=0 run2.sigma=auto batch=all"},
		{"a model is a new landscape", "data=y,t%0A1,2%0A2,3%0A5,4&target=y&run1.sigma=0&run2.sigma=9&rate=1",
			"model=a*exp(b*t)", "target=y run1.sigma=0 run2.sigma=auto"},
		{"typing keeps what was tuned", "formula=a*x^2+b&params=a=2,b=3&rate=0.2&box=0,9", "formula=a*x^4",
			"rate=0.2 box=0,9 params=a=2"},
		{"an amended built-in keeps its box, letters and tuning",
			"landscape=quadratic&params=gamma=3&run1.rate=0.01&run1.label=A&run2.sigma=1,0",
			"formula=(x^2+gamma*y^2)/2+x", "params=gamma=3 run1.rate=0.01 run1.label=A run1.sigma=0 run2.sigma=1,0"},
		{"widths keep a suggested estimator", "landscape=griewank", "sigma=19,8,0", "estimator=values steps=4000"},
		{"a landscape brings its estimator", "", "landscape=griewank", "run2.estimator=values"},
		{"and takes it away", "", "landscape=griewank landscape=ackley", "run2.estimator=auto"},
		{"a letter", "formula=a*x^2+b", "params.b=3 params.a=2 params.b=4", "params=a=2,b=4"},
		{"a preset starts afresh", "rate=3&theme=dark", "preset=figure-3", "rate=0.001 theme=dark"},
		{"the auto switch", "", "run2.auto=true", "run1.sigma=0 run2.sigma=auto"},
		{"fewer particles unpick one", "particle=900", "particles=10", "particles=10 particle=0"},
		{"closing a lesson keeps its scene", "lesson=figure-3", "lesson=", "runs=6 lesson="},
	} {
		t.Run(c.name, func(t *testing.T) { expect(t, edit(parse(t, c.from), c.changes), c.want) })
	}
}

func TestAnEditChangesNothingElse(t *testing.T) {
	before := compile(t, parse(t, "landscape=rastrigin"))
	expect(t, edit(before.Scene, "method=adam"), "sigma="+before.Value("sigma")+" steps="+before.Value("steps"))

	adam := expect(t, edit(scene.Scene{}, "run2.method=adam"), "run1.rate=0.0005 run2.nu=5,50")
	if adam.Value("run2.rate") == "0.0005" {
		t.Error("Adam kept SGD's rate")
	}
	if s := (scene.Scene{}); !edit(s, "rate=1").With("rate", "").Equal(s) || s.Get("rate") != "" {
		t.Error("an edit changed the scene that it began with")
	}
}

func TestEditsOfAFit(t *testing.T) {
	fit := parse(t, "data=y,t,junk%0A1,2,7%0A2,3,1%0A5,4,3&target=y&model=a*exp(b*t)&sigma=0&rate=0.01")
	expect(t, fit.WithData("corrected.csv", "y,t\n1,2\n2,3\n6,4\n"), "target=y model=a*exp(b*t) rate=0.01")
	expect(t, fit.WithData("other.csv", "p,q\n1,2\n2,3\n6,4\n"), "target=q model=")

	other := parse(t, "data=y,t%0A100,2%0A200,3%0A500,4&run1.sigma=0&run2.sigma=77,0&steps=123").With("target", "y")
	if p := expect(t, other, "target=y runs=2"); p.Value("run2.sigma") == "77,0" || p.Value("run2.steps") == "123" {
		t.Errorf("another target kept the old one's tuning: %s", other.Query())
	}
}

func TestABadEditIsRefusedNotDropped(t *testing.T) {
	for _, change := range []string{"rate=x", "search=exact", "start=1,2,3", "nonsense=1", "formula=x+",
		"landscape=nowhere", "run9.rate=1"} {
		if _, err := scene.Compile(edit(parse(t, "landscape=quadratic&method=adam"), change)); err == nil {
			t.Errorf("%s compiles", change)
		}
	}
}

func TestEveryLandscapeKeepsTheComparison(t *testing.T) {
	for _, name := range landscape.Names() {
		plan := compile(t, edit(scene.Scene{}, "landscape="+name))
		if len(plan.Runs) != 2 || strings.HasPrefix(plan.Labels[0], "ML-") ||
			!(plan.Runs[1].Layers[0].Sigma > 0) {
			t.Errorf("%s: runs %q", name, plan.Labels)
		}
		for _, preset := range scene.Presets() {
			before := compile(t, parse(t, "preset="+preset.Name))
			if after := compile(t, before.Scene.With("landscape", name)); len(after.Runs) != len(before.Runs) {
				t.Errorf("%s on %s: %d runs became %d", preset.Name, name, len(before.Runs), len(after.Runs))
			}
		}
	}
	rates := compile(t, edit(parse(t, "landscape=quadratic&sigma=0&run1.rate=0.01&run2.rate=0.1"),
		"landscape=rosenbrock"))
	if ratio := rates.Runs[1].Rate / rates.Runs[0].Rate; ratio < 9.9 || ratio > 10.1 {
		t.Errorf("rates ten times apart became %v times apart", ratio)
	}
}

func TestRuns(t *testing.T) {
	figure := parse(t, "preset=figure-4")
	if plan := expect(t, figure.CopyRun(1), "runs=5 run5.nu=5 run4.nu=5,50"); plan.View.Run != 4 {
		t.Errorf("the focus is on run %d", plan.View.Run+1)
	}
	expect(t, figure.AddRun(), "runs=5 run5.rate=0.0005")
	expect(t, figure.With("focus", "4").RemoveRun(1), "runs=3 run1.sigma=0 run2.nu=50 run3.nu=5,50 batch=1")
	one := expect(t, scene.Scene{}.RemoveRun(0), "runs=1 nu=5,50 steps=500").Scene
	expect(t, one.RemoveRun(0), "runs=1 nu=5,50")
	if _, err := scene.Compile(parse(t, "preset=figure-3").CopyRun(0)); err == nil {
		t.Error("a seventh run compiles")
	}
}

func TestARunAddedBesideAnAutomaticOneIsPlain(t *testing.T) {
	for query, want := range map[string]string{
		"formula=x^2-cos(9x)":                              "runs=2 run1.sigma=auto run2.sigma=0",
		"landscape=ackley&sigma=auto":                      "runs=2 run1.sigma=auto run2.sigma=0",
		"formula=x^2-cos(9x)&run1.sigma=0&run2.sigma=auto": "runs=3 run2.sigma=auto run3.sigma=0",
		"landscape=ackley&sigma=1,0":                       "runs=2 run2.sigma=1,0",
	} {
		expect(t, compile(t, parse(t, query)).AddRun(), want)
	}
}

func TestLayers(t *testing.T) {
	plan := compile(t, scene.Scene{})
	expect(t, plan.RemoveLayer(1, 0), "run2.nu=50 run2.steps=500 run1.sigma=0")
	expect(t, plan.AddLayer(1), "run2.sigma=0.632,0.2,0.0667 run2.steps=500")
	expect(t, plan.SetLayer(1, 1, "0"), "run2.sigma=0.632,0")
	expect(t, plan.RemoveLayer(0, 0), "run1.sigma=0")
	if layers := compile(t, plan.AddLayer(0)).Runs[0].Layers; len(layers) != 2 || layers[0].Sigma == 0 ||
		layers[1].Sigma != 0 {
		t.Errorf("a layer added to plain descent gave %v", layers)
	}
	uneven := compile(t, parse(t, "landscape=ackley&sigma=3,1,0&steps=10,20,30"))
	expect(t, uneven.RemoveLayer(0, 1), "sigma=3,0 steps=10,30")
	ownRates := compile(t, parse(t, "landscape=ackley&sigma=3,0&rate=0.2,0.1&samples=4,1"))
	expect(t, ownRates.AddLayer(0), "sigma=3,1,0 rate=0.2,0.1,0.1 samples=4,1,1")
	for _, bad := range []string{"-1", "wide", "", "1,2"} {
		if _, err := scene.Compile(uneven.SetLayer(0, 0, bad)); err == nil {
			t.Errorf("a width of %q compiles", bad)
		}
	}
}

func controlNames(plan *scene.Plan, advanced bool) []string {
	var names []string
	for _, c := range plan.Controls() {
		if c.Advanced == advanced {
			names = append(names, c.Name)
		}
	}
	return names
}

func TestControlsAreThoseThatApply(t *testing.T) {
	for _, c := range []struct{ query, has, lacks string }{
		{"", "landscape sigma rate samples kernel particles seed view", "alpha norm budget model chart"},
		{"landscape=quadratic&search=backtracking", "alpha beta params.gamma", "rate samples"},
		{"formula=a*x^2", "params.a auto budget", "rate method steps"},
		{"landscape=line", "target model batch", "formula"},
		{"view=chart", "chart axis log", "overlay"},
	} {
		plan := compile(t, parse(t, c.query))
		for name := range strings.FieldsSeq(c.has) {
			if !slices.Contains(controlNames(plan, false), name) {
				t.Errorf("%s: no basic control for %s", c.query, name)
			}
		}
		for name := range strings.FieldsSeq(c.lacks) {
			if slices.Contains(slices.Concat(controlNames(plan, false), controlNames(plan, true)), name) {
				t.Errorf("%s: a control for %s", c.query, name)
			}
		}
	}
}

// A user who picks at random among the choices on offer must never be left
// with a scene that breaks, or that a link does not bring back.
func TestRandomUseOfTheControls(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	plan := compile(t, scene.Scene{})
	for range 600 {
		controls := plan.Controls()
		control, run := controls[random.IntN(len(controls))], random.IntN(len(plan.Runs))
		value := control.Value
		if len(control.Choices) > 0 {
			value = control.Choices[random.IntN(len(control.Choices))].Value
		} else if control.Kind == "switch" {
			value = []string{"true", "false"}[random.IntN(2)]
		}
		s := plan.Scene.With(control.Key, value)
		next, err := scene.Compile(s)
		switch {
		case err != nil && (value == control.Value || control.Name == "landscape"):
			t.Fatalf("%s, then %s=%s: %v", plan.Scene.Query(), control.Key, value, err)
		case err != nil:
			continue
		case control.Kind == "choice" && value != "" && next.Value(control.Key) != value:
			t.Fatalf("%s, then %s=%s: it is %s", plan.Scene.Query(), control.Key, value, next.Value(control.Key))
		}
		if plan = next; random.IntN(4) == 0 {
			other := []scene.Scene{s.CopyRun(run), s.RemoveRun(run), s.RemoveRun(run), plan.AddLayer(run),
				plan.RemoveLayer(run, 0)}[random.IntN(5)]
			if next, err := scene.Compile(other); err == nil {
				plan = next
			}
		}
		if compile(t, parse(t, plan.Scene.Query())).RunKey != plan.RunKey {
			t.Fatalf("%s is another run after a reload", plan.Scene.Query())
		}
	}
}
