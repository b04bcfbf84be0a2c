package scene_test

import (
	"errors"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"mlsgd/core/scene"
)

func parse(t testing.TB, query string) scene.Scene {
	t.Helper()
	s, err := scene.Parse(query)
	if err != nil {
		t.Fatalf("%s: %v", query, err)
	}
	return s
}

func compile(t testing.TB, s scene.Scene) *scene.Plan {
	t.Helper()
	plan, err := scene.Compile(s)
	if err != nil {
		t.Fatalf("%.300s: %v", s.Query(), err)
	}
	return plan
}

// expect checks values in force, given as "key=value key=value".
func expect(t *testing.T, s scene.Scene, want string) *scene.Plan {
	t.Helper()
	plan := compile(t, s)
	for pair := range strings.FieldsSeq(want) {
		if key, value, _ := strings.Cut(pair, "="); plan.Value(key) != value {
			t.Errorf("%s: %s is %q, want %q", s.Query(), key, plan.Value(key), value)
		}
	}
	return plan
}

func refusal(t *testing.T, query string) *scene.Error {
	t.Helper()
	s, err := scene.Parse(query)
	if err == nil {
		_, err = scene.Compile(s)
	}
	var bad *scene.Error
	if !errors.As(err, &bad) {
		t.Fatalf("%.100s: got %v, want a refusal", query, err)
	}
	return bad
}

func TestPrecedence(t *testing.T) {
	for query, want := range map[string]string{
		"": "runs=2 landscape=rastrigin-himmelblau run1.sigma=0 run1.steps=1000 run2.nu=5,50 " +
			"run2.steps=500 batch=1 particles=1000",

		"preset=figure-4&rate=0.01":                "runs=4 run1.rate=0.01 run4.rate=0.01",
		"preset=figure-4&sigma=0.3":                "run1.sigma=0.3 run4.sigma=0.3 run4.nu=",
		"preset=figure-4&rate=0.01&run2.rate=0.02": "run1.rate=0.01 run2.rate=0.02",
		"preset=figure-4&nu=8&run1.sigma=1":        "run1.sigma=1 run1.nu= run2.sigma=0.5",
		"preset=figure-4&runs=2":                   "runs=2 run2.nu=5",
		"preset=figure-4&formula=x^2+y^2":          "runs=4 landscape= run4.nu=5,50",

		"landscape=rastrigin-himmelblau":           "runs=1 batch=all",
		"landscape=rastrigin&run3.method=adam":     "runs=3 run3.method=adam",
		"landscape=rastrigin&method=adam":          "sigma=0 search=fixed tolerance=0",
		"landscape=rastrigin&search=exact":         "sigma=0 method=sgd tolerance=1e-7",
		"landscape=rosenbrock&sigma=0.1":           "method=sgd search=fixed tolerance=0",
		"landscape=exponentials&rate=0.01":         "method=sgd search=fixed",
		"landscape=quadratic&method=newton":        "sigma=0 search=fixed rate=1 tolerance=1e-10",
		"landscape=quadratic&norm=l1":              "method=steepest",
		"landscape=quadratic&metric=1,10":          "method=steepest norm=quadratic",
		"landscape=ackley&budget=2000":             "sigma=auto budget=2000",
		"formula=x^2+sin(5x)":                      "runs=1 sigma=auto",
		"formula=x^2+sin(5x)&rate=0.01":            "sigma=0 method=sgd",
		"formula=x^2+sin(5x)&method=adam":          "sigma=0",
		"landscape=sine-wave&model=a*cos(b*x)":     "sigma=auto batch=all",
		"landscape=ackley&method=ADAM&fair=on":     "method=adam fair=true",
		"lesson=figure-4&particles=10&run1.rate=1": "runs=4 particles=10 run1.rate=1 run2.rate=0.0005",
	} {
		expect(t, parse(t, query), want)
	}
}

func TestEveryMethodGetsASaneRateOnAFormula(t *testing.T) {
	for _, method := range []string{"sgd", "momentum", "nesterov", "adagrad", "rmsprop", "adam", "steepest", "newton"} {
		for _, formula := range []string{"5000((x-1)^2+2y^2)", "((x-1)^2+2y^2)/5000"} {
			plan := compile(t, parse(t, "particles=20&formula="+formula+"&method="+method))
			if share := shareWithin(finalPoints(t, plan)[0], [][]float64{{1, 0}}, 0.1); share < 1 {
				t.Errorf("%s on %s at rate %s: only %v arrive", method, formula, plan.Value("rate"), share)
			}
		}
	}
}

