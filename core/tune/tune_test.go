package tune_test

import (
	"net/url"
	"testing"

	"mlsgd/core/landscape"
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
	for _, name := range landscape.Names() {
		query := "particles=16&landscape=" + name
		usual := scenetest.Plan(t, query)
		widths := usual.Value("sigma")
		for _, method := range []string{"sgd", "momentum", "nesterov", "adagrad", "rmsprop", "adam", "steepest", "newton"} {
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
	for _, name := range landscape.Names() {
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
