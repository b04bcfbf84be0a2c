package app

import (
	"slices"
	"strings"
	"testing"
	"time"

	"mlsgd/core/scene"
	"mlsgd/render/view"
)

// typeKeys sends a text as it grows, one key at a time, from what is already in the box.
func (u *user) typeKeys(key, before, keys string) {
	for i := range keys {
		_ = u.Do(Command{"adjust", key, before + keys[:i+1]}) // most beginnings of a formula are none
	}
}

func (u *user) expectQuery(want string) {
	u.t.Helper()
	if got := u.State().Query; got != want {
		u.t.Errorf("the scene is %s, want %s", got, want)
	}
}

func TestARefusedFormulaLeavesTheSceneAndKeepsItsText(t *testing.T) {
	const typed = "x^2 + a sin(4x cos(4y)"
	for _, last := range []Command{{"set", "formula", typed}, {"set", "theme", "light"}} {
		u := start(t, few+"theme=light")
		before := u.State().Query
		u.typeKeys("formula", "", typed)
		_ = u.Do(last)
		u.expectQuery(before)
		if u.State().CanUndo {
			t.Error("the typing left an entry in the history")
		}
		u.send("drop", "", "")
		if draft := u.State().Draft; draft == nil || draft.Text != typed || draft.Problem.Key != "formula" {
			t.Errorf("after a click the draft is %+v", draft)
		}
		u.send("set", "landscape", "ackley")
		if u.State().Draft != nil {
			t.Error("the draft outlives its landscape")
		}
	}
}

func TestTypingLeavesNoTraceOfTheTextsOnTheWay(t *testing.T) {
	u := start(t, "formula=a*x^2%2Bb*y^2&params=a=2,b=3&box=0,1,2,3&particles=9")
	u.typeKeys("formula", "", "a x^4 + b y^2")
	u.send("set", "formula", "a x^4 + b y^2")
	if u.plan.Value("params") != "a=2,b=3" || u.plan.Value("box") != "0,1,2,3" || u.State().Entry != 1 {
		t.Errorf("entry %d is %s", u.State().Entry, u.State().Query)
	}

	u = start(t, "landscape=rosenbrock&particles=9&run1.label=Mine&run1.rate=0.0007&run2.sigma=1,0&steps=77")
	before := u.State().Query
	_, formula := u.control("formula")
	u.typeKeys("formula", formula, " +1")
	u.send("set", "formula", formula)
	u.expectQuery(before)
	if u.State().CanUndo {
		t.Error("typing that was deleted again is an edit")
	}
}

func TestALinksBadFormulaCanBeMended(t *testing.T) {
	u := start(t, "formula=x^2%2B(y&rate=0.03&particles=9")
	if draft := u.State().Draft; draft == nil || draft.Text != "x^2+(y" {
		t.Fatalf("the draft is %+v", draft)
	}
	u.typeKeys("formula", "x^2+(y", ")^2")
	u.send("set", "formula", "x^2+(y)^2")
	if len(u.plan.Runs) != 1 || u.plan.Value("rate") != "0.03" || u.State().Draft != nil {
		t.Errorf("mended, it is %s", u.State().Query)
	}

	u = start(t, "formula=x^2%2B(y")
	u.send("set", "landscape", "ackley")
	if u.State().Draft != nil {
		t.Error("the draft stands in for another landscape's formula")
	}
}

func TestUndoAndBackWalkOneHistory(t *testing.T) {
	u := start(t, few+"moment=300")
	queries := []string{u.State().Query}
	for _, c := range []Command{{"set", "seed", "2"}, {"set", "steps", "10"}} {
		u.send(c.Do, c.Key, c.Value)
		queries = append(queries, u.State().Query)
	}
	u.send("visit", "1", queries[1])
	u.expectQuery(queries[1])
	u.send("undo", "", "")
	u.expectQuery(queries[0])
	u.send("redo", "", "")
	u.expectQuery(queries[1])
	u.send("visit", "-1", "v=2&particles=7&moment=3") // from before a reload
	u.expectQuery("v=2&particles=7&moment=3")
	u.send("redo", "", "")
	u.expectQuery(queries[0])
}

