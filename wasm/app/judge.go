package app

import (
	"context"
	"sync"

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
func (a *App) homework() *scene.Homework {
	j, p := &a.judge, a.plan
	if j.plan == p {
		return j.homework
	}
	before := j.plan
	j.plan = p
	if before == nil || p.Lesson == nil || before.Lesson == nil || before.Lesson.Index != p.Lesson.Index ||
		before.Scene.Get("lessons") != p.Scene.Get("lessons") {
		j.stop()
		j.homework, j.question = nil, ""
		j.settle(context.Background(), verdict.Verdict{}, false)
		if p.Lesson != nil {
			j.homework, _ = p.Homework(p.Lesson.Index) // a mistake in a goal is reported when its course opens
		}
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
	plan, refusal := homework.Admit(answer)
	if refusal == nil && plan.RunKey == j.question {
		return
	}
	j.stop()
	if refusal != nil {
		j.question = ""
		j.settle(context.Background(), verdict.Refusal(refusal), false)
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	j.question, j.cancel = plan.RunKey, cancel
	j.settle(ctx, j.known(), true)
	go func() {
		var result verdict.Verdict
		err := guarded(func() error {
			report, err := pool.Measure(ctx, plan, func(float64) {})
			if err == nil {
				result, err = homework.Verdict(plan, report)
			}
			return err
		})
		if err != nil {
			result = verdict.Refusal(err)
		}
		j.settle(ctx, result, false)
		a.wake()
	}()
}

func (j *judge) stop() {
	if j.cancel != nil {
		j.cancel()
	}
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
	if a.homework() == nil || awaitsGuess(a.plan) {
		return nil
	}
	j := &a.judge
	j.mu.Lock()
	defer j.mu.Unlock()
	return &Verdict{Verdict: j.verdict, Lesson: a.plan.Lesson.Index + 1, Pending: j.pending, Query: j.query}
}
