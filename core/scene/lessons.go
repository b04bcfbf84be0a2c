package scene

import (
	"bytes"
	_ "embed" // presets and lessons are data
	"encoding/json"
	"errors"
	"fmt"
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

// UnmarshalJSON takes the answer as a scene takes a number, so that 2.0 and "2" are 2.
func (p *Prediction) UnmarshalJSON(data []byte) error {
	type plain Prediction
	fields := struct {
		*plain
		Answer json.Number `json:"answer"`
	}{plain: (*plain)(p)}
	if err := decodeStrictly(data, &fields); err != nil {
		return err
	}
	answer, _ := parseNumber(fields.Answer.String())
	p.Answer = -1 // which Check refuses
	if wholeBetween(0, MaxChoices)(answer) {
		p.Answer = int(answer)
	}
	return nil
}

func decodeStrictly(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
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

func checkCourseLimits(text string) error {
	if len(text) > maxLessons {
		return refuse("lessons", "lessons takes at most %s bytes, not %s", Count(maxLessons), Count(len(text)))
	}
	if isNestedTooDeep(text, maxNesting) {
		return refuse("lessons", "lessons: a lesson's scene holds too many courses, one within another, "+
			"or a compressed key; remove that key")
	}
	return nil
}

func readLessons(text string) ([]Lesson, error) {
	if err := checkCourseLimits(text); err != nil {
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
	err := decodeStrictly([]byte(text), l)
	var bad *Error
	var mistyped *json.UnmarshalTypeError
	const takes = "a lesson is an object with the texts name, chapter, title, text, try, controls and goal, " +
		"a scene, and predict with its question, choices and the answer's number"
	switch {
	case errors.As(err, &bad):
		return err
	case errors.As(err, &mistyped) && mistyped.Field != "":
		return fmt.Errorf("%s cannot be this %s: %s", mistyped.Field, mistyped.Value, takes)
	case err != nil:
		return fmt.Errorf("%.80s: %s", strings.TrimPrefix(err.Error(), "json: "), takes)
	}
	// A scene that was saved from a lesson names that lesson, and stands for what it showed.
	if _, err := l.Scene.OpenLesson(); err != nil {
		return err
	}
	l.Scene = l.Scene.withoutLessons()
	return nil
}

// maxNesting bounds the courses within a lesson's scene, as each is read several times.
const maxNesting = 3

// everyValue keeps each value of a field, since JSON may give a field twice and all are decoded.
type everyValue []json.RawMessage

func (v *everyValue) UnmarshalJSON(data []byte) error {
	*v = append(*v, bytes.Clone(data))
	return nil
}

// isNestedTooDeep reports whether the scenes of a course hold more than so many courses, one within another, or
// anything compressed, which could hide any number. Other mistakes are left for the reading of the course to name.
func isNestedTooDeep(course string, most int) bool {
	var lessons []struct{ Scene everyValue }
	_ = json.Unmarshal([]byte(course), &lessons)
	for _, lesson := range lessons {
		for _, scene := range lesson.Scene {
			keys, _ := KeysFromJSON(scene)
			for key, text := range keys {
				if plainKey(key) != key || key == "lessons" && (most == 0 || isNestedTooDeep(text, most-1)) {
					return true
				}
			}
		}
	}
	return false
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
