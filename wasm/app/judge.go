package app

import (
	"context"
	"sync"

	"mlsgd/core/jobs"
	"mlsgd/core/scene"
	"mlsgd/core/scene/verdict"
)

// judge runs the scene to its end in the background, to say at once whether it meets its lesson's goal.
type judge struct {
	plan     *scene.Plan     // that the rest is of
	homework *scene.Homework // nil unless the plan is a lesson with a goal
	question string          // equal for two plans while their verdicts are
	query    string
	cancel   context.CancelFunc

	mu      sync.Mutex
	verdict verdict.Verdict
	pending bool
}

// homework returns the open lesson if it has a goal, and starts judging the scene if that has not begun.
// It compiles nothing itself, since State calls it and must not wait.
func (a *App) homework() *scene.Homework {
	j, p := &a.judge, a.plan
	if j.plan == p {
		return j.homework
	}
	before := j.plan
	j.plan = p
	isSameLesson := before != nil && before.Lesson != nil && p.Lesson != nil && before.Lesson.Index == p.Lesson.Index
	if !isSameLesson || before.Scene.Get("lessons") != p.Scene.Get("lessons") {
		j.homework = nil
		if p.Lesson != nil {
			j.homework, _ = p.Homework(p.Lesson.Index) // a mistake in a goal is reported when its course opens
		}
	}
	if !isSameLesson || j.homework == nil {
		j.forget()
	}
	if j.homework != nil {
		a.startJudging()
	}
	return j.homework
}

func (a *App) startJudging() {
	j, homework, pool := &a.judge, a.judge.homework, a.config.Pool
	answer := a.plan.Scene.With("author", "")
	query, tooLong := a.linkOf(answer)
	if tooLong {
		query, _ = answer.WithoutCourse().Link()
	}
	j.query = query
	question := homework.Key(answer)
	if question == j.question {
		return
	}
	j.stop()
	ctx, cancel := context.WithCancel(context.Background())
	j.question, j.cancel = question, cancel
	j.settle(ctx, j.known(), true)
	go func() {
		var result verdict.Verdict
		err := guarded(func() (err error) {
			result, err = judgeOn(ctx, pool, homework, answer)
			return err
		})
		if err != nil {
			result = verdict.Refusal(err)
		}
		j.settle(ctx, result, false)
		a.wake()
	}()
}

func judgeOn(ctx context.Context, pool *jobs.Pool, h *scene.Homework, answer scene.Scene) (verdict.Verdict, error) {
	plan, err := h.Admit(answer.WithContext(ctx))
	if err != nil {
		return verdict.Verdict{}, err
	}
	return h.Judge(plan, func(p *scene.Plan) (*scene.Report, error) { return pool.Measure(ctx, p, func(float64) {}) })
}

func (j *judge) stop() {
	if j.cancel != nil {
		j.cancel()
	}
}

func (j *judge) forget() {
	j.stop()
	j.question = ""
	j.settle(context.Background(), verdict.Verdict{}, false)
}

// settle records a verdict, unless the scene that it is of has been replaced.
func (j *judge) settle(ctx context.Context, v verdict.Verdict, pending bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if ctx.Err() == nil {
		j.verdict, j.pending = v, pending
	}
}

func (j *judge) known() verdict.Verdict {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.verdict
}

// verdict is nil if there is no goal to show.
func (a *App) verdict() *Verdict {
	if a.homework() == nil || a.plan.Scene.AwaitsGuess() {
		return nil
	}
	j := &a.judge
	j.mu.Lock()
	defer j.mu.Unlock()
	return &Verdict{Verdict: j.verdict, Lesson: a.plan.Lesson.Index + 1, Pending: j.pending, Query: j.query}
}
