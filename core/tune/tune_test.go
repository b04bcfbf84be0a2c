package tune_test

import (
	"net/url"
	"testing"

	"mlsgd/core/scene"
	"mlsgd/core/scene/scenetest"
)

// run plays a query as a user's scene, so that the suggestions fill in the rest.
func run(t *testing.T, query string) (*scene.Plan, scene.RunReport) {
	t.Helper()
	if testing.Short() {
		t.Skip("runs whole swarms")
	}
	plan := scenetest.Plan(t, query+"&threads=1")
	report, err := plan.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return plan, report.Runs[0]
}

func typed(formula string) string { return "formula=" + url.QueryEscape(formula) }

func TestSuggestionsWorkOnEveryFunction(t *testing.T) {
	for _, name := range namesWithoutNetworks(t) {
		query := "particles=16&landscape=" + name
		usual := scenetest.Plan(t, query)
		widths := usual.Value("sigma")
		for _, method := range []string{
			"sgd", "momentum", "nesterov", "adagrad", "rmsprop", "adam", "steepest", "newton",
		} {
			keys := query + "&method=" + method
			smoothed := widths != "0" && widths != "auto" && method != "steepest" && method != "newton"
			if smoothed {
				keys += "&sigma=" + widths + "&estimator=" + usual.Value("estimator")
			}
			// Unsmoothed methods are meant to stick on a rugged landscape, and nearly all miss the needle.
			least := 0.7
			if name == "needle" || widths != "0" && !smoothed || name == "beale" && method == "newton" {
				least = 0
			}
			if _, got := run(t, keys); got.Share < least || got.Diverged > 0 {
				t.Errorf("%s: %v arrived and %d diverged", keys, got.Share, got.Diverged)
			}
		}
	}
}

func TestAdadeltaAndRAdamArriveFromFarStarts(t *testing.T) {
	for _, place := range []string{
		"landscape=himmelblau", "landscape=himmelblau&box=-50,50", "landscape=quadratic&box=-200,200",
		typed("x^2 + 10y^2") + "&box=-1000,1000",
	} {
		for _, method := range []string{"adadelta", "radam"} {
			if _, got := run(t, place+"&particles=16&method="+method); got.Share < 1 {
				t.Errorf("%s by %s: %v arrived", place, method, got.Share)
			}
		}
	}
}

func TestARateThatIsGivenGetsNoSchedule(t *testing.T) {
	if got := scenetest.Plan(t, "landscape=himmelblau&method=adadelta&rate=1").Value("schedule"); got != "constant" {
		t.Errorf("schedule=%s", got)
	}
}

func TestProbedRatesSuitAnyScale(t *testing.T) {
	for _, text := range []string{
		"1e8(x^2 + 3y^2)", "1e-8((x-1)^2 + y^2)", "(x^2 + y - 11)^2 + (x + y^2 - 7)^2", "|x| + |y - 1|", "x^4",
		"(x - 250)^2 + (y + 90)^2", "exp(x) + exp(-2x) + y^2", "(x + 2y - 7)^2 + (2x + y - 5)^2", "x^2 + 60y^2",
		"log(1 + x^2 + 10y^2)",
	} {
		for _, method := range []string{"sgd", "momentum", "adam"} {
			if _, got := run(t, typed(text)+"&particles=16&method="+method); got.Share < 0.8 {
				t.Errorf("%s by %s: %v arrived", text, method, got.Share)
			}
		}
	}
}

func TestTheDecayingRateIsStableByDefault(t *testing.T) {
	for _, name := range namesWithoutNetworks(t) {
		if _, got := run(t, "schedule=decay&particles=16&landscape="+name); got.Diverged > 0 {
			t.Errorf("%s: %d diverged", name, got.Diverged)
		}
	}
}

func TestLineSearchesSuitATinyFormula(t *testing.T) {
	if _, got := run(t, typed("1e-12(x^2 + 3y^2)")+"&search=exact&particles=16"); got.Share < 1 {
		t.Errorf("%v arrived", got.Share)
	}
}

func TestSuggestionsAreNotTimid(t *testing.T) {
	for _, query := range []string{
		typed("x^2 + 1000y^2") + "&method=sgd",
		typed("x^2 + 5y^2") + "&schedule=sqrt",
		typed("x^2 + 5y^2") + "&schedule=decay",
		typed("x^2 + y^2") + "&start=300,300&method=adam",
		typed("1e-6(x^2 + y^2)") + "&rule=" + url.QueryEscape("x = x - rate*sign(g)"),
		"landscape=exponentials&sigma=1,0", // only the smoothed layer needs a tiny rate
		"landscape=quadratic&start=500,500&method=momentum",
		"landscape=himmelblau&box=-20,20",
		"landscape=ackley&box=-32,32",
	} {
		if plan, got := run(t, query+"&particles=16"); got.Share < 0.9 {
			t.Errorf("%s: %v arrived at rate %s", query, got.Share, plan.Value("rate"))
		}
	}
}

func TestASuggestionIgnoresTheSeedAndTheSizeOfTheSwarm(t *testing.T) {
	const query = "landscape=rosenbrock&box=-5,10&sigma=1,0"
	want := scenetest.Plan(t, query).Value("rate")
	// Another spelling of the samples makes a new trial.
	for _, more := range []string{"&seed=7&samples=10.0", "&particles=1&samples=1e1"} {
		if got := scenetest.Plan(t, query+more).Value("rate"); got != want {
			t.Errorf("%s: rate %s, want %s", more, got, want)
		}
	}
}

func TestASuggestionIsNeverRefused(t *testing.T) {
	for _, text := range []string{"1e200 x^2", "1e-200 x^2", "exp(-700x) + y^2", "0x", "log(-1 - x^2)", "1/x"} {
		for _, keys := range []string{"method=sgd", "schedule=decay", "method=adagrad&box=0,1e-90", "search=exact"} {
			scenetest.Plan(t, typed(text)+"&"+keys) // fails the test on a refusal
		}
	}
}
