// Package jobs runs a scene's heavy work away from whatever draws it.
//
// A [Job] is a pure function of a plan and of its own fields, so it gives the
// same answer on a goroutine, in a Web Worker or on the spot. A view asks a
// [Source] for answers every time it is drawn and never waits for one.
package jobs

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"reflect"

	"mlsgd/core/scene"
)

// Job is one piece of work, best kept under 100 ms. It must not read Plan.View
// nor change its own fields: what it needs of the view goes in exported fields.
type Job interface {
	Do(*scene.Plan) (any, error)
}

// landscapeJob is a job whose answer outlives a change of the runs' settings.
type landscapeJob interface {
	LandscapeOnly()
}

// Register lets a job and its result cross to a Web Worker. Call it from init
// with the very types used there: a value or a pointer, not both.
func Register(job Job, result any) {
	gob.Register(job)
	gob.Register(result)
}

// Answer is what a Source knows of a job so far.
type Answer struct {
	Result any   // nil before the slot's first answer
	Fresh  bool  // false while Result belongs to an earlier job of the slot
	Err    error // set only when Fresh
}

// Source answers jobs. A slot names one use, such as "field/0": a new job in a
// slot supersedes the one before, whose answer stands in until its own is there.
// The caller must leave the job's slices and the result unchanged.
type Source interface {
	Get(slot string, job Job) Answer
}

// Ask is Get with a typed result, which is the zero T before the first answer.
func Ask[T any](s Source, slot string, job Job) (result T, fresh bool, err error) {
	answer := s.Get(slot, job)
	result, ok := answer.Result.(T)
	if !ok && answer.Fresh && answer.Result != nil {
		return result, true, fmt.Errorf("job %T gave a %T, not a %T", job, answer.Result, result)
	}
	return result, answer.Fresh, answer.Err
}

// Now returns a Source that computes each answer as it is asked for and
// remembers the last one of each slot. It is for stills, and for one goroutine.
func Now(plan *scene.Plan) Source {
	return &immediate{plan: plan, slots: map[string]answered{}}
}

type immediate struct {
	plan  *scene.Plan
	slots map[string]answered
}

type answered struct {
	job    Job
	answer Answer
}

func (s *immediate) Get(slot string, job Job) Answer {
	if last, ok := s.slots[slot]; ok && sameJob(last.job, job) {
		return last.answer
	}
	result, err := perform(job, s.plan)
	answer := Answer{Result: result, Fresh: true, Err: err}
	s.slots[slot] = answered{job, answer}
	return answer
}

// perform does a job, turning a panic into an error.
func perform(job Job, plan *scene.Plan) (result any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			result, err = nil, fmt.Errorf("internal error in %T: %v", job, cause)
		}
	}()
	if result, err = job.Do(plan); err != nil {
		return nil, err
	}
	return result, nil
}

// sameJob compares by value. A job that holds a NaN differs from itself under
// DeepEqual and would be started again for ever, so the encodings settle it.
func sameJob(a, b Job) bool {
	if reflect.DeepEqual(a, b) {
		return true
	}
	var x, y bytes.Buffer
	return reflect.TypeOf(a) == reflect.TypeOf(b) &&
		gob.NewEncoder(&x).Encode(a) == nil && gob.NewEncoder(&y).Encode(b) == nil &&
		bytes.Equal(x.Bytes(), y.Bytes())
}
