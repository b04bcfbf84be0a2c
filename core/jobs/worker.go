package jobs

import (
	"errors"
	"runtime"

	"mlsgd/core/scene"
)

// Lane is a kind of work. A worker serves one lane at a time, so that short
// jobs never wait behind long ones.
type Lane int

// The lanes, most urgent first.
const (
	Views   Lane = iota // what a picture asks for
	Exports             // files, which take as long as they take
	Steps               // the swarm, in short slices
	lanes
)

// Request is a job with all that a worker needs to do it.
type Request struct {
	Lane     Lane
	Plan     *scene.Plan
	Job      Job
	Progress func(share float64) // may be nil
}

// ErrWorkerLost is what a Worker returns for the jobs it held when it ended.
var ErrWorkerLost = errors.New("a worker stopped, perhaps for lack of memory")

// Worker does one request after another. Several callers may wait on it.
type Worker interface {
	Do(Request) (any, error)
	// Stop ends the worker. Calls that wait on it return ErrWorkerLost.
	Stop()
}

// running bounds the jobs under way in this process. A goroutine cannot be
// killed, so without it abandoned jobs could pile up.
var running = make(chan struct{}, 4*maxThreads())

func maxThreads() int { return max(runtime.NumCPU(), 4) }

type outcome struct {
	result any
	err    error
}

type call struct {
	Request
	done chan outcome
}

type localWorker struct {
	calls   chan call
	stopped chan struct{}
}

// NewLocalWorker returns a worker on a goroutine. It calls before, if not nil,
// ahead of each job: where there is one thread, that lets others have a turn.
func NewLocalWorker(before func()) Worker {
	w := &localWorker{calls: make(chan call), stopped: make(chan struct{})}
	go w.serve(before)
	return w
}

func (w *localWorker) serve(before func()) {
	for {
		select {
		case <-w.stopped:
			return
		case e := <-w.calls:
			if before != nil {
				before()
			}
			running <- struct{}{}
			result, err := perform(e.Job, e.Plan)
			<-running
			e.done <- outcome{result, err}
		}
	}
}

func (w *localWorker) Do(r Request) (any, error) {
	e := call{r, make(chan outcome, 1)}
	select {
	case w.calls <- e:
	case <-w.stopped:
	}
	select {
	case o := <-e.done:
		return o.result, o.err
	case <-w.stopped:
		return nil, ErrWorkerLost
	}
}

func (w *localWorker) Stop() { close(w.stopped) }
