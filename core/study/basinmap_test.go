package study

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"mlsgd/core/jobs/jobstest"
)

func TestACostlyMapIsRunOnlyAlongItsBordersAndIsRightAtEveryStop(t *testing.T) {
	// A step multiplies x by 1 − rate, so a start has arrived after k steps if it lies within radius/(1 − rate)ᵏ.
	const rate, radius = 0.002, 0.3
	plan := compile(t, "formula", "(x^2+y^2)/2", "box", "-2,2", "sigma", "0", "rate", "0.002", "steps", "750",
		"method", "sgd", "radius", "0.3")
	source := jobstest.Now(plan)
	m, _, err := Basins(source, plan, 0, WholeRun)
	if err != nil {
		t.Fatal(err)
	}
	m.First.Complete = 64
	if m, err = FollowBasins(source, plan, 0, WholeRun); err != nil || m.Side != 256 {
		t.Fatalf("side %d, error %v", m.Side, err)
	}
	for stop, step := range m.First.Stops {
		wrong := 0
		for cell, outcome := range m.Grid(stop) {
			x, y := -2+(float64(cell%256)+0.5)/64, -2+(float64(cell/256)+0.5)/64
			if (math.Hypot(x, y)*math.Pow(1-rate, float64(step)) <= radius) != (outcome == Arrived) {
				wrong++
			}
		}
		if wrong > 12 { // where the circle bulges between two coarse starts
			t.Errorf("%d cells are wrong at step %d", wrong, step)
		}
	}
	run := 0
	for _, tile := range m.finest.tiles {
		run += len(tile.Cells)
	}
	if run > 256*256/3 {
		t.Errorf("%d starts were run on the finest grid", run)
	}
}

func TestSpecksAllOverPutEverySquareInDoubt(t *testing.T) {
	colours := make([]Outcome, 64*64)
	colours[10*64+10] = Arrived
	if doubtful := borders(colours, 64); len(slices.DeleteFunc(doubtful, func(d bool) bool { return !d })) != 4 {
		t.Error("one speck is a corner of four squares")
	}
	for _, share := range []float64{0.01, 0.05, 0.15, 0.3, 0.5} {
		random := rand.New(rand.NewPCG(1, 2))
		for cell := range colours {
			colours[cell] = 0
			if random.Float64() < share {
				colours[cell] = Arrived
			}
		}
		if slices.Contains(borders(colours, 64), false) {
			t.Errorf("specks on %g of the cells would be thinned out", share)
		}
	}
}
