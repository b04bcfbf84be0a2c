package jobs

import (
	"context"

	"mlsgd/core/scene"
)

// checkLesson is the job of finding the mistake in a lesson of the plan's sequence.
type checkLesson struct{ Index int }

func init() { Register(checkLesson{}, false) }

// Do implements Job.
func (c checkLesson) Do(plan *scene.Plan) (any, error) { return nil, plan.CheckLesson(c.Index) }

// CheckLessons is Plan.CheckLessons on a worker, one lesson at a time.
func (p *Pool) CheckLessons(ctx context.Context, plan *scene.Plan) error {
	for i := range plan.Lessons() {
		if _, err := p.Do(ctx, Request{Lane: Exports, Plan: plan, Job: checkLesson{i}}); err != nil {
			return err
		}
	}
	return nil
}