func TestWidths(t *testing.T) {
	for query, want := range map[string][]float64{
		"nu=2,8,50":        {1, 0.5, 0.2},
		"sigma=8..0.5:5,0": {8, 4, 2, 1, 0.5, 0},
		"nu=2..32:3":       {1, 0.5, 0.25},
		"sigma=[1, 0.5]":   {1, 0.5},
	} {
		var got []float64
		for _, layer := range compile(t, parse(t, "landscape=ackley&"+query)).Runs[0].Layers {
			got = append(got, layer.Sigma)
		}
		checkClose(t, query, got, want)
	}
	if notes := compile(t, parse(t, "landscape=ackley&sigma=0,5")).Notes; len(notes) != 1 {
		t.Errorf("a decimal comma in sigma gave the notes %q", notes)
	}
}

func TestRefusalsNameTheKeyAndWhatItTakes(t *testing.T) {
	for _, c := range []struct{ query, key, says string }{
		{"rat=1", "rat", "did you mean rate?"},
		{"run2.sigam=1", "run2.sigam", "did you mean run2.sigma?"},
		{"lr=1", "lr", "did you mean rate?"},
		{"rate=fast", "rate", "takes a number above 0"},
		{"rate=NaN", "rate", "takes a number above 0"},
		{"rate=0,01", "rate", "takes a number above 0"},
		{"run2.rate=0", "run2.rate", "takes a number above 0"},
		{"sigma=-1", "sigma", "widths of 0 or more"},
		{"sigma=1..0:3", "sigma", "geometric"},
		{"nu=0", "nu", "above 0"},
		{"sigma=1&nu=2", "nu", "only one"},
		{"landscape=ackley&formula=x", "formula", "only one"},
		{"method=adma", "method", "did you mean adam?"},
		{"preset=figure4", "preset", "did you mean figure-4?"},
		{"landscape=rosenbrok", "landscape", "did you mean rosenbrock?"},
		{"lesson=99", "lesson", "from 1 to"},
		{"particles=1,000", "particles", "without commas"},
		{"sigma=1,0&steps=1,2,3", "steps", "one for each layer"},
		{"box=2,-2", "box", "lo below hi"},
		{"box=0,1,0,1,0,1", "box", "box"},
		{"start=1", "start", "2 numbers"},
		{"dim=3", "dim", "2"},
		{"run7.rate=1", "run7.rate", "at most 6"},
		{"run2.seed=1", "run2.seed", "all runs share"},
		{"runs=1&run2.rate=1", "runs", "run 2"},
		{"focus=3", "focus", "1 to 2"},
		{"drop=1,2,3", "drop", "2 numbers"},
		{"particle=1000", "particle", "0 to 999"},
		{"slice=1,3", "slice", "2 coordinates"},
		{"retune=5:0.1,2:0.1", "retune", "rising"},
		{"model=a*x", "model", "needs data"},
		{"data=prices.csv", "data", "command line"},
		{"landscape=quadratic&method=adam&search=exact", "search", "search"},
		{"v=3", "v", "later"},
		{"title=100%", "title", "%25"},
		{`{"lessons": [{"titel": "a"}]}`, "lessons", "number 1"},
		{`{"lessons": [{"scene": {"rat": 1}}]}`, "lessons", "did you mean rate?"},
	} {
		bad := refusal(t, c.query)
		if bad.Key != c.key || !strings.Contains(bad.Message, c.key) || !strings.Contains(bad.Message, c.says) {
			t.Errorf("%s: got key %q, %q; want key %q, saying %q", c.query, bad.Key, bad.Message, c.key, c.says)
		}
	}
	if bad := refusal(t, "formula=σ²*)"); bad.Key != "formula" || bad.Position != 3 {
		t.Errorf("got %+v, want the formula's rune 3", bad)
	}
}

