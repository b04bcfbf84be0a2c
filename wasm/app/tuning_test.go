package app

import (
	"strings"
	"testing"
	"time"

	"mlsgd/render"
	"mlsgd/render/view"
)

// tuned draws frames until the scene no longer waits for tuning.
func (u *user) tuned() State {
	for u.Tick(time.Now()); u.plan.NeedsTuning; u.Tick(time.Now()) {
		time.Sleep(time.Millisecond)
	}
	return u.State()
}

func TestCompareFairlyIsOneEditAndMatchesTheLibrary(t *testing.T) {
	u := start(t, "steps=20&particles=16")
	before := u.plan
	if c := u.State().Comparison; !c.CanTune || !strings.Contains(c.Text, "same rate, but not the same budget") {
		t.Fatalf("before: %+v", c)
	}
	u.send("compare", "", "")
	want, err := u.plan.Tuned(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	if s := u.tuned(); !s.Comparison.Tuned || s.Comparison.CanTune || !u.plan.Scene.Equal(want.Scene) {
		t.Fatalf("after: %+v, with %s", s.Comparison, u.plan.Scene.JSON())
	}
	u.send("undo", "", "")
	if !u.plan.Scene.Equal(before.Scene) || u.State().CanUndo {
		t.Errorf("undo leaves %s", u.plan.Scene.JSON())
	}
	u.send("redo", "", "")
	u.send("set", "run1.schedule", "sqrt")
	if c := u.State().Comparison; !c.CanTune || !strings.Contains(c.Text, "same budget, but not the same tuning") {
		t.Errorf("after an edit: %+v", c)
	}
}

func TestALinkIsTunedAndKeepsAViewChosenMeanwhile(t *testing.T) {
	u := start(t, "budget=50&particles=16&tune=true")
	u.Tick(time.Now())
	u.send("set", "view", "chart")
	if s := u.tuned(); !s.Comparison.Tuned || s.View != "chart" || strings.Contains(s.Query, "tune=") {
		t.Errorf("%+v, at %s", s.Comparison, s.Query)
	}
}

func TestCancelledTuningLeavesTheSceneAsItWas(t *testing.T) {
	u := start(t, "steps=1000000&particles=16")
	before := u.plan.Scene
	u.send("compare", "", "")
	u.Tick(time.Now())
	if p := u.State().Progress; p == nil || p.Label != "Tuning" {
		t.Fatalf("the progress is %+v", p)
	}
	u.send("cancel", "", "")
	if s := u.tuned(); s.Problem != nil || !u.plan.Scene.Equal(before) {
		t.Errorf("%v, with %s", s.Problem, u.plan.Scene.JSON())
	}
}

func TestAClickOnASweepPlaysThatScene(t *testing.T) {
	u := start(t, "preset=stability&steps=20&xvalues=0.1,0.2&yvalues=0,0.5")
	box := u.panel(view.Scenes).Rect
	at := render.Point{X: box.X + 0.2*box.W, Y: box.Y + 0.2*box.H}
	u.Point(Pointer{Phase: Press, At: at})
	u.Point(Pointer{Phase: Release, At: at})
	if s := u.State(); s.View != "map" || !s.Playing ||
		u.plan.Value("rate") != "0.1" || u.plan.Value("momentum") != "0.5" {
		t.Fatalf("the click leads to %s", s.Query)
	}
	u.send("undo", "", "")
	u.send("set", "ykey", "steps")
	if got := u.plan.Value("yvalues"); u.State().View != "sweep" || got != "1..60:9" {
		t.Errorf("another key has the values %q, at %s", got, u.State().Query)
	}
}
