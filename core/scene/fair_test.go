package scene_test

import (
	"math"
	"testing"

	"mlsgd/core/scene"
	"mlsgd/core/scene/scenetest"
)

func reportOf(t *testing.T, query string) []scene.RunReport {
	t.Helper()
	report, err := scenetest.Plan(t, "particles=16&"+query).Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return report.Runs
}

func TestEqualBudgetsCountWhatIsSpent(t *testing.T) {
	for query, budget := range map[string]float64{
		"landscape=rosenbrock&budget=500&run1.method=sgd&run2.search=exact&run3.search=backtracking&" +
			"run4.method=cmaes&run5.method=langevin&run6.sigma=auto": 500,
		"landscape=line&budget=6000&method=sgd&run1.batch=1&run2.batch=8&run3.batch=all": 6000,
	} {
		for _, run := range reportOf(t, "fair=true&"+query) {
			if run.Evaluations > budget || run.Evaluations < 0.9*budget {
				t.Errorf("%s spends %g of %g", run.Label, run.Evaluations, budget)
			}
		}
	}
}

func TestAllRowsCostAsManyAsTheyAre(t *testing.T) {
	plan := scenetest.Plan(t, "landscape=line&fair=true&budget=6000&method=sgd&run1.batch=1&run2.batch=all")
	rows := plan.Landscape().Data.Count
	if one, all := plan.Runs[0].Steps(), plan.Runs[1].Steps(); one != 6000 || all != 6000/rows {
		t.Errorf("%d steps of one row, and %d of %d", one, all, rows)
	}
}

func TestMethodsNeedNoOtherKey(t *testing.T) {
	for _, method := range []string{"cg", "bfgs", "lbfgs", "restarts", "annealing", "cmaes"} {
		if run := reportOf(t, "landscape=rosenbrock&method="+method)[0]; run.Share < 0.9 || run.Best.F > 1e-10 {
			t.Errorf("%s: %+v", method, run)
		}
	}
}

func TestLangevinsTemperatureFollowsTheUnitsOfF(t *testing.T) {
	const ripples = "(x^2 + y^2 - 3cos(4x) - 3cos(4y))&method=langevin"
	plain, scaled := reportOf(t, "formula="+ripples)[0], reportOf(t, "formula=1000"+ripples)[0]
	cold := reportOf(t, "formula="+ripples+"&constants=T=0")[0]
	if plain.Share < cold.Share+0.25 || math.Abs(plain.Share-scaled.Share) > 0.25 || plain.Evaluations != 10_000 {
		t.Errorf("%+v, and scaled %+v", plain, scaled)
	}
}

func TestAnAutomaticRunSaysWhatDidTheWork(t *testing.T) {
	for landscape, want := range map[string]float64{"needle": 0, "rastrigin&dim=10": 1} {
		runs := reportOf(t, "run1.sigma=0&run2.sigma=auto&landscape="+landscape)
		if before := runs[1].BeforeRestarts; runs[0].BeforeRestarts != nil || runs[1].Share != 1 ||
			math.Abs(*before-want) > 0.25 {
			t.Errorf("%s: %v arrived, %v of them before the restarts", landscape, runs[1].Share, *before)
		}
	}
}

func TestAPictureRefusesMoreStateThanFits(t *testing.T) {
	const large = "landscape=rastrigin&dim=100&particles=100000&method="
	if scenetest.Plan(t, large+"adam").CheckLive() != nil || scenetest.Plan(t, large+"bfgs").CheckLive() == nil {
		t.Error("only the matrices of bfgs are too much")
	}
}

func TestNewtonFitsALogisticRegressionInAFewSteps(t *testing.T) {
	if run := reportOf(t, "landscape=moons&hidden=0&method=newton&steps=15")[0]; *run.Median > 0.24506 {
		t.Errorf("the median loss is %g, and the least 0.245059", *run.Median)
	}
}

func TestMomentOfUndoesStepOf(t *testing.T) {
	const runs = "landscape=ackley&steps=7&rate=0.1&run1.sigma=0&run2.sigma=1,0.5,0&run2.samples=3&fair="
	for _, fair := range []string{"true", "false"} {
		plan := compile(t, parse(t, runs+fair))
		for run, r := range plan.Runs {
			for step := -1; step <= r.Steps()+1; step++ {
				want := 0
				for want < plan.Length() && plan.StepOf(run, want) < step {
					want++
				}
				if got := plan.MomentOf(run, step); got != want {
					t.Errorf("fair=%s: run %d reaches step %d at moment %d, not %d", fair, run+1, step, want, got)
				}
			}
		}
	}
}
