package jobs

import "mlsgd/core/scene"

// Results are the answers that one picture is drawn from. They stay as they are while it is drawn,
// and reading them starts nothing: they only note which jobs the picture needs.
type Results struct {
	plan    *scene.Plan
	known   map[string]answered
	needs   map[string]query
	missing bool // some need has no fresh answer
}

// query is a job and the plan that it is asked of.
type query struct {
	job  Job
	plan *scene.Plan
	key  string // of the part of the plan that the job reads
}

func (q query) equal(other query) bool {
	return q.job != nil && other.job != nil && q.key == other.key && sameJob(q.job, other.job)
}

type answered struct {
	query  query
	answer Answer
}

// Get implements Source.
func (r *Results) Get(slot string, job Job) Answer {
	q := query{job, r.plan, r.plan.RunKey}
	if _, ok := job.(landscapeJob); ok {
		q.key = r.plan.LandscapeKey
	}
	r.needs[slot] = q
	known := r.known[slot]
	answer := known.answer
	if !known.query.equal(q) {
		answer = Answer{Result: answer.Result}
	}
	r.missing = r.missing || !answer.Fresh
	return answer
}
