package app

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"mlsgd/core/jobs"
	"mlsgd/core/scene"
)

// slowEdit sends an edit that lasts until finish is called, and notes how it ends.
func (u *user) slowEdit(key, value string, ended *[]error) (finish func()) {
	u.config.Patience = time.Millisecond
	gate := make(chan struct{})
	u.enqueue(&action{
		do: func() error {
			return u.edit("", func(p *scene.Plan) scene.Scene {
				<-gate
				return p.With(key, value)
			})
		},
		done: func(err error) { *ended = append(*ended, err) },
	})
	return func() { close(gate) }
}

func TestCommandsWaitInOrderBehindASlowOne(t *testing.T) {
	u := start(t, "particles=20&moment=5")
	u.rest()
	var ended []error
	note := func(err error) { ended = append(ended, err) }
	finish := u.slowEdit("seed", "7", &ended)
	for _, c := range []Command{
		{"set", "seed", "8"}, {"adjust", "samples", "2"}, {"adjust", "samples", "3"}, {"set", "samples", "3"},
		{"set", "particles", "many"},
	} {
		u.Send(c, note)
	}
	u.actions[0].began = time.Now().Add(-time.Second)
	u.Tick(u.now)
	u.Draw(blank{}, u.area, 1)
	if s := u.State(); !s.Waiting || s.Progress == nil || s.Edits != 0 || !u.Whole() || u.Idle() {
		t.Errorf("meanwhile: waiting %v, progress %v, %d edits, whole picture %v",
			s.Waiting, s.Progress, s.Edits, u.Whole())
	}

	finish()
	s := u.rest()
	if s.Waiting || s.Progress != nil || s.Edits != 3 || u.plan.Value("seed")+u.plan.Value("samples") != "83" {
		t.Errorf("in the end: waiting %v, progress %v, %d edits, %s", s.Waiting, s.Progress, s.Edits, s.Query)
	}
	refused := slices.IndexFunc(ended, func(err error) bool { return err != nil })
	if len(ended) != 6 || refused != 5 || s.Problem == nil || s.Problem.Key != "particles" {
		t.Errorf("only the last of six commands should be refused: %v, with the problem %v", ended, s.Problem)
	}
}

func TestCancelGivesUpTheCommandsThatWait(t *testing.T) {
	u := start(t, "particles=20&moment=5")
	before := u.rest().Query
	var ended []error
	finish := u.slowEdit("seed", "7", &ended)
	u.Send(Command{"set", "samples", "3"}, func(err error) { ended = append(ended, err) })
	u.send("cancel", "", "")
	if len(ended) != 2 || !errors.Is(ended[0], ErrCancelled) || !errors.Is(ended[1], ErrCancelled) || u.Waiting() {
		t.Fatalf("the commands ended with %v", ended)
	}
	finish()
	if s := u.rest(); s.Query != before || s.Problem != nil || s.CanUndo {
		t.Errorf("cancelling left %s, the problem %v and CanUndo %v", s.Query, s.Problem, s.CanUndo)
	}
	u.send("set", "seed", "9")
	if u.rest(); u.plan.Value("seed") != "9" {
		t.Error("an edit after cancelling is lost")
	}
}

func TestCancelStopsTheWork(t *testing.T) {
	u := start(t, "particles=20&moment=5")
	u.config.Patience = time.Millisecond
	gate, outcome := make(chan struct{}), make(chan error)
	u.enqueue(&action{do: func() error {
		return u.edit("", func(p *scene.Plan) scene.Scene {
			<-gate
			_, err := scene.Compile(p.With("formula", "x^4"))
			outcome <- err
			return p.Scene
		})
	}})
	u.send("cancel", "", "")
	close(gate)
	if err := <-outcome; !errors.Is(err, context.Canceled) {
		t.Errorf("the work went on, and ended with %v", err)
	}
}

func TestACancelledLinkLeavesTheFirstScene(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	pool := jobs.NewPool(jobs.PoolConfig{})
	defer pool.Close()
	a, err := New(ctx, Config{Pool: pool, Link: "landscape=ackley", Wake: func() {}})
	if err != nil {
		t.Fatal(err)
	}
	defer a.Close()
	if s := a.State(); s.Query != "v=2" || s.Problem == nil || !strings.Contains(s.Problem.Message, "cancelled") {
		t.Errorf("it shows %s with the problem %v", s.Query, s.Problem)
	}
	if err := a.Do(Command{Do: "open", Value: "landscape=ackley"}); err != nil {
		t.Error(err)
	}
}
