// Package jobstest has sources and pools for tests.
package jobstest

import (
	"bytes"
	"reflect"
	"slices"
	"sync/atomic"
	"testing"

	"mlsgd/core/jobs"
	"mlsgd/core/scene"
)

// Now returns a source that does each job to its end as it is read, and keeps the last answer of each slot.
func Now(plan *scene.Plan) jobs.Source {
	return &immediate{plan, map[string]jobs.Job{}, map[string]jobs.Answer{}}
}

type immediate struct {
	plan    *scene.Plan
	done    map[string]jobs.Job
	answers map[string]jobs.Answer
}

func (s *immediate) Get(slot string, job jobs.Job) jobs.Answer {
	if reflect.DeepEqual(s.done[slot], job) {
		return s.answers[slot]
	}
	s.done[slot] = job
	for job != nil {
		result, err := job.Do(s.plan)
		if err != nil {
			result = nil
		}
		s.answers[slot] = jobs.Answer{Result: result, Fresh: true, Err: err}
		job = jobs.NextPiece(result)
	}
	return s.answers[slot]
}

// Remotes is a pool whose workers are reached only by messages. Each dies,
// with no reply, on its lifetime-th message.
func Remotes(t testing.TB, lifetime int) (pool *jobs.Pool, bytesSent *atomic.Int64) {
	bytesSent = new(atomic.Int64)
	pool = jobs.NewPool(jobs.PoolConfig{Cores: 3, Spawn: func() (jobs.Worker, error) {
		inbox := make(chan []byte, 16)
		remote := jobs.NewRemote(func(parts ...[]byte) {
			message := slices.Concat(parts...)
			bytesSent.Add(int64(len(message)))
			inbox <- message
		}, func() { close(inbox) })
		reply := func(parts ...[]byte) { remote.Receive(bytes.NewReader(slices.Concat(parts...))) }
		export := func(plan *scene.Plan, options string, progress func(float64)) ([]byte, error) {
			progress(0.5)
			if options == "bad" {
				return nil, &scene.Error{Key: "format", Message: "bad format"}
			}
			return []byte(plan.View.Theme), nil
		}
		server := jobs.NewServer(reply, export)
		go func() {
			defer remote.Stop()
			served := 0
			for message := range inbox {
				served++
				if served == lifetime || server.Serve(bytes.NewReader(message)) != nil {
					return
				}
			}
		}()
		return remote, nil
	}})
	t.Cleanup(pool.Close)
	return pool, bytesSent
}
