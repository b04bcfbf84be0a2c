package scene_test

import (
	"strconv"
	"strings"
	"testing"
)

// What the built-in lessons say is tested against their pictures, in render/lessons.

func TestLessonsKeepTheirPublishedNumbers(t *testing.T) {
	const published = "stuck smoothing monte-carlo layers figure-3 figure-4 fair-budget needle conditioning norms " +
		"batches frequency"
	for i, name := range strings.Fields(published) {
		if got := compile(t, parse(t, "lesson="+strconv.Itoa(i+1))).Lesson.Name; got != name {
			t.Errorf("lesson %d is %s, not %s", i+1, got, name)
		}
	}
}

func TestALecturersOwnSequence(t *testing.T) {
	course := compile(t, parse(t, `{"theme": "projector", "lessons": [
		{"title": "A bowl", "text": "<b>Easy.</b>", "scene": {"formula": "x^2 + y^2", "rate": 0.1}},
		{"name": "paper", "title": "The paper", "text": "Harder.", "scene": {"preset": "figure-4", "seed": 5}}]}`))
	lesson := course.Lesson
	if lesson.Index != 0 || lesson.Count != 2 || lesson.Text != "<b>Easy.</b>" || course.Value("rate") != "0.1" {
		t.Errorf("it opens at %+v", lesson)
	}
	edited := expect(t, edit(course.Scene, "rate=0.3 landscape=ackley"), "landscape=ackley")
	if edited.Lesson == nil || edited.Lesson.Title != "A bowl" {
		t.Errorf("after an edit the lesson is %+v", edited.Lesson)
	}
	next := expect(t, parse(t, edited.LessonScene(1).Query()), "runs=4 seed=5 rate=0.0005 theme=projector")
	if next.Lesson.Name != "paper" {
		t.Errorf("the next lesson is %+v", next.Lesson)
	}
	if closed := expect(t, course.Scene.With("lesson", ""), "rate=0.1"); closed.Lesson != nil {
		t.Error("the lesson does not close")
	}
}
