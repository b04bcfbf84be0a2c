package app

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mlsgd/render"
	"mlsgd/render/view"
)

func TestBadInputKeepsTheScene(t *testing.T) {
	u := start(t, few+"moment=10")
	before := u.State()
	for c, key := range map[Command]string{
		{"set", "rate", "fast"}: "rate", {"adjust", "run2.sigma", "-1"}: "run2.sigma", {"set", "rat", "1"}: "rat",
		{"set", "formula", "x^"}: "formula", {"set", "particles", "90000000"}: "particles",
		{"preset", "", "nothing"}:                         "preset",
		{"setAll", "", `{"seed": "5", "moment": "soon"}`}: "moment", {"data", "a.csv", ""}: "data",
		{"open", "", "{"}:   "",
		{"seek", "", "NaN"}: "", {"zoom", "", "0"}: "", {"removeRun", "", "7"}: "", {"pan", "", "1"}: "",
		{"fly", "", ""}: "",
	} {
		err := u.Do(c)
		if s := u.State(); err == nil || s.Problem == nil || s.Problem.Key != key || s.Query != before.Query ||
			s.CanUndo {
			t.Errorf("%v: problem %+v, query %s", c, s.Problem, s.Query)
		}
	}
	if u.send("set", "seed", "2"); u.State().Problem != nil {
		t.Error("a good value does not clear the problem")
	}
}

func TestBadLinkOpensTheDefaultScene(t *testing.T) {
	if s := start(t, "?particles=1e12").State(); s.Problem == nil || s.Problem.Key != "particles" || len(s.Runs) != 2 {
		t.Errorf("%+v", s.Problem)
	}
}

func TestUndoTakesBackADragAsOne(t *testing.T) {
	u := start(t, few)
	queries := []string{u.State().Query}
	u.send("addLayer", "", "")
	queries = append(queries, u.State().Query)
	for _, do := range []string{"adjust", "adjust", "set"} {
		u.send(do, "smooth", fmt.Sprint(len(do)))
	}
	queries = append(queries, u.State().Query)
	u.send("preset", "", "figure-3")
	if edits := u.State().Edits; edits != 3 {
		t.Errorf("%d edits", edits)
	}
	for _, want := range slices.Backward(queries) {
		if u.send("undo", "", ""); u.State().Query != want {
			t.Errorf("got %s, want %s", u.State().Query, want)
		}
	}
	if u.State().CanUndo {
		t.Error("there is more to undo")
	}
}

func TestLessonsFollowOneAnother(t *testing.T) {
	u := start(t, few)
	for i, title := range u.State().Lessons {
		if u.send("key", "", "n"); u.State().Lesson.Index != i || u.State().Lesson.Title != title {
			t.Fatalf("lesson %d: %+v", i, u.State().Lesson)
		}
	}
	if u.send("lesson", "", ""); u.State().Lesson != nil {
		t.Error("the lesson stays open")
	}
}

func TestPointerKeepsItsPointOfTheLandscape(t *testing.T) {
	u := start(t, few+"moment=0")
	u.area = render.Rect{W: 1400, H: 800} // so that the width of the ticks' labels matters little
	p := u.panel(view.Map)
	at := render.Point{X: p.Rect.X + 130, Y: p.Rect.Y + 140}
	to := render.Point{X: at.X + 50, Y: at.Y + 20}
	want := invert(p, at)
	check := func(gesture string, got []float64) {
		t.Helper()
		if math.Hypot(got[0]-want[0], got[1]-want[1]) > 0.05 {
			t.Errorf("%s: %v, want %v", gesture, got, want)
		}
	}
	u.Point(Pointer{Phase: Press, At: at})
	u.Point(Pointer{Phase: Release, At: at})
	check("click", u.plan.View.Dropped[0])

	u.Point(Pointer{Phase: Press, At: at})
	u.Point(Pointer{Phase: Move, At: to})
	u.Point(Pointer{Phase: Release, At: to})
	check("drag", invert(u.panel(view.Map), to))

	for range 3 {
		u.Wheel(to, -100)
	}
	check("wheel", invert(u.panel(view.Map), to))

	wide := u.plan.View.Window[0]
	finger := func(phase Phase, id int, dx float64) {
		u.Point(Pointer{Phase: phase, ID: id, At: render.Point{X: to.X + dx, Y: to.Y}, Touch: true})
	}
	finger(Press, 1, -20)
	finger(Press, 2, 20)
	finger(Move, 1, -40)
	finger(Move, 2, 40)
	finger(Release, 1, -40)
	finger(Release, 2, 40)
	check("pinch", invert(u.panel(view.Map), to))
	narrow := u.plan.View.Window[0]
	if factor := (wide.Hi - wide.Lo) / (narrow.Hi - narrow.Lo); math.Abs(factor-2) > 0.01 || wide.Hi-wide.Lo > 2.5 ||
		len(u.plan.View.Dropped) != 1 {
		t.Errorf("windows %v and %v, dropped %v", wide, narrow, u.plan.View.Dropped)
	}
}

