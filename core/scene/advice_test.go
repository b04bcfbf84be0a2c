package scene_test

import (
	"testing"

	"mlsgd/core/goal"
	"mlsgd/core/scene/scenetest"
)

func TestNoiseIsNotBlamedForAShiftedMinimum(t *testing.T) {
	for query, want := range map[string]goal.Cause{
		// At ν = 5 the minimum lies 0.26 from the origin, and no rate brings it back.
		"landscape=rastrigin-himmelblau&nu=5&steps=1000&rate=0.0005":      goal.Smoothed,
		"formula=x^2%2By^2&box=-2,2&sigma=2&samples=1&steps=200&rate=0.3": goal.NoiseFloor,
	} {
		if got, err := scenetest.Plan(t, query).Runs[0].Diagnose(t.Context()); got != want || err != nil {
			t.Errorf("%s: %q and %v, want %q", query, got, err, want)
		}
	}
}