func TestAWheelThatRestsHasEndedItsEdit(t *testing.T) {
	u := start(t, few+"moment=0")
	at := u.panel(view.Map).Rect.Center()
	for want := 1; want <= 2; want++ {
		for range 3 {
			u.Wheel(at, -100)
			u.movedAt = time.Now().Add(time.Hour) // however slow the machine, it has not rested
		}
		u.movedAt = time.Now().Add(-time.Second)
		if entry := u.State().Entry; entry != want {
			t.Errorf("%d spins of the wheel made %d entries", want, entry)
		}
	}
}

func TestLayersAreEditedInOneRunOrInAll(t *testing.T) {
	u := start(t, few+"landscape=ackley&run1.sigma=2,0&run2.sigma=3,1,0&steps=9")
	for _, c := range []struct {
		Command
		want string
	}{
		{Command{"setLayer", "run1.sigma:0", "4"}, "4,0 3,1,0"},
		{Command{"setLayer", "sigma:1", "2"}, "3,2,0 3,2,0"},
		{Command{"removeLayer", "run1.sigma", "0"}, "2,0 3,2,0"},
		{Command{"addLayer", "sigma", ""}, "3,2,0.667,0 3,2,0.667,0"},
	} {
		u.send(c.Do, c.Key, c.Value)
		if got := u.plan.Value("run1.sigma") + " " + u.plan.Value("run2.sigma"); got != c.want {
			t.Errorf("%v: the widths are %s, want %s", c.Command, got, c.want)
		}
	}
}

func TestAnEmptySceneFileIsRefused(t *testing.T) {
	u := start(t, few)
	before := u.State().Query
	if u.Do(Command{Do: "openFile"}) == nil {
		t.Error("it opens")
	}
	u.expectQuery(before)
}

func TestACourseEndsAndItsMistakesAreTold(t *testing.T) {
	const course = `{"lessons": [{"scene": {"particles": 9}}, {"scene": {"rate": -1}}]}`
	for _, leave := range []Command{{"lesson", "", ""}, {"preset", "", "stuck"}} {
		u := start(t, course)
		for u.check != nil {
			time.Sleep(time.Millisecond)
			u.Tick(u.now)
		}
		s := u.State()
		if s.Lesson == nil || s.Problem == nil || !strings.HasPrefix(s.Problem.Message, "lesson 2: rate") {
			t.Errorf("the course opens with the problem %+v", s.Problem)
		}
		u.send(leave.Do, leave.Key, leave.Value)
		if s := u.State(); strings.Contains(s.Query, "lesson") || len(s.Lessons) <= 2 {
			t.Errorf("after %v: %s", leave, s.Query)
		}
	}
}

func TestASavedSceneCanBePastedIntoALesson(t *testing.T) {
	for _, link := range []string{"lesson=stuck", `{"lessons": [{"scene": {"landscape": "ackley"}}]}`} {
		u := start(t, link)
		u.send("set", "particles", "9")
		course := start(t, `{"lessons": [{"scene": `+string(u.Scene().JSON())+`}]}`)
		if course.State().Problem != nil || course.plan.RunKey != u.plan.RunKey {
			t.Errorf("%s: %+v", u.Scene().JSON(), course.State().Problem)
		}
	}
}

func TestALessonsControlsAreOfTheRunThatItNames(t *testing.T) {
	u := start(t, few)
	for i, lesson := range u.plan.Lessons() {
		if err := u.openLesson(i); err != nil {
			t.Fatal(err)
		}
		if lesson.Predict != nil {
			u.send("set", "guess", "1")
		}
		before := u.State().Lesson.Controls
		for name := range strings.SplitSeq(strings.ReplaceAll(lesson.Controls, "layers", "sigma"), ",") {
			if name == "tune" {
				continue // it offers the button Compare fairly
			}
			isNamed := func(c scene.Control) bool { return strings.Split(c.Name, ".")[0] == name }
			if !slices.ContainsFunc(before, isNamed) {
				t.Errorf("%s has no control %q", lesson.Name, name)
			}
		}
		u.send("set", "focus", "1")
		sameKey := func(a, b scene.Control) bool { return a.Key == b.Key }
		if !slices.EqualFunc(before, u.State().Lesson.Controls, sameKey) {
			t.Errorf("%s: its controls follow the focus", lesson.Name)
		}
	}
}
