package scene

import (
	_ "embed" // presets and lessons are data
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"

	"mlsgd/core/recent"
)

// Lesson is a scene with a few sentences about it and one thing to try.
type Lesson struct {
	Name    string `json:"name,omitempty"`    // for links; its number serves too
	Chapter string `json:"chapter,omitempty"` // starts a chapter, which lasts until another is named
	Title   string `json:"title"`
	// Text and Try have paragraphs between blank lines, and TeX between dollars.
	Text    string      `json:"text"`
	Predict *Prediction `json:"predict,omitempty"`
	Try     string      `json:"try,omitempty"`
	// Controls names the settings that Try needs, with commas, for the page to show beneath it.
	Controls string `json:"controls,omitempty"`
	// Goal is a condition on the result of the lesson's Run, to be met by changing only Controls.
	Goal  string `json:"goal,omitempty"`
	Scene Scene  `json:"scene"`
}

// Prediction is a question that is put before a lesson plays.
type Prediction struct {
	Question string   `json:"question"`
	Choices  []string `json:"choices"`
	Answer   int      `json:"answer,omitempty"` // the right choice, from 1; with 0 the picture alone tells
}

// OpenLesson is a lesson and its place in its sequence.
type OpenLesson struct {
	Lesson
	Index, Count int // Index is from 0
}

//go:embed lessons.json
var lessonsJSON []byte

var builtinLessons = sync.OnceValue(func() []Lesson { return mustDecode[[]Lesson](lessonsJSON) })

// Lessons returns the scene's own sequence of lessons, or else the built-in one.
func (s Scene) Lessons() ([]Lesson, error) {
	text := s.keys["lessons"]
	if name := s.keys["course"]; text == "" && name != "" {
		return nil, refuse("course", "the lessons are in the file %s: open that first, or at the command line "+
			"give it before the link", quote(name))
	}
	if text == "" {
		return slices.Clone(builtinLessons()), nil
	}
	lessons, err := knownCourses.Get(text, func() ([]Lesson, error) { return readLessons(text) })
	return slices.Clone(lessons), err
}

// knownCourses spares reading a course again at every edit.
var knownCourses = recent.Cache[string, []Lesson]{Size: 4}

func checkCourseSize(text string) error {
	if len(text) > maxLessons {
		return refuse("lessons", "lessons takes at most %s bytes, not %s", Count(maxLessons), Count(len(text)))
	}
	return nil
}

func readLessons(text string) ([]Lesson, error) {
	if err := checkCourseSize(text); err != nil {
		return nil, err
	}
	const takes = "lessons takes a list of 1 to %d objects, each with a title, text, try and scene"
	var items []json.RawMessage
	if err := json.Unmarshal([]byte(text), &items); err != nil || len(items) == 0 || len(items) > MaxLessons {
		return nil, refuse("lessons", takes, MaxLessons)
	}
	lessons := make([]Lesson, len(items))
	for i, item := range items {
		if err := lessons[i].read(string(item)); err != nil {
			return nil, refuse("lessons", "lessons: number %d: %v", i+1, err)
		}
	}
	return lessons, nil
}

func (l *Lesson) read(text string) error {
	if isNestedTooDeep(text) {
		return errors.New("its scene holds too many courses, one within another; remove its key lessons")
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(l)
	var bad *Error
	switch {
	case errors.As(err, &bad):
		return err
	case err != nil:
		return errors.New("a lesson is an object with the texts name, chapter, title, text, try, controls and goal, " +
			"a scene, and predict with its question, choices and the answer's number")
	}
	// A scene that was saved from a lesson names that lesson, and stands for what it showed.
	if _, err := l.Scene.OpenLesson(); err != nil {
		return err
	}
	l.Scene = l.Scene.withoutLessons()
	return nil
}

// isNestedTooDeep bounds the courses within a lesson's scene, as each is read several times.
// A compressed one could hide any number of others.
func isNestedTooDeep(text string) bool {
	const most = 3
	return strings.Count(text, `"lessons"`) > most || strings.Contains(text, `"lessons`+compressedSuffix)
}

// OpenLesson returns the lesson that the scene shows, or nil. A scene with its
// own sequence and nothing else to show opens at the first.
func (s Scene) OpenLesson() (*OpenLesson, error) {
	want := strings.TrimSpace(s.keys["lesson"])
	if want == "" && s.keys["lessons"] == "" {
		return nil, nil
	}
	lessons, err := s.Lessons()
	if err != nil || want == "" && (s.keys["preset"] != "" || s.place() != "") {
		return nil, err
	}
	var names []string
	for i, lesson := range lessons {
		if want == "" || want == lesson.Name || want == strconv.Itoa(i+1) {
			return &OpenLesson{lesson, i, len(lessons)}, nil
		}
		names = append(names, lesson.Name)
	}
	return nil, refuse("lesson", "lesson takes a number from 1 to %d or a lesson's name, not %s%s",
		len(lessons), quote(want), didYouMean(want, names))
}

// Lessons returns the sequence that next and previous move through.
func (p *Plan) Lessons() []Lesson { return p.lessons }

// LessonScene returns the scene of a lesson of the plan's sequence, counted
// from 0, with none of the user's edits but the theme.
func (p *Plan) LessonScene(index int) Scene {
	// A link by name outlives a change of order. Only the built-in names are sure to be distinct.
	if p.Scene.keys["lessons"] == "" && index >= 0 && index < len(p.lessons) {
		return p.Scene.With("lesson", p.lessons[index].Name)
	}
	return p.Scene.With("lesson", strconv.Itoa(index+1))
}
