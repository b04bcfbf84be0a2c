package scene_test

import (
	"encoding/json"
	"strings"
	"testing"

	"mlsgd/core/scene"
)

func TestMistakesInALessonAreNamed(t *testing.T) {
	const asks = `"predict": {"question": "Which?", "choices": ["a", "b"]`
	for fields, want := range map[string]string{
		asks + `}`: "", asks + `, "answer": 2.0}`: "", asks + `, "answer": "2"}`: "",
		asks + `, "answer": 3}`:                             "answer takes",
		asks + `, "answer": 1.5}`:                           "answer takes",
		`"predict": {"question": "Which?", "choices": []}`:  "choices",
		`"gaol": "f < 1"`:                                   `"gaol"`,
		`"controls": ["rate"]`:                              "controls cannot be this array",
		`"goal": "f < 1"`:                                   "needs controls",
		`"goal": "loss < 1", "controls": "rate"`:            "a goal compares",
		`"goal": "f < 1", "controls": "rat"`:                "did you mean rate",
		`"goal": "f < 1", "controls": "layers, params.a"`:   "",
		`"scene": {"lessons.z": "AAAA"}, "controls": "rat"`: "too many courses",
	} {
		plan, err := scene.Compile(parse(t, `{"lessons": [{"title": "A", `+fields+`}]}`))
		if err == nil {
			err = plan.CheckLessons()
		}
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", fields, err)
		}
	}
}

// Format 1 bounds only the whole sequence.
func TestALessonWithVeryLongTextsOpensWhole(t *testing.T) {
	long := strings.Repeat("sigma,", 30_000)
	lesson := map[string]any{"name": long, "title": long, "text": long, "try": long, "controls": long}
	file, _ := json.Marshal(map[string]any{"v": 1, "lessons": []any{lesson}})
	s, err := scene.FromJSON(file)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := scene.Compile(s)
	if err != nil {
		t.Fatal(err)
	}
	if l := plan.Lesson; l.Title != long || l.Text != long || l.Try != long || !l.Offers("sigma") {
		t.Error("a text was cut")
	}
}