func allocatedBy(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestLimitsAreRefusedWithoutAllocating(t *testing.T) {
	for _, c := range []struct{ query, key string }{
		{"particles=1e12", "particles"},
		{"landscape=rastrigin&dim=100&particles=1e8", "particles"},
		{"landscape=rastrigin&dim=1e6", "dim"},
		{"samples=1e9", "samples"},
		{"steps=1e9", "steps"},
		{"sigma=9..1:1e9", "sigma"},
		{"sigma=" + strings.Repeat("9..1:99,", 5000) + "0", "sigma"},
		{"formula=" + strings.Repeat("(", 200_000), "formula"},
		{"drop=" + strings.Repeat("1,1;", 200) + "1,1", "drop"},
		{"fair=true&samples=1e5&steps=1e8", "fair"},
	} {
		if bytes := allocatedBy(func() {
			if bad := refusal(t, c.query); bad.Key != c.key || len(bad.Message) > 400 {
				t.Errorf("%.50s: refused as %q: %s", c.query, bad.Key, bad.Message)
			}
		}); bytes > 20<<20 {
			t.Errorf("%.50s: allocated %d bytes", c.query, bytes)
		}
	}
}

func TestRealUseIsWithinTheLimits(t *testing.T) {
	large := compile(t, parse(t, "landscape=rastrigin&dim=200&particles=2e6&samples=5000&sigma=5..0.1:50&steps=1e6"))
	if large.CheckLive() == nil {
		t.Error("400 million coordinates pass for a picture")
	}
	if err := compile(t, parse(t, "preset=figure-4&particles=1e6")).CheckLive(); err != nil {
		t.Error(err)
	}
}

func TestFairRunsSpendTheSameAndFinishTogether(t *testing.T) {
	for query, budget := range map[string]int{
		"preset=figure-4&fair=true":                              20000,
		"preset=figure-3&fair=true&budget=6000":                  6000,
		"landscape=ackley&fair=true&budget=999&run2.sigma=3,1,0": 999,
	} {
		plan := compile(t, parse(t, query+"&particles=4"))
		report, err := plan.Run(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for i, run := range plan.Runs {
			if spent := report.Runs[i].Evaluations; spent > float64(budget) || spent < 0.97*float64(budget) {
				t.Errorf("%s: run %d spent %v of %d", query, i+1, spent, budget)
			}
			half := run.Cost(plan.StepOf(i, plan.Length()/2))
			if math.Abs(float64(half)/float64(budget)-0.5) > 0.03 || plan.StepOf(i, plan.Length()) != run.Steps() {
				t.Errorf("%s: run %d has spent %d at half time", query, i+1, half)
			}
		}
	}
}

func TestLabelsSayWhatDiffers(t *testing.T) {
	for query, want := range map[string]string{
		"":                "SGD|ML-SGD (ν = 5, 50)",
		"preset=figure-4": "SGD|ML-SGD (ν = 5)|ML-SGD (ν = 50)|ML-SGD (ν = 5, 50)",

		"landscape=quadratic&sigma=0&run1.rate=0.1&run2.rate=0.01":        "GD (rate 0.1)|GD (rate 0.01)",
		"landscape=quadratic&run1.search=exact&run2.method=adam":          "GD (exact search)|Adam",
		"landscape=ackley&sigma=1&method=adam&run2.samples=100":           "ML-Adam (σ = 1; N = 10)|ML-Adam (σ = 1; N = 100)",
		"landscape=line&method=sgd&run2.batch=1&run3.batch=10":            "GD|SGD (batch 1)|SGD (batch 10)",
		"landscape=quadratic&sigma=0&runs=2":                              "GD, run 1|GD, run 2",
		"landscape=quadratic&sigma=0&run2.label=<b>mine</b>&run1.steps=5": "GD (5 steps)|<b>mine</b>",
	} {
		if got := strings.Join(compile(t, parse(t, query)).Labels, "|"); got != want {
			t.Errorf("%s: labels %s, want %s", query, got, want)
		}
	}
}

func TestRunKeyChangesExactlyWithThePaths(t *testing.T) {
	base := compile(t, scene.Scene{})
	for _, query := range []string{"view=chart", "theme=dark", "moment=5", "drop=1,1", "threads=1", "title=a",
		"run1.label=b", "window=0,1", "seed=1"} {
		if compile(t, parse(t, query)).RunKey != base.RunKey {
			t.Errorf("%s restarts the runs", query)
		}
	}
	for _, query := range []string{"seed=2", "run2.nu=5,50.0001", "box=-1,1", "fair=true", "start=0,1", "runs=3",
		"run1.retune=5:0.1", "particles=9"} {
		plan := compile(t, parse(t, query))
		if plan.RunKey == base.RunKey || (plan.LandscapeKey != base.LandscapeKey) != strings.HasPrefix(query, "box") {
			t.Errorf("%s: run key %s, landscape key %s", query, plan.RunKey, plan.LandscapeKey)
		}
	}
}

func TestAPresetKeepsItsTitleOnlyWhileItIsTrue(t *testing.T) {
	for query, kept := range map[string]bool{"seed=2&particles=9&view=chart": true, "run2.rate=0.1": false,
		"landscape=levy": false} {
		if title := compile(t, parse(t, "preset=figure-4&"+query)).Title; strings.Contains(title, "Figure 4") != kept {
			t.Errorf("%s: the title is %q", query, title)
		}
	}
}

func TestUnusedSettingsAreReported(t *testing.T) {
	got := compile(t, parse(t, "landscape=quadratic&method=sgd&alpha=0.2&rate=0.1")).Unused()
	if want := []string{"alpha has no effect without search=backtracking"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	for _, preset := range scene.Presets() {
		if unused := compile(t, preset.Scene).Unused(); unused != nil {
			t.Errorf("%s: %q", preset.Name, unused)
		}
	}
}

func TestReportOfASwarmThatDiverges(t *testing.T) {
	report, err := compile(t, parse(t, "formula=x^4&rate=1000&start=3&particles=10")).Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if r := report.Runs[0]; r.Diverged != 10 || r.Share != 0 || r.Best != nil {
		t.Errorf("got %+v", r)
	}
}

func BenchmarkCompile(b *testing.B) {
	s := parse(b, "preset=figure-3&view=chart")
	for b.Loop() {
		compile(b, s)
	}
}
