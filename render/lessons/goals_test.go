package lessons

import (
	"testing"

	"mlsgd/core/mark"
	"mlsgd/core/scene"
)

func setting(changes ...string) func(*reader) *scene.Plan {
	return func(r *reader) *scene.Plan { return r.after(changes...) }
}

// solutions meet each goal with the lesson's controls.
var solutions = map[string]func(*reader) *scene.Plan{
	"figure-3": func(r *reader) *scene.Plan {
		run := r.lesson.Run()
		return r.compile(r.compile(r.plan.AddLayer(run)).SetLayer(run, 3, "0"))
	},
	"fair-budget":     setting("rate=0.0025"),
	"needle":          setting("params.w=1"),
	"batches":         setting("rate=0.04"),
	"frequency":       setting("budget=20000"),
	"long-steps":      setting("rate=0.04"),
	"noise":           setting("rate=0.004"),
	"stable-rate":     setting("rate=0.18"),
	"momentum":        setting("momentum=0.7"),
	"noise-floor":     setting("schedule=cosine"),
	"own-rule":        setting("rule=x = x - rate*g*0.9^k", "rate=1"),
	"saddles":         setting("method=newton"),
	"logistic":        setting("rate=3"),
	"xor":             setting("hidden=6"),
	"smoothed-spiral": setting("budget=2000"),
}

// The marker is the judge, as it also refuses an answer that changes more than the controls.
func TestEveryGoalIsUnmetAndCanBeMet(t *testing.T) {
	marker, err := mark.New(scene.Scene{})
	if err != nil {
		t.Fatal(err)
	}
	eachLesson(t, func(r *reader) {
		solve := solutions[r.lesson.Name]
		if (solve == nil) != (r.lesson.Goal == "") {
			r.Fatal("a goal needs a solution, and a solution a goal")
		}
		if solve == nil || testing.Short() && learningChecks[r.lesson.Name] != nil {
			return
		}
		links := []string{"?" + r.plan.Scene.Query(), "?" + solve(r).Scene.Query()}
		marks, err := marker.All(r.Context(), links, nil)
		if err != nil {
			r.Fatal(err)
		}
		if opened := marks[0]; opened.Met || opened.Measures == nil {
			r.Errorf("as it opens: %s", opened.Reason)
		}
		if solved := marks[1]; !solved.Met {
			r.Errorf("the solution fails: %s", solved.Reason)
		}
	})
}
