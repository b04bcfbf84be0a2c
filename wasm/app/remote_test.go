package app

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"mlsgd/core/jobs"
)

// strictWorker is reached only by messages, as a Web Worker is, and fails the
// test when a job or its result cannot make the trip.
type strictWorker struct {
	*jobs.Remote
	t *testing.T
}

func newStrictWorker(t *testing.T) jobs.Worker {
	inbox := make(chan []byte, 16)
	remote := jobs.NewRemote(func(parts ...[]byte) { inbox <- slices.Concat(parts...) }, func() { close(inbox) })
	server := jobs.NewServer(func(parts ...[]byte) { remote.Receive(bytes.NewReader(slices.Concat(parts...))) }, nil)
	go func() {
		for message := range inbox {
			if server.Serve(bytes.NewReader(message)) != nil {
				remote.Stop()
			}
		}
	}()
	return strictWorker{remote, t}
}

func (w strictWorker) Do(r jobs.Request) (any, error) {
	result, err := w.Remote.Do(r)
	if err != nil && strings.Contains(err.Error(), "internal error") && w.t.Context().Err() == nil {
		w.t.Errorf("%s: %v", r.Plan.Scene.Query(), err)
	}
	return result, err
}

func TestEveryViewComesToRestThroughMessages(t *testing.T) {
	views := []string{"view=map", "view=surface", "view=step", "view=continuation", "view=chart", "view=basins",
		"view=theory&theory=variance", "view=theory&theory=sgd", "view=theory&theory=linear", "view=theory&theory=lipschitz"}
	links := []string{
		"landscape=x-sin-x&steps=5", "steps=5&drop=1,1", "landscape=line&batch=2&steps=5", "landscape=ackley&dim=3&steps=5",
	}
	if testing.Short() {
		links = links[:1]
	}
	for _, link := range links {
		u := startOn(t, jobs.PoolConfig{Spawn: func() (jobs.Worker, error) { return newStrictWorker(t), nil }}, "")
		for _, view := range views {
			u.send("open", "", few+link+"&moment=3&"+view)
			if s := u.rest(); s.Problem != nil {
				t.Errorf("%s: %s", s.Query, s.Problem.Message)
			}
		}
	}
}
