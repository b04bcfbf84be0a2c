package scene

import (
	"context"

	"mlsgd/core/scene/verdict"
)

// Measures returns what a goal may read of one run in a report of the plan.
func (p *Plan) Measures(report *Report, run int) verdict.Measures {
	return p.measures(report.Runs[run], run)
}

func (p *Plan) measures(r RunReport, run int) verdict.Measures {
	m := verdict.Measures{Share: r.Share, Steps: p.Runs[run].Steps(), Evaluations: r.Evaluations}
	if 2*r.Diverged < r.Particles { // the median of a few survivors would flatter the run
		m.F = r.Median
	}
	return m
}

// Judge runs the plan's counterpart of the run that a lesson speaks of, and judges it by the lesson's goal.
func (p *Plan) Judge(ctx context.Context, l Lesson) (verdict.Verdict, error) {
	goal, err := verdict.ParseGoal(l.Goal)
	if err != nil {
		return verdict.Verdict{}, err
	}
	report, err := p.Run(ctx)
	if err != nil {
		return verdict.Verdict{}, err
	}
	return goal.Judge(p.Measures(report, l.Run()))
}
