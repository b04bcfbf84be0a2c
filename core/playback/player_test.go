package playback

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"mlsgd/core/jobs"
	"mlsgd/core/jobs/jobstest"
	"mlsgd/core/scene"
	"mlsgd/core/scene/scenetest"
	"mlsgd/core/swarm"
)

func newPlayer(t *testing.T, pool *jobs.Pool) (reach func(*scene.Plan, int) *Picture, player *Player) {
	arrived := make(chan struct{}, 1)
	player = NewPlayer(pool, func() {
		select {
		case arrived <- struct{}{}:
		default:
		}
	})
	return func(plan *scene.Plan, moment int) *Picture {
		t.Helper()
		for player.Want(plan, moment); player.View().Working; {
			select {
			case <-arrived:
			case <-time.After(time.Minute):
				t.Fatal("the player is stuck")
			}
		}
		view := player.View()
		if view.Err != nil || view.Picture.Moment != moment || !view.Picture.Serves(plan) {
			t.Fatalf("wanted moment %d, got %+v", moment, view)
		}
		return view.Picture
	}, player
}

// checkPicture compares a picture with one block taken there in one go.
func checkPicture(t *testing.T, plan *scene.Plan, picture *Picture) {
	t.Helper()
	digest := func(blocks ...*swarm.Block) string {
		var d swarm.Digest
		for _, b := range blocks {
			d.Add(b)
		}
		return d.String()
	}
	for i, run := range plan.Runs {
		direct := func(b *swarm.Block) *swarm.Block {
			if err := run.Advance(b, plan.StepOf(i, picture.Moment)); err != nil {
				t.Fatal(err)
			}
			return b
		}
		got, want := picture.Runs[i], direct(run.Begin(0, run.Particles))
		if digest(got.Blocks...) != digest(want) || got.Tally.Arrived != want.Tally.Arrived {
			t.Errorf("run %d differs at moment %d", i, picture.Moment)
		}
		for j, start := range plan.View.Dropped {
			want := direct(run.BeginAt(run.Particles+j, slices.Clone(start)))
			if !slices.Equal(got.Dropped.Position(j), want.Position(0)) {
				t.Errorf("dropped particle %d of run %d differs at moment %d", j, i, picture.Moment)
			}
		}
	}
}

func TestScrubbingAmongScenesAlwaysShowsTheTrueRun(t *testing.T) {
	const base = "particles=300&steps=60&"
	var plans []*scene.Plan
	for _, query := range []string{
		"", "drop=1,1", "drop=1,1;-1,0.5", "retune=30:0.002", "retune=30:0.002,31:0.0001", "seed=2", "fair=true", "slice=2,1",
	} {
		plans = append(plans, scenetest.Plan(t, base+query))
	}
	pool, _ := jobstest.Remotes(t, 40)
	reach, player := newPlayer(t, pool)
	random := rand.New(rand.NewPCG(1, 2))
	for range 80 {
		passing, plan := plans[random.IntN(len(plans))], plans[random.IntN(len(plans))]
		player.Want(passing, random.IntN(passing.Length()))
		checkPicture(t, plan, reach(plan, random.IntN(plan.Length()+1)))
	}
}

func TestNewRateGoesOnFromThePictureShown(t *testing.T) {
	reach, _ := newPlayer(t, jobs.NewPool(jobs.PoolConfig{}))
	before := reach(scenetest.Plan(t, "particles=100"), 300)
	retuned := scenetest.Plan(t, "particles=100&retune=300:0.001")
	if after := reach(retuned, 300); after.Runs[1].Blocks[0] != before.Runs[1].Blocks[0] {
		t.Error("the steps before the change were taken again")
	}
	checkPicture(t, retuned, reach(retuned, 310))
}

func TestStillsShowWhatThePlayerShows(t *testing.T) {
	plan := scenetest.Plan(t, "particles=300&steps=300")
	reach, _ := newPlayer(t, jobs.NewPool(jobs.PoolConfig{}))
	reach(plan, 401)
	live := reach(plan, 377)
	still, err := Snapshots(t.Context(), plan, 377)
	if err != nil {
		t.Fatal(err)
	}
	got, want := still[1].Blocks[0].Trail.Path(5), live.Runs[1].Blocks[0].Trail.Path(5)
	if len(got) != jobs.TrailLength || !slices.Equal(got, want) || still[1].Sigma != plan.Runs[1].Layers[1].Sigma {
		t.Errorf("trails %v and %v, σ %v", got, want, still[1].Sigma)
	}
}

func TestCheckpointsStayWithinTheirMemory(t *testing.T) {
	plan := scenetest.Plan(t, "")
	for _, numbers := range []int{10, 1 << 20, 1 << 24} {
		runs := []*swarm.Snapshot{{Blocks: []*swarm.Block{{X: make(swarm.Floats, numbers)}}}}
		var c checkpoints
		for moment := range plan.Length() + 1 {
			c.add(&Picture{Plan: plan, Moment: moment, Runs: runs})
		}
		if want := min(maxCheckpoints, checkpointBytes/c.last.bytes()); len(c.kept) != want {
			t.Errorf("%d pictures of %d numbers are kept, want %d", len(c.kept), numbers, want)
		}
	}
}
