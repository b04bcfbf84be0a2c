package app

import (
	"strings"
	"testing"
	"time"

	"mlsgd/core/mark"
	"mlsgd/core/scene"
)

func (u *user) judged() *Verdict {
	u.t.Helper()
	for deadline := time.Now().Add(time.Minute); u.State().Verdict.Pending; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			u.t.Fatal("no verdict comes")
		}
	}
	return u.State().Verdict
}

// Whatever a student does with the controls, and in whatever order, is an answer that mark judges as the page does.
func TestEveryUseOfTheControlsIsAnAnswer(t *testing.T) {
	const course = `{"lessons": [
		{"controls": "method", "goal": "f < 1",
			"scene": {"landscape": "rosenbrock", "particles": 3, "rate": 0.001, "steps": 20, "sigma": 0}},
		{"controls": "rule,rate,layers", "goal": "share > 0.5",
			"scene": {"landscape": "ackley", "particles": 3, "runs": [{"sigma": 0}, {}]}}]}`
	file, _ := scene.FromJSON([]byte(course))
	marker, err := mark.New(file)
	if err != nil {
		t.Fatal(err)
	}
	u := start(t, course)
	for _, c := range []Command{
		{"set", "method", "adam"}, {"set", "method", "sgd"}, {"set", "method", "newton"}, {"set", "method", "lion"},
		{Do: "nextLesson"}, {Do: "seek", Value: "5"}, {"set", "run2.rate", "0.02"}, {"addLayer", "run2.sigma", ""},
		{"set", "run2.rule", "v = b*v + g; x = x - rate*v"}, {"set", "run2.constants.b", "0.5"},
		{"removeLayer", "run2.sigma", "0"}, {"setLayer", "run2.sigma:0", "3"}, {"set", "run2.rule", "x = x - rate*sign(g)"},
		{"set", "focus", "1"}, {Do: "drop"},
	} {
		u.send(c.Do, c.Key, c.Value)
		v := u.judged()
		marks, _ := marker.All(t.Context(), []string{v.Query}, nil)
		if v.Measures == nil || marks[0].Met != v.Met || marks[0].Reason != v.Reason {
			t.Errorf("after %v the page says %q, and mark %q", c, v.Reason, marks[0].Reason)
		}
	}
	u.send("set", "seed", "2")
	if v := u.judged(); v.Met || !strings.Contains(v.Reason, "seed") {
		t.Errorf("with another seed: %+v", v)
	}
}

func TestWritingACourseLosesNothing(t *testing.T) {
	u := start(t, "formula=x^2&particles=2&author=edit")
	u.send("addLesson", "", "")
	for _, typed := range []string{"f", "f <"} {
		u.send("adjustLesson", "goal", typed)
	}
	u.send("preset", "", "stuck")
	u.send("addLesson", "", "")
	u.send("moveLesson", "", "0")
	u.send("removeLesson", "", "")
	u.send("undo", "", "")

	u = start(t, u.State().Query) // as after a reload
	u.send("lesson", "", "1")
	u.send("set", "seed", "5")
	if c := u.State().Course; len(c.Titles) != 2 || c.Fields["goal"] != "f <" || c.Mistake == "" || !c.Departed {
		t.Errorf("the course is %+v", c)
	}
	u.send("updateLesson", "", "")
	shared, err := scene.Compile(u.Shared())
	if err != nil || shared.Lesson.Index != 0 || shared.Value("author") != "" ||
		shared.Lessons()[1].Scene.Get("seed") != "5" || u.State().Course.Departed {
		t.Errorf("it is shared as %s: %v", u.Shared().JSON(), err)
	}
}
