package app

import (
	"math"
	"slices"
	"strconv"

	"mlsgd/core/scene"
	"mlsgd/core/scene/prose"
	"mlsgd/core/scene/verdict"
)

// LessonState is the open lesson.
type LessonState struct {
	Index   int         `json:"index"` // from 0
	Count   int         `json:"count"`
	Chapter string      `json:"chapter"`
	Title   string      `json:"title"`
	Text    prose.Text  `json:"text"`
	Predict *Prediction `json:"predict"`

	// The rest is empty while a prediction is awaited.
	Try  prose.Text `json:"try"`
	Goal string     `json:"goal"`
	// The controls that Try needs, and the layers if it needs their editor. They are of the run that
	// the lesson speaks of, whichever is in focus.
	Controls []scene.Control `json:"controls"`
	Layers   []LayerBand     `json:"layers"`
}

// Prediction is a lesson's question. It is answered by setting the key guess.
type Prediction struct {
	Question prose.Text   `json:"question"`
	Choices  []prose.Text `json:"choices"`
	Guess    int          `json:"guess"`  // from 1; 0 before the student has chosen
	Answer   int          `json:"answer"` // from 1; 0 before then, or if the lesson has none
}

// Verdict says whether the scene meets the open lesson's goal.
type Verdict struct {
	verdict.Verdict
	Lesson  int    `json:"lesson"`  // from 1
	Pending bool   `json:"pending"` // the scene is being run, and the rest is of the one before
	Query   string `json:"query"`   // of the link to hand in
}

func (a *App) openLesson(index int) error {
	if index < 0 || index >= len(a.plan.Lessons()) {
		return nil
	}
	return a.open(a.plan.LessonScene(index))
}

// resetLesson keeps the prediction, which is not to be asked for twice.
func (a *App) resetLesson() error {
	if a.plan.Lesson == nil {
		return nil
	}
	return a.open(a.plan.LessonScene(a.lessonIndex()).With("guess", a.plan.Value("guess")))
}

// isRevealed reports whether the run has come to its end since the guess was made.
func (a *App) isRevealed(finished bool) bool {
	guess := a.plan.Value("guess")
	if finished || guess == "" {
		a.revealed = guess
	}
	return guess != "" && guess == a.revealed
}

// lessonIndex is the open lesson, or -1.
func (a *App) lessonIndex() int {
	if a.plan.Lesson == nil {
		return -1
	}
	return a.plan.Lesson.Index
}

// guess takes the student's prediction, and then plays.
func (a *App) guess(choice string) error {
	err := a.edit("", func(p *scene.Plan) scene.Scene { return p.With("guess", choice) })
	if err == nil && choice != "" {
		a.goTo(0)
		a.play()
	}
	return err
}

// describeLessons fills in the menu of lessons, and the open one.
func (a *App) describeLessons(s *State) {
	lessons := a.plan.Lessons()
	s.Chapters = scene.Chapters(lessons)
	for _, lesson := range lessons {
		s.Lessons = append(s.Lessons, lesson.Title)
	}
	s.Course, s.CourseName, s.OwnCourse = a.courseState(), a.plan.Value("coursename"), a.plan.OwnLessons() != nil
	l := a.plan.Lesson
	if l == nil {
		return
	}
	s.Lesson = &LessonState{
		Index: l.Index, Count: l.Count, Chapter: s.Chapters[l.Index], Title: l.Title, Text: prose.Parse(l.Text),
		Predict: a.prediction(), Try: prose.Text{}, Controls: []scene.Control{}, Layers: []LayerBand{},
	}
	if !a.plan.Scene.AwaitsGuess() {
		s.Lesson.Try, s.Lesson.Goal = prose.Parse(l.Try), l.Goal
		a.describeLessonControls(s.Lesson)
	}
}

func (a *App) prediction() *Prediction {
	asked := a.plan.Lesson.Predict
	if asked == nil {
		return nil
	}
	p := &Prediction{Question: prose.Parse(asked.Question), Choices: []prose.Text{}}
	for _, choice := range asked.Choices[:min(len(asked.Choices), scene.MaxChoices)] {
		p.Choices = append(p.Choices, prose.Parse(choice))
	}
	if guess, _ := strconv.Atoi(a.plan.Value("guess")); guess > 0 {
		p.Guess, p.Answer = guess, asked.Answer
	}
	return p
}

func (a *App) lessonRun() int { return min(a.plan.Lesson.Run(), len(a.plan.Runs)-1) }

// lessonPanel is the top and bottom of the lesson's run as it was last drawn, or else zero.
func (a *App) lessonPanel() [2]float64 {
	for _, panel := range a.panels {
		if a.plan.Lesson != nil && panel.Run == a.lessonRun() {
			return [2]float64{math.Round(panel.Rect.Y), math.Round(panel.Rect.Bottom())}
		}
	}
	return [2]float64{}
}

// describeLessonControls lists the controls in the lesson's order, each followed by those that it brings.
func (a *App) describeLessonControls(s *LessonState) {
	controls := a.controls(a.lessonRun())
	for _, name := range a.plan.Lesson.ControlNames() {
		if name == "layers" {
			s.Layers = a.layerBands(a.lessonRun())
		}
		one := scene.Lesson{Controls: name}
		for _, c := range controls {
			// The widths are shown in one of their two forms.
			isOtherForm := c.Name != name && (c.Name == "nu" || c.Name == "sigma" && name != "layers")
			isShown := slices.ContainsFunc(s.Controls, func(shown scene.Control) bool { return shown.Key == c.Key })
			if one.Offers(c.Name) && !isOtherForm && !isShown {
				s.Controls = append(s.Controls, c)
			}
		}
	}
}
