package lessons

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mlsgd/core/scene"
	"mlsgd/core/scene/scenetest"
	"mlsgd/core/swarm"
)

// reader checks a lesson phrase by phrase, and strikes out each phrase that it has checked.
type reader struct {
	*testing.T
	plan   *scene.Plan // as the lesson opens
	lesson scene.Lesson
	left   string
}

func open(t *testing.T, lesson scene.Lesson) *reader {
	text := lesson.Text + " " + lesson.Try
	if lesson.Predict != nil {
		text += " " + lesson.Predict.Question
	}
	return &reader{t, scenetest.Plan(t, "lesson="+lesson.Name), lesson, text}
}

// says checks that the lesson has a phrase.
func (r *reader) says(format string, args ...any) {
	r.Helper()
	phrase := fmt.Sprintf(format, args...)
	if !strings.Contains(r.left, phrase) {
		r.Errorf("the lesson does not say %q", phrase)
	}
	r.left = strings.Replace(r.left, phrase, "…", 1)
}

// quotes checks that the lesson's next percentages are these, in this order.
func (r *reader) quotes(shares ...string) {
	r.Helper()
	for _, share := range shares {
		next := regexp.MustCompile(percent).FindString(r.left)
		if next != share {
			r.Errorf("the lesson says %q where the picture has %q", next, share)
		}
		r.left = strings.Replace(r.left, next, "…", 1)
	}
}

func (r *reader) that(claim string, holds bool) {
	r.Helper()
	if !holds {
		r.Errorf("it is not true that %s", claim)
	}
}

// predicts checks the right answer to the lesson's question.
func (r *reader) predicts(answer string) {
	r.Helper()
	if p := r.lesson.Predict; p.Choices[p.Answer-1] != answer {
		r.Errorf("the answer is %q, not %q", answer, p.Choices[p.Answer-1])
	}
}

func (r *reader) screen() screen { return draw(r.T, r.plan) }

func (r *reader) compile(s scene.Scene) *scene.Plan {
	r.Helper()
	plan, err := scene.Compile(s)
	if err != nil {
		r.Fatal(err)
	}
	return plan
}

// control returns one of the controls that the lesson shows.
func (r *reader) control(plan *scene.Plan, name string) scene.Control {
	r.Helper()
	controls := plan.Focused(r.lesson.Run()).Controls()
	i := slices.IndexFunc(controls, func(c scene.Control) bool { return c.Name == name })
	setting, _, _ := strings.Cut(name, ".")
	if i < 0 || !slices.Contains(r.lesson.ControlNames(), setting) {
		r.Fatalf("the lesson has no control %s", name)
	}
	return controls[i]
}

// after is the plan once some of the lesson's controls are set, each given as name=value.
func (r *reader) after(changes ...string) *scene.Plan {
	r.Helper()
	plan := r.plan
	for _, change := range changes {
		name, value, _ := strings.Cut(change, "=")
		plan = r.compile(plan.With(r.control(plan, name).Key, value))
	}
	return plan
}

// with is a plan with any setting changed, to measure more than the lesson shows.
func (r *reader) with(plan *scene.Plan, key, value string) *scene.Plan {
	r.Helper()
	return r.compile(plan.With(key, value))
}

// only is a plan with some of its runs, to save running the others.
func (r *reader) only(plan *scene.Plan, runs ...int) *scene.Plan {
	s := plan.Scene
	for other := len(plan.Runs) - 1; other >= 0; other-- {
		if !slices.Contains(runs, other) {
			s = s.RemoveRun(other)
		}
	}
	return r.compile(s)
}

func (r *reader) results(plan *scene.Plan) []scene.RunReport {
	r.Helper()
	report, err := plan.Run(r.Context())
	if err != nil {
		r.Fatal(err)
	}
	return report.Runs
}

func (r *reader) result(plan *scene.Plan, run int) scene.RunReport {
	r.Helper()
	return r.results(r.only(plan, run))[0]
}

type lessonRun struct {
	lesson string
	run    int
}

// openings saves running a lesson again for each check.
var openings = map[lessonRun]scene.RunReport{}

// opened is the result of a run as the lesson has it.
func (r *reader) opened(run int) scene.RunReport {
	key := lessonRun{r.lesson.Name, run}
	if _, known := openings[key]; !known {
		openings[key] = r.result(r.plan, run)
	}
	return openings[key]
}

// tuned is the result of a run after Compare fairly, on its own budget.
func (r *reader) tuned(plan *scene.Plan, run int) scene.RunReport {
	r.Helper()
	// Tuning leaves the user's own keys alone, so they go under it, in a lesson.
	course, err := json.Marshal([]scene.Lesson{{Title: "To tune", Scene: r.only(plan, run).Scene}})
	if err != nil {
		r.Fatal(err)
	}
	s, err := scene.FromKeys(map[string]string{"lessons": string(course), "tune": "true"})
	if err != nil {
		r.Fatal(err)
	}
	result := r.results(r.compile(s))[0]
	if result.Tuning == nil || len(result.Tuning.Chosen) == 0 {
		r.Fatalf("nothing of %s was tuned", result.Label)
	}
	r.Logf("%s, tuned to %s: share %v, f %v", result.Label, result.Tuning.Summary(), result.Share, *result.Median)
	return result
}

// path is that of a run's first particle.
func (r *reader) path(plan *scene.Plan, run int) (points [][]float64) {
	err := plan.Runs[run].Trace(r.Context(), plan.Runs[run].Begin(0, 1), func(b *swarm.Block) error {
		points = append(points, b.Position(0))
		return nil
	})
	if err != nil {
		r.Fatal(err)
	}
	return points
}

// ends returns one coordinate of every particle at the end of a run.
func (r *reader) ends(plan *scene.Plan, run, coordinate int) (xs []float64) {
	err := plan.Runs[run].Finish(r.Context(), 0, plan.Runs[run].Particles, 1, func(b *swarm.Block) error {
		for i := range b.N {
			xs = append(xs, b.Position(i)[coordinate])
		}
		return nil
	}, nil)
	if err != nil {
		r.Fatal(err)
	}
	return xs
}

// beats reports whether a's share is above b's by more than chance.
func beats(a, b scene.RunReport) bool { return a.Interval[0] > b.Interval[1] }

// eachLesson runs a subtest for every built-in lesson.
func eachLesson(t *testing.T, test func(r *reader)) {
	for _, lesson := range scenetest.Plan(t, "").Lessons() {
		t.Run(lesson.Name, func(t *testing.T) { test(open(t, lesson)) })
	}
}