func TestEveryShortcutDoesSomething(t *testing.T) {
	for _, shortcut := range menus().Shortcuts {
		for _, key := range shortcut.Keys {
			u := start(t, `{"lessons": [{"scene": {}}, {"scene": {"landscape": "rastrigin"}}, {"scene": {}}],
				"lesson": 2, "runs": 6}`)
			u.send("setAll", "", `{"particles": "8", "window": "-1,1", "smooth": "0.2", "drop": "0,0", "moment": "20"}`)
			u.send("set", "seed", "2")
			u.send("undo", "", "")
			before := u.State()
			u.send("key", "", key)
			if after := u.State(); after.Query == before.Query {
				t.Errorf("%q does nothing", key)
			}
		}
	}
}

func TestChangesHoldsOnlyWhatChanged(t *testing.T) {
	u := start(t, few+"moment=5")
	before := u.rest()
	if all, err := before.Changes(nil); err != nil || bytes.Count(all, []byte("null")) != 7 {
		t.Errorf("only problem, draft, fit, lesson, course, verdict and progress may be null: %s, %v", all, err)
	}
	u.Report(ErrCancelled)
	got, err := u.State().Changes(&before)
	const want = `{"announcement":"cancelled","problem":{"key":"","message":"cancelled","position":-1}}`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

// A hurried user gives commands faster than anything can be computed, in a
// window that keeps changing size. Nothing may break, and the picture in the end
// must be that of the scene in the end.
func TestHurriedUser(t *testing.T) {
	commands := []Command{
		{"set", "landscape", "x-sin-x"}, {"set", "landscape", "ackley"}, {"set", "landscape", "line"},
		{"set", "formula", "log(x)+a*y^2"},
		{"set", "dim", "4"}, {"set", "slice", "3,1"}, {"adjust", "rate", "0.01"}, {"set", "rate", "1e9"},
		{"set", "method", "adam"},
		{"set", "steps", "7"}, {"set", "fair", "true"}, {"set", "overlay", "true"}, {"adjust", "smooth", "0.5"},
		{"seek", "", "40"},
		{Do: "addRun"}, {Do: "copyRun"}, {Do: "removeRun"}, {Do: "addLayer"}, {Do: "removeLayer"},
		{"setLayer", "0", "2"},
	}
	for _, shortcut := range menus().Shortcuts {
		for _, key := range shortcut.Keys {
			if key != "n" && key != "p" {
				commands = append(commands, Command{Do: "key", Value: key})
			}
		}
	}
	u, random := start(t, few), rand.New(rand.NewPCG(3, 4))
	for range 600 {
		c := commands[random.IntN(len(commands))]
		_ = u.Do(c) // some do not apply to the scene at hand
		at := render.Point{X: random.Float64() * 500, Y: random.Float64() * 300}
		u.Point(Pointer{Phase: Phase(random.IntN(5)), ID: random.IntN(3), At: at})
		u.Wheel(at, random.NormFloat64()*20)
		u.now = u.now.Add(30e6)
		u.Tick(u.now)
		u.Draw(blank{}, render.Rect{W: max(0, random.Float64()*600-50), H: max(0, random.Float64()*400-50)}, 1)
		s := u.State()
		if _, err := s.Changes(nil); err != nil || s.Problem != nil && strings.Contains(s.Problem.Message, "internal") {
			t.Fatalf("after %v on %s: %v, %+v", c, s.Query, err, s.Problem)
		}
	}
	u.send("set", "view", "map")
	u.send("seek", "", "5")
	if s := u.rest(); u.drawn != u.plan || u.shown.Picture.Moment != s.Moment || !u.shown.Picture.Serves(u.plan) {
		t.Errorf("the picture is not that of %s", s.Query)
	}
}
