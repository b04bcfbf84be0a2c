package verdict_test

import (
	"strings"
	"testing"

	"mlsgd/core/scene/verdict"
)

var measures = verdict.Measures{Share: 0.5, F: new(2.5e-7), Steps: 40, Evaluations: 400}

func judge(t *testing.T, text string, m verdict.Measures) verdict.Verdict {
	t.Helper()
	goal, err := verdict.ParseGoal(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	v, err := goal.Judge(m)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestGoalsAreJudged(t *testing.T) {
	for text, want := range map[string]bool{
		"f < 1e-6 and steps <= 40": true, "f < 1e-6 and steps < 40": false, "f<10^-7": false,
		"share ≥ 0.5": true, "share > 0.5 or evaluations == 400": true, "steps != 40": false,
		"0.4 < share < 0.6": true, "abs(f - 1) < 0.1": false, "evaluations/steps <= 10 && log(f) < -15": true,
		"(f > 1 or share > 0.1) and steps >= 41": false,
	} {
		if v := judge(t, text, measures); v.Met != want {
			t.Errorf("%s: %+v", text, v)
		}
	}
	if v := judge(t, "steps <= 40 and f < 1", measures); v.Reason != "f = 2.5e-7, steps = 40" {
		t.Errorf("the reason is %q", v.Reason)
	}
	if v := judge(t, "f != 0", verdict.Measures{}); v.Met || v.Reason != "the run diverged" {
		t.Errorf("with no median: %+v", v)
	}
}

func TestWhatIsNoGoal(t *testing.T) {
	for _, text := range []string{
		"", "f", "1", "1 < 2", "f = 0", "loss < 1", "x < 1", "f < ", "share > 90%", "f < 1 and steps",
		"f < 1, steps < 4",
		"f < 1" + strings.Repeat(" ", verdict.MaxLength), "sum_{i=1}^{6000} sin(i*f) < 1",
	} {
		if _, err := verdict.ParseGoal(text); err == nil {
			t.Errorf("%q is taken", text)
		}
	}
}

func FuzzGoal(f *testing.F) {
	f.Add("f < 1e-6 and steps <= 40")
	f.Add("0.4 < share ≤ 1 || evaluations/steps != 3")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := verdict.ParseGoal(text); err == nil && judge(t, text, measures).Reason == "" {
			t.Error("the verdict has no reason")
		}
	})
}
