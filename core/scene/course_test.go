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

func TestALessonsTextIsBounded(t *testing.T) {
	long := strings.Repeat("$x$ ", 5001)
	for field, value := range map[string]any{
		"name": long[:1001], "chapter": long[:1001], "title": long[:1001], "controls": long[:1001],
		"text": long, "try": long, "goal": long, "predict": map[string]any{"choices": strings.Fields(long + "a")},
	} {
		file, _ := json.Marshal(map[string]any{"lessons": []any{map[string]any{field: value}}})
		s, err := scene.FromJSON(file)
		if err == nil {
			_, err = scene.Compile(s)
		}
		if err == nil || !strings.Contains(err.Error(), "number 1: "+field+" takes at most") {
			t.Errorf("%s: %v", field, err)
		}
	}
}
