package jobs

import (
	"context"
	"errors"
	"math"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"mlsgd/core/scene"
	"mlsgd/core/scene/scenetest"
	"mlsgd/core/swarm"
)

// nap is a job that takes a set time and gives back its value.
type nap struct {
	Time  time.Duration
	Value float64
}

func (n nap) Do(*scene.Plan) (any, error) {
	time.Sleep(n.Time)
	if n.Value < 0 {
		panic("negative")
	}
	return n.Value, nil
}

// Nap is nap, for the tests outside the package.
type Nap = nap

func init() { Register(nap{}, 0.0) }

// napper is a worker for naps on synctest's clock, which counts what it is given.
type napper struct {
	turn    chan struct{}
	stopped chan struct{}
	jobs    *atomic.Int32
}

func (w napper) Do(r Request) (any, error) {
	w.jobs.Add(1)
	select {
	case w.turn <- struct{}{}:
	case <-w.stopped:
		return nil, ErrWorkerLost
	}
	select {
	case <-time.After(r.Job.(nap).Time):
		<-w.turn
		return r.Job.(nap).Value, nil
	case <-w.stopped:
		return nil, ErrWorkerLost
	}
}

func (w napper) Stop() { close(w.stopped) }

func nappers(t *testing.T, config PoolConfig) (pool *Pool, spawned, jobs *atomic.Int32) {
	spawned, jobs = new(atomic.Int32), new(atomic.Int32)
	config.Spawn = func() (Worker, error) {
		spawned.Add(1)
		return napper{make(chan struct{}, 1), make(chan struct{}), jobs}, nil
	}
	pool = NewPool(config)
	t.Cleanup(pool.Close)
	return pool, spawned, jobs
}

func TestPanicBecomesAnError(t *testing.T) {
	pool := NewPool(PoolConfig{})
	defer pool.Close()
	_, err := pool.Do(t.Context(), Request{Plan: scenetest.Plan(t, ""), Job: nap{Value: -1}})
	if err == nil || !strings.Contains(err.Error(), "negative") {
		t.Fatalf("got %v", err)
	}
}

func TestWorkersStartOnNeedAndAViewNeverWaitsForTheSwarm(t *testing.T) {
	plan := scenetest.Plan(t, "threads=2")
	synctest.Test(t, func(t *testing.T) {
		pool, spawned, _ := nappers(t, PoolConfig{Cores: 8})
		began := time.Now()
		var group sync.WaitGroup
		for range 10 {
			group.Go(func() {
				if _, err := pool.Do(t.Context(), Request{Lane: Steps, Plan: plan, Job: nap{Time: time.Second}}); err != nil {
					t.Error(err)
				}
			})
		}
		synctest.Wait()
		if spawned.Load() != 2 {
			t.Errorf("%d workers for two threads", spawned.Load())
		}
		if _, err := pool.Do(t.Context(), Request{Lane: Views, Plan: plan, Job: nap{}}); err != nil || time.Since(began) > 0 {
			t.Errorf("the view took %v, error %v", time.Since(began), err)
		}
		group.Wait()
		if took := time.Since(began); took != 5*time.Second {
			t.Errorf("ten seconds of work on two threads took %v", took)
		}
		time.Sleep(2 * idleLife)
		if pool.Workers() != 1 {
			t.Errorf("%d workers are left idle", pool.Workers())
		}
	})
}

func TestWorkerStuckOnStaleWorkIsReplaced(t *testing.T) {
	plan := scenetest.Plan(t, "threads=1")
	synctest.Test(t, func(t *testing.T) {
		pool, _, _ := nappers(t, PoolConfig{})
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err := pool.Do(ctx, Request{Lane: Steps, Plan: plan, Job: nap{Time: time.Hour}})
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Fatal(err)
		}
		began := time.Now()
		got, err := pool.Do(t.Context(), Request{Lane: Steps, Plan: plan, Job: nap{Value: 7}})
		if got != 7.0 || err != nil || time.Since(began) != time.Second {
			t.Errorf("the job queued behind gave %v, %v after %v", got, err, time.Since(began))
		}
	})
}

func TestSilentWorkerIsReplacedButASlowJobStillEnds(t *testing.T) {
	plan := scenetest.Plan(t, "")
	synctest.Test(t, func(t *testing.T) {
		pool, spawned, _ := nappers(t, PoolConfig{Silence: time.Second})
		got, err := pool.Do(t.Context(), Request{Plan: plan, Job: nap{Time: 10 * time.Second, Value: 7}})
		if got != 7.0 || err != nil || spawned.Load() != 3 {
			t.Errorf("got %v, %v with %d workers; want tries of 1, 4 and 16 s", got, err, spawned.Load())
		}
	})
}

