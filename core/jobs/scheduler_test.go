package jobs

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"mlsgd/core/scene"
	"mlsgd/core/scene/scenetest"
)

// count is piecewise work that counts up to To.
type count struct{ At, To int }

func (c count) Do(*scene.Plan) (any, error) { return count{c.At + 1, c.To}, nil }
func (c count) Progress() float64           { return float64(c.At) / float64(c.To) }

func TestReadingResultsStartsNoJob(t *testing.T) {
	plan := scenetest.Plan(t, "")
	synctest.Test(t, func(t *testing.T) {
		pool, _, done := nappers(t, PoolConfig{})
		scheduler := NewScheduler(pool, func() {})
		results := scheduler.Results(plan)
		results.Get("slot", nap{Value: 7})
		synctest.Wait()
		if done.Load() != 0 {
			t.Fatal("reading started a job")
		}
		scheduler.Request(results)
		synctest.Wait()
		if results.Get("slot", nap{Value: 7}).Result != nil {
			t.Error("the results changed under the picture")
		}
		if got := scheduler.Results(plan).Get("slot", nap{Value: 7}); got.Result != 7.0 || !got.Fresh {
			t.Errorf("the next picture reads %+v", got)
		}
	})
}

func TestResolveFinishesPiecesAndTheNeedsThatFollowFromThem(t *testing.T) {
	pool := NewPool(PoolConfig{})
	defer pool.Close()
	reads, got := 0, 0.0
	err := NewScheduler(pool, func() {}).Resolve(t.Context(), scenetest.Plan(t, ""), func(results Source) {
		reads++
		if state, _ := Follow(results, "count", count{To: 50}); state.Progress() == 1 {
			got, _, _ = Need[float64](results, "next", nap{Value: float64(state.At)})
		}
	})
	if err != nil || got != 50 || reads != 3 {
		t.Errorf("got %v after %d reads, error %v", got, reads, err)
	}
}

func TestResolveStopsWithItsContext(t *testing.T) {
	plan := scenetest.Plan(t, "")
	synctest.Test(t, func(t *testing.T) {
		pool, _, _ := nappers(t, PoolConfig{})
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		began := time.Now()
		err := NewScheduler(pool, func() {}).Resolve(ctx, plan, func(results Source) {
			results.Get("slot", nap{Time: time.Hour})
		})
		if !errors.Is(err, context.DeadlineExceeded) || time.Since(began) != time.Second {
			t.Errorf("%v after %v", err, time.Since(began))
		}
	})
}
