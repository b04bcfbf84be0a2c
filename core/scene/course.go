package scene

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mlsgd/core/scene/verdict"
)

// MaxChoices bounds the choices of a prediction.
const MaxChoices = 6

// CheckLessons returns the first mistake in the plan's sequence of lessons.
func (p *Plan) CheckLessons() error {
	for i := range p.lessons {
		if err := p.CheckLesson(i); err != nil {
			return err
		}
	}
	return nil
}

// CheckLesson is CheckLessons for one of them, counted from 0.
func (p *Plan) CheckLesson(index int) error {
	if err := p.lessons[index].Check(); err != nil {
		return refuse("lessons", "lesson %d: %v", index+1, err)
	}
	return nil
}

// Check returns the first mistake in a lesson.
func (l Lesson) Check() error {
	plan, err := Compile(l.Scene)
	if err != nil {
		return err
	}
	if l.Goal != "" && plan.NeedsTuning {
		return errors.New("a goal needs a scene that is tuned already, or has no tune")
	}
	return l.CheckTask()
}

// CheckTask is Check for the prediction and the goal alone, and compiles no scene.
func (l Lesson) CheckTask() error {
	if err := l.Predict.check(); err != nil {
		return fmt.Errorf("predict: %w", err)
	}
	if l.Goal == "" {
		return nil
	}
	if _, err := verdict.ParseGoal(l.Goal); err != nil {
		return err
	}
	if len(l.ControlNames()) == 0 {
		return errors.New("a goal needs controls: the settings that may be changed to meet it")
	}
	for _, name := range l.ControlNames() {
		key, _, _ := strings.Cut(name, ".")
		if _, _, err := lookup(key, layersControl); err != nil && key != layersControl && key != autoSwitch {
			return fmt.Errorf("controls: %w", err)
		}
	}
	return nil
}

func (p *Prediction) check() error {
	switch {
	case p == nil:
		return nil
	case strings.TrimSpace(p.Question) == "":
		return errors.New("it needs a question")
	case len(p.Choices) < 2 || len(p.Choices) > MaxChoices || slices.Contains(p.Choices, ""):
		return fmt.Errorf("it needs 2 to %d choices", MaxChoices)
	case p.Answer < 0 || p.Answer > len(p.Choices):
		return fmt.Errorf("answer takes the number of a choice, from 1 to %d", len(p.Choices))
	}
	return nil
}

// AwaitsGuess reports whether the scene's lesson has a question that is yet to be answered. Its author is not asked.
func (s Scene) AwaitsGuess() bool {
	lesson, _ := s.OpenLesson() // one with a mistake asks nothing
	return lesson != nil && lesson.Predict != nil && len(lesson.Predict.Choices) > 0 &&
		s.keys["guess"] == "" && s.keys["author"] != "edit"
}

// AsPoster returns the scene for the picture that stands in while a page loads, which must not give an answer away.
func (s Scene) AsPoster() Scene {
	if s.AwaitsGuess() {
		return s.set("moment", "0")
	}
	return s
}

// layersControl names the editor of the layers among a lesson's controls.
const layersControl = "layers"

// ControlNames returns the names in Controls.
func (l Lesson) ControlNames() []string {
	const mostBytes = 2000 // room for every setting; past it a list can only repeat itself
	return strings.Fields(strings.ReplaceAll(l.Controls[:min(len(l.Controls), mostBytes)], ",", " "))
}

// Chapters returns the chapter that each lesson is in, or "" before the first.
func Chapters(lessons []Lesson) []string {
	chapters, current := make([]string, len(lessons)), ""
	for i, lesson := range lessons {
		if lesson.Chapter != "" {
			current = lesson.Chapter
		}
		chapters[i] = current
	}
	return chapters
}

// Run returns the run that the lesson speaks of, from 0: the one in focus as it opens.
func (l Lesson) Run() int {
	flat := l.Scene.spelledOut()
	if focus, err := strconv.Atoi(flat.keys["focus"]); err == nil {
		return max(focus, 1) - 1
	}
	return flat.runCount() - 1
}

// withoutLessons returns what the scene shows, apart from its lesson and its course.
func (s Scene) withoutLessons() Scene {
	if s.keys["lesson"]+s.keys["lessons"] != "" && s.keys["preset"] == "" {
		s = s.spelledOut()
	}
	if s.keys["preset"] == noPreset && s.place() != "" {
		s = s.set("preset", "")
	}
	for _, key := range append([]string{"lesson", "guess"}, courseKeys...) {
		s = s.set(key, "")
	}
	return s
}
