package sweep_test

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"mlsgd/core/jobs"
	"mlsgd/core/jobs/jobstest"
	"mlsgd/core/scene"
	"mlsgd/core/scene/scenetest"
	"mlsgd/core/sweep"
)

const valley = "landscape=quadratic&params=gamma=10&start=10,1&particles=5&"

func viewRows(t *testing.T, query string) (*sweep.Grid, []sweep.Row) {
	t.Helper()
	plan := scenetest.Plan(t, "view=sweep&"+query)
	g := sweep.OfView(plan)
	rows, progress, err := g.Follow(jobstest.Now(plan), plan)
	if err != nil || progress != 1 {
		t.Fatal(progress, err)
	}
	return g, rows
}

func TestTheLimitOfStabilityIsTheTextbooks(t *testing.T) {
	const mu, curvature = 0.5, 10
	for query, want := range map[string]float64{
		"method=sgd":                      2.0 / curvature,
		"method=momentum":                 2 * (1 + mu) / curvature,
		"method=nesterov":                 2 * (1 + mu) / (1 + 2*mu) / curvature,
		"rule=x=x-4*rate*g":               0.5 / curvature,
		"method=adam":                     0,
		"method=sgd&schedule=cosine":      0,
		"method=sgd&shift=0&search=exact": 0,
	} {
		_, rows := viewRows(t, valley+"steps=5&momentum=0.5&xkey=rate&xvalues=0.1&"+query)
		if got := rows[0].StableBelow; math.Abs(got-want) > 1e-6 {
			t.Errorf("%s is stable below %v, want %v", query, got, want)
		}
	}
	_, rows := viewRows(t, valley+"steps=3000&method=momentum&momentum=0.5&xvalues=0.295,0.305")
	if rows[0].Share != 1 || rows[1].Diverged != rows[1].Particles {
		t.Errorf("on either side of 0.3: %+v", rows)
	}
}

func TestStepsToAToleranceAreCountedAndExactRunsHaveNoInterval(t *testing.T) {
	// f is (1 − 2·rate)^(2k) after k steps.
	g, rows := viewRows(t, "formula=x^2&sigma=0&start=1&steps=20&measure=steps&xvalues=0.01,0.1,0.25")
	for i, want := range []float64{math.Inf(1), 16, 5} {
		if row := rows[i]; g.Of(row).Median != want || row.Interval != [2]float64{row.Share, row.Share} {
			t.Errorf("%s takes %v steps, want %v; its interval is %v", g.Name(row.At), row.Steps, want, row.Interval)
		}
	}
	_, rows = viewRows(t, "formula=x^2&start=1&steps=20&rule=x=x-rate*(g-noise)&xvalues=0.1")
	if rows[0].Interval[0] == rows[0].Interval[1] {
		t.Errorf("a noisy run has no interval")
	}
}

func TestWorkersGiveTheViewTheCommandLinesTable(t *testing.T) {
	const query = "particles=16&steps=40&measure=steps&within=1&"
	plan := scenetest.Plan(t, query+"view=sweep&xvalues=0.001..0.1:3&ykey=seed&yvalues=1,2")
	pool, _ := jobstest.Remotes(t, 1000)
	g := sweep.OfView(plan)
	var rows []sweep.Row
	err := jobs.NewScheduler(pool, func() {}).Resolve(t.Context(), plan, func(source jobs.Source) {
		rows, _, _ = g.Follow(source, plan)
	})
	if got, want := g.Table(rows), tableOf(t, query, "rate=0.001..0.1:3", "seed=1,2"); !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, %v\nwant %q", got, err, want)
	}
}

func TestAPointThatCannotRunLeavesTheOthers(t *testing.T) {
	_, rows := viewRows(t, "landscape=rastrigin&sigma=1&estimator=exact&steps=1&particles=1&xkey=dim&xvalues=1,5")
	if len(rows) != 2 || rows[0].Refused != "" || !strings.Contains(rows[1].Refused, "dim=5") {
		t.Errorf("%+v", rows)
	}
}

func TestEveryPresetHasASweepForEveryKeyInItsMenu(t *testing.T) {
	for _, preset := range scene.Presets() {
		plan := scenetest.Plan(t, "view=sweep&preset="+preset.Name)
		for _, c := range plan.Controls() {
			for i := 0; c.Name == "xkey" && i < len(c.Choices); i++ {
				swept, err := scene.Compile(plan.With("xkey", c.Choices[i].Value))
				if err != nil || len(swept.View.Sweep.Axes[0].Values) < 2 {
					t.Errorf("%s over %s: %v", preset.Name, c.Choices[i].Value, err)
				}
			}
		}
	}
}

func TestAnOversizedViewIsRefusedAtOnce(t *testing.T) {
	s, _ := scene.FromQuery("view=sweep&xvalues=0.001..1:51")
	if _, err := scene.Compile(s); err == nil || !strings.Contains(err.Error(), "at most 50") {
		t.Error(err)
	}
}
