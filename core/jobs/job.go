// Package jobs runs a scene's heavy work away from whatever draws it.
//
// A [Job] is a pure function of a plan and of its own fields, so it gives the
// same answer on a goroutine, in a Web Worker or on the spot. Drawing starts no
// job: a view reads [Results], which note what it needs, and whoever drew it then
// hands those needs to a [Scheduler].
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

// Piecewise is work too long for one job. Do takes it one piece further and returns the new
// state, of the same type, which is both a partial result and the next job.
type Piecewise interface {
	Job
	// Progress runs from 0 to 1, which means finished.
	Progress() float64
}

// NextPiece returns the job that follows from a result, or nil if the work is finished.
func NextPiece(result any) Job {
	if state, ok := result.(Piecewise); ok && state.Progress() < 1 {
		return state
	}
	return nil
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

// Source is where a view reads the answers to its jobs. A slot names one use, such
// as "field/0": a new job in a slot replaces the one before, whose answer stands in meanwhile.
// The caller must leave the job's slices and the result unchanged.
type Source interface {
	Get(slot string, job Job) Answer
}

// Need declares that a picture needs a job, and returns what is known of its result: the zero T
// before the first answer.
func Need[T any](s Source, slot string, job Job) (result T, fresh bool, err error) {
	answer := s.Get(slot, job)
	result, ok := answer.Result.(T)
	if !ok && answer.Fresh && answer.Result != nil {
		return result, true, fmt.Errorf("job %T gave a %T, not a %T", job, answer.Result, result)
	}
	return result, answer.Fresh, answer.Err
}

// Follow is Need for piecewise work. It returns the state reached so far, or that of the slot's
// earlier job, or else start.
func Follow[T Piecewise](s Source, slot string, start T) (T, error) {
	answer := s.Get(slot, start)
	if state, ok := answer.Result.(T); ok {
		return state, answer.Err
	}
	return start, answer.Err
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
