package jobs

import (
	"fmt"
	"io"
	"sync"

	"mlsgd/core/scene"
)

const dataKey = "data"

// Remote is a Worker that is reached by messages, such as a Web Worker. At the
// other end is a Server.
type Remote struct {
	end func()

	mu      sync.Mutex
	wire    wire
	sent    *scene.Plan // the plan that the other end has
	lastID  int
	pending map[int]call // nil once stopped
}

// NewRemote returns a worker that sends its messages with post, and
// calls end once as it stops.
func NewRemote(post Post, end func()) *Remote {
	return &Remote{end: end, wire: wire{post: post}, pending: map[int]call{}}
}

// Do implements Worker.
func (r *Remote) Do(request Request) (any, error) {
	e := call{request, make(chan outcome, 1)}
	if err := r.order(e); err != nil {
		return nil, err
	}
	o := <-e.done
	return o.result, o.err
}

func (r *Remote) order(e call) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.pending == nil {
		return ErrWorkerLost
	}
	r.lastID++
	o := order{ID: r.lastID, Job: e.Job}
	s := e.Plan.Scene
	o.NewKeys = r.sent == nil || r.sent != e.Plan && !r.sent.Scene.Equal(s)
	if o.NewKeys {
		o.Keys = map[string]string{}
		for _, key := range s.Keys() {
			o.Keys[key] = s.Get(key)
		}
		delete(o.Keys, dataKey)
		o.NewData = r.sent == nil || r.sent.Scene.Get(dataKey) != s.Get(dataKey)
		if o.NewData {
			o.Data = s.Get(dataKey)
		}
	}
	if err := r.wire.send(&o); err != nil {
		return fmt.Errorf("internal error: %T cannot be sent to a worker: %w", e.Job, err)
	}
	r.sent, r.pending[o.ID] = e.Plan, e
	return nil
}

// Receive takes a message from the other end.
func (r *Remote) Receive(message io.Reader) {
	var answer reply
	r.mu.Lock()
	err := r.wire.receive(message, &answer)
	e, awaited := r.pending[answer.ID]
	if err == nil && answer.Done {
		delete(r.pending, answer.ID)
	}
	r.mu.Unlock()
	switch {
	case err != nil:
		r.Stop()
	case !awaited:
	case answer.Done:
		e.done <- outcome{answer.Result, answer.err()}
	case e.Progress != nil:
		e.Progress(answer.Share)
	}
}

// Stop implements Worker. It is also to be called when the other end has died.
func (r *Remote) Stop() {
	r.mu.Lock()
	pending := r.pending
	r.pending = nil
	r.mu.Unlock()
	if pending == nil {
		return
	}
	r.end()
	for _, e := range pending {
		e.done <- outcome{err: ErrWorkerLost}
	}
}
