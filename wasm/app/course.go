package app

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mlsgd/core/scene"
)

// CourseState is the course that is being written.
type CourseState struct {
	Preview bool     `json:"preview"`
	Titles  []string `json:"titles"`
	// Query opens the course at its start. It is empty if the course is too long for a link.
	Query string `json:"query"`

	// The rest is of the open lesson. Fields is nil if none of the course's is open.
	Fields   map[string]string `json:"fields"`   // by the keys of the command writeLesson
	Controls []scene.Choice    `json:"controls"` // that it could have
	Departed bool              `json:"departed"` // the scene on screen is no longer the lesson's
	Mistake  string            `json:"mistake"`
}

// HostedCourse is a course file that lies beside the page, for links to name.
type HostedCourse struct {
	Name, Text string
	Err        error // why it could not be loaded
}

// inHostedCourse puts the lessons of the file that a scene names into it.
func (a *App) inHostedCourse(s scene.Scene) (scene.Scene, error) {
	hosted := a.config.Course
	if s.Get("course") == "" || s.Get("course") != hosted.Name || s.Get("lessons") != "" {
		return s, nil
	}
	err := hosted.Err
	if err == nil {
		a.hosted, err = scene.FromJSON([]byte(hosted.Text))
	}
	if err == nil && a.hosted.Get("lessons") == "" {
		err = errors.New("it has no lessons")
	}
	if err != nil {
		return s, &scene.Error{Key: "course", Message: fmt.Sprintf("course: %.80q: %v", hosted.Name, err), Position: -1}
	}
	return s.InCourse(a.hosted), nil
}

// linkOf is Scene.Link, naming the hosted course where that is the scene's.
func (a *App) linkOf(s scene.Scene) (query string, tooLong bool) {
	if a.hosted.Get("lessons") != "" {
		s = s.NamingCourse(a.config.Course.Name, a.hosted)
	}
	return s.Link()
}

func (a *App) isAuthoring() bool { return a.plan.Value("author") != "" && a.plan.OwnLessons() != nil }

// Shared returns what is saved and shared: the scene or, while one is being written, the course from its start.
func (a *App) Shared() scene.Scene {
	if a.isAuthoring() {
		return a.plan.Scene.CourseStart()
	}
	return a.Scene()
}

func (a *App) courseState() *CourseState {
	p := a.plan
	if p.Value("author") == "" {
		return nil
	}
	c := &CourseState{Preview: p.Value("author") == "preview", Titles: []string{}}
	lessons := p.OwnLessons()
	for _, lesson := range lessons {
		c.Titles = append(c.Titles, lesson.Title)
	}
	if lessons == nil {
		return c
	}
	c.Query, _ = a.linkOf(p.Scene.CourseStart())
	if p.Lesson == nil {
		return c
	}
	c.Fields, c.Controls = fieldsOf(p.Lesson.Lesson), a.possibleControls()
	c.Departed = !p.LessonScene(p.Lesson.Index).Shown().Equal(p.Scene.Shown())
	if err := p.Lesson.CheckTask(); err != nil {
		c.Mistake = err.Error()
	}
	return c
}

// possibleControls are those that have an effect on the lesson's run, and any others that it names.
func (a *App) possibleControls() (choices []scene.Choice) {
	named := a.plan.Lesson.ControlNames()
	for _, c := range a.controls(a.lessonRun()) {
		if c.Name == "sigma" {
			c.Name, c.Label = "layers", "Layers"
		}
		if c.Group != scene.GroupScene && c.Group != scene.GroupView && !c.Advanced {
			choices = append(choices, scene.Choice{Value: c.Name, Label: c.Label})
		}
	}
	for _, name := range named {
		if !slices.ContainsFunc(choices, func(c scene.Choice) bool { return c.Value == name }) {
			choices = append(choices, scene.Choice{Value: name, Label: name})
		}
	}
	return choices
}

// textFields are the fields of a lesson that are text as they stand.
func textFields(l *scene.Lesson) map[string]*string {
	return map[string]*string{
		"chapter": &l.Chapter, "title": &l.Title, "text": &l.Text, "try": &l.Try, "controls": &l.Controls, "goal": &l.Goal,
	}
}

func fieldsOf(l scene.Lesson) map[string]string {
	fields := map[string]string{"question": "", "choices": "", "answer": "0"}
	for name, text := range textFields(&l) {
		fields[name] = *text
	}
	if p := l.Predict; p != nil {
		fields["question"], fields["choices"] = p.Question, strings.Join(p.Choices, "\n")
		fields["answer"] = strconv.Itoa(p.Answer)
	}
	return fields
}

// writeField keeps whatever is typed, even a goal that is unfinished: CourseState.Mistake tells of that.
func writeField(l *scene.Lesson, name, text string) error {
	if field := textFields(l)[name]; field != nil {
		*field = text
		return nil
	}
	var p scene.Prediction
	if l.Predict != nil {
		p = *l.Predict
	}
	switch name {
	case "question":
		p.Question = text
	case "choices":
		p.Choices = slices.DeleteFunc(strings.Split(text, "\n"), func(s string) bool { return strings.TrimSpace(s) == "" })
	case "answer":
		p.Answer, _ = strconv.Atoi(text)
	default:
		return fmt.Errorf("a lesson has no field %.40q", name)
	}
	l.Predict = &p
	if p.Question == "" && len(p.Choices) == 0 {
		l.Predict = nil
	}
	return nil
}

// addLesson makes the scene on screen the course's last lesson, and opens that.
func (a *App) addLesson() error {
	p := a.plan
	lessons := append(p.OwnLessons(), scene.Lesson{Title: p.Title, Scene: p.Scene.Shown()})
	return a.openIn(lessons, len(lessons)-1)
}

func (a *App) preview() error {
	if a.plan.Lesson == nil {
		return a.open(a.plan.LessonScene(0).With("author", "preview"))
	}
	return a.open(a.plan.Scene.With("author", "preview").With("guess", ""))
}

// openIn opens a lesson of another course.
func (a *App) openIn(lessons []scene.Lesson, index int) error {
	return a.edit("", func(p *scene.Plan) scene.Scene {
		return p.WithLessons(lessons, -1).With("lesson", strconv.Itoa(index+1))
	})
}

// changeLesson carries out the commands that change the open lesson of the scene's own course.
func (a *App) changeLesson(c Command) error {
	lessons, index := a.plan.OwnLessons(), a.lessonIndex()
	if lessons == nil || index < 0 {
		return fmt.Errorf("%s needs an open lesson of your own course", c.Do)
	}
	lesson, gesture := lessons[index], ""
	switch c.Do {
	case "updateLesson":
		lessons[index].Scene = a.plan.Scene.Shown()
		return a.openIn(lessons, index)
	case "removeLesson":
		lessons = slices.Delete(lessons, index, index+1)
		if len(lessons) > 0 {
			return a.openIn(lessons, min(index, len(lessons)-1))
		}
	case "moveLesson":
		err := withIndex(c.Do, c.Value, index, len(lessons), func(to int) error {
			lessons, index = slices.Insert(slices.Delete(lessons, index, index+1), to, lesson), to
			return nil
		})
		if err != nil {
			return err
		}
	default:
		gesture = "lesson " + c.Key
		if c.Do == "writeLesson" {
			defer a.endGesture()
		}
		if err := writeField(&lessons[index], c.Key, c.Value); err != nil {
			return err
		}
	}
	return a.edit(gesture, func(p *scene.Plan) scene.Scene { return p.WithLessons(lessons, index) })
}
