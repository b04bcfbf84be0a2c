package browser_test

import (
	"fmt"
	"reflect"
	"testing"

	"mlsgd/core/scene"
)

const paperKeys = `"landscape": "rastrigin-himmelblau", "nu": [5, 50], "steps": 60, "samples": 10,
	"batch": 1, "rate": 0.0005, "particles": 2501`

func (b tab) expectNativeResult(keys string, threads ...int) {
	b.t.Helper()
	want := nativeReport(b.t, "{"+keys+"}")
	for _, n := range threads {
		if got := value[report](b, fmt.Sprintf("mlsgd.run({%s, threads: %d})", keys, n)); !reflect.DeepEqual(got, want) {
			b.t.Errorf("%s on %d threads:\nbrowser %+v\nnative  %+v", keys, n, got, want)
		}
	}
}

func TestRunGivesTheNativeDigest(t *testing.T) {
	b := sharedTab(t, "")
	b.expectNativeResult(paperKeys, 1, 2, 5)
	const few = `, "particles": 301, "steps": 40`
	for _, keys := range []string{
		`"preset": "figure-3"` + few,
		`"landscape": "rastrigin", "dim": 7, "method": "adam", "kernel": "ball", "sigma": [1, 0.2], "rate": 0.02` + few,
		`"landscape": "ackley", "method": "nesterov", "kernel": "laplace", "sigma": 0.5, "rate": 0.01` + few,
		`"landscape": "levy", "method": "rmsprop", "kernel": "box", "sigma": 0.5, "estimator": "values", "rotate": 3` + few,
		`"landscape": "rosenbrock", "method": "newton", "search": "backtracking"` + few,
		`"landscape": "exponentials", "method": "steepest", "norm": "l1", "search": "exact"` + few,
		`"landscape": "rosenbrock", "sigma": 0, "rate": 1` + few,
		`"landscape": "line", "batch": 4` + few,
		`"landscape": "ackley", "dim": 5, "method": "prodigy", "sigma": [1, 0], "schedule": "cosine"` + few,
		`"landscape": "rastrigin", "dim": 3, "sigma": [1, 0.2], "rate": [0.02, 0.004], "samples": [4, 2],
			"rule": "v = mu*v + grad(x + v)/norm(g)^0.7; x = x - rate*tanh(v) + sigma*noise*exp(-k/9)",
			"constants": "mu=0.7", "schedule": "0.97^k"` + few,
		`"landscape": "himmelblau", "rule": "x = x - rate*g*sqrt(x + 3)"` + few,
		`"formula": "log(1 + x^2) + abs(y)^1.5 + tanh(x y)", "sigma": "auto", "budget": 400, "particles": 301`,
	} {
		b.expectNativeResult(keys, 1, 2)
	}
}

func TestScriptsAreRefusedByKeyAndChangeNothing(t *testing.T) {
	b := sharedTab(t, "preset=figure-4")
	before := value[string](b, "mlsgd.state.query")
	for keys, key := range map[string]string{
		`{seed: 2, rate: "fast"}`: "rate", `{sigma: -1}`: "sigma", `{rate: NaN}`: "rate", `{rat: 1}`: "rat",
	} {
		for _, call := range []string{"run", "set"} {
			b.expect(`await mlsgd.%s(%s).then(() => false, (error) => error.message.includes(%q))`, call, keys, key)
		}
	}
	b.expect("mlsgd.state.query === %q", before)
}

func TestScriptsDriveThePlayback(t *testing.T) {
	b := sharedTab(t, "")
	b.eval(`(await mlsgd.set({nu: [5, 50], steps: 30, particles: 100}), mlsgd.seek(45))`)
	b.await(`mlsgd.state.moment === 45 && $("#moment").value === "45" && $("#bands").children.length === 2`)
	b.eval("mlsgd.play()")
	b.await(`mlsgd.state.finished && $("#announcement").textContent.includes("arrived")`)
}

func TestEveryPresetLessonAndViewOpens(t *testing.T) {
	b := sharedTab(t, "")
	var queries []string
	for _, preset := range scene.Presets() {
		queries = append(queries, "preset="+preset.Name)
	}
	for i := range value[int](b, "mlsgd.state.lessons.length") {
		queries = append(queries, fmt.Sprintf("lesson=%d", i+1))
	}
	for _, view := range value[[]string](b, `[...$("#views").children].map((button) => button.value)`) {
		queries = append(queries, "particles=50&steps=20&view="+view)
	}
	for _, query := range queries {
		t.Run(query, func(t *testing.T) {
			b := sharedTab(t, query+"&moment=3")
			b.await("mlsgd.state.moment === Math.min(3, mlsgd.state.length)")
			b.expectPicture("#stage")
			b.expect("mlsgd.state.problem === null")
		})
	}
}

func TestARunOutlivesItsWorkers(t *testing.T) {
	// Each of the first workers ends in the middle of a job: one with an error, one without a word.
	const sabotage = `
		window.deaths = 0;
		window.Worker = class extends Worker {
			postMessage(...message) {
				super.postMessage(...message);
				if (!window.armed || deaths >= 2 || this.dead || message[0] instanceof WebAssembly.Module) return;
				this.dead = true;
				this.terminate();
				if (deaths++ === 0) setTimeout(() => this.dispatchEvent(new Event("error")));
			}
		};`
	b := newTab(t, 500, 400)
	check(t, b.Before(sabotage))
	b.open(site(t).URL + "?autoplay=0&seed=7")
	b.eval("mlsgd.run({%s})", paperKeys)
	b.await("mlsgd.stats().workers > 0")
	b.eval("window.armed = true")
	for range 2 {
		b.expectNativeResult(paperKeys, 2)
	}
	b.expect("deaths === 2 && mlsgd.scene().seed === 7")
	b.eval("mlsgd.seek(20)")
	b.await("mlsgd.state.moment === 20")
}