// doomed is a worker that dies on its first job.
type doomed struct{}

func (doomed) Do(Request) (any, error) { return nil, ErrWorkerLost }
func (doomed) Stop()                   {}

func TestDeadWorkersJobIsRunAgainButNotForEver(t *testing.T) {
	for deaths, wantErr := range map[int32]error{maxLosses - 1: nil, 100: ErrWorkerLost} {
		var spawned atomic.Int32
		pool := NewPool(PoolConfig{Spawn: func() (Worker, error) {
			if spawned.Add(1) <= deaths {
				return doomed{}, nil
			}
			return NewLocalWorker(nil), nil
		}})
		if _, err := pool.Do(t.Context(), Request{Plan: scenetest.Plan(t, ""), Job: nap{}}); !errors.Is(err, wantErr) {
			t.Errorf("after %d deaths: %v", deaths, err)
		}
		pool.Close()
	}
}

func TestStandInTakesHeavyWorkOnlyIfNoWorkerCanStart(t *testing.T) {
	light, heavy := scenetest.Plan(t, ""), scenetest.Plan(t, "samples=100000")
	synctest.Test(t, func(t *testing.T) {
		standIn := napper{make(chan struct{}, 1), make(chan struct{}), new(atomic.Int32)}
		pool := NewPool(PoolConfig{StandIn: standIn, Spawn: func() (Worker, error) {
			time.Sleep(time.Minute)
			return nil, errors.New("forbidden")
		}})
		began := time.Now()
		for i, plan := range []*scene.Plan{light, heavy} {
			if _, err := pool.Do(t.Context(), Request{Plan: plan, Job: nap{}}); err != nil ||
				time.Since(began) != time.Duration(i)*time.Minute {
				t.Errorf("plan %d: %v after %v", i, err, time.Since(began))
			}
		}
		if _, err := pool.Do(t.Context(), Request{Lane: Exports, Plan: light, Job: Export{}}); err == nil ||
			!strings.Contains(err.Error(), "forbidden") {
			t.Errorf("an export with no worker: %v", err)
		}
	})
}

func TestSchedulerRunsOnlyTheNewestAndStandsInMeanwhile(t *testing.T) {
	plan, reseeded, elsewhere := scenetest.Plan(t, ""), scenetest.Plan(t, "seed=2"), scenetest.Plan(t, "landscape=x-sin-x")
	synctest.Test(t, func(t *testing.T) {
		pool, _, jobs := nappers(t, PoolConfig{})
		scheduler := NewScheduler(pool, func() {})
		expect := func(plan *scene.Plan, value, want float64, wantFresh bool) {
			t.Helper()
			results := scheduler.Results(plan)
			got, fresh, err := Need[float64](results, "slot", nap{100 * time.Millisecond, value})
			if got != want || fresh != wantFresh || err != nil {
				t.Errorf("needed %v: got %v, fresh %v, %v", value, got, fresh, err)
			}
			scheduler.Request(results)
		}
		for value := range 50 {
			expect(plan, float64(value+1), 0, false)
		}
		time.Sleep(150 * time.Millisecond)
		expect(plan, 50, 1, false)
		time.Sleep(time.Second)
		expect(plan, 50, 50, true)
		if jobs.Load() != 2 || scheduler.Pending() {
			t.Errorf("%d jobs were run, pending: %v", jobs.Load(), scheduler.Pending())
		}
		expect(reseeded, 50, 50, false)
		expect(elsewhere, 50, 0, false)
		scheduler.Request(scheduler.Results(elsewhere))
		if scheduler.Pending() {
			t.Error("a slot that is no longer asked for is still at work")
		}
		time.Sleep(time.Minute)
	})
}

func TestJobWithNaNEqualsItself(t *testing.T) {
	if !sameJob(nap{Value: math.NaN()}, nap{Value: math.NaN()}) || sameJob(nap{Value: math.NaN()}, nap{Value: 1}) {
		t.Error("NaN is compared wrongly")
	}
}

func TestAdvanceStopsShortOfAnEndlessRun(t *testing.T) {
	plan := scenetest.Plan(t, "landscape=rastrigin&sigma=0,1&steps=5,900000000&samples=1000")
	result, err := Advance{To: plan.Length(), Slice: 80 * time.Millisecond, N: 8}.Do(plan)
	if err != nil {
		t.Fatal(err)
	}
	if step := result.(*swarm.Block).Step; step < 1 || step > 1e5 {
		t.Errorf("one slice took %d steps", step)
	}
}
