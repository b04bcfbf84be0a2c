package goal

import (
	"math"
	"testing"

	"mlsgd/core/landscape"
)

func TestWhatCountsAsArrived(t *testing.T) {
	found := Goal{Points: [][]float64{{1}, {5}}, Value: 2, Radius: 0.5, Slack: 0.01}
	inBox, below, either := found, Question{Below: Level{3, true}}.apply(found), found
	inBox.Within = landscape.Box{{Lo: 0, Hi: 5}}
	either.Below = Level{3, true}
	for _, c := range []struct {
		about string
		goal  Goal
		x, f  float64
		want  bool
	}{
		{"near any minimiser", found, 5.5, 9, true},
		{"as low, anywhere", found, 99, 2.01, true},
		{"neither", found, 3, 2.02, false},
		{"diverged on the spot", found, 1, math.NaN(), false},
		{"on the edge", inBox, 5, 2, true},
		{"past the edge, however low", inBox, 5.1, -9, false},
		{"at the level", below, 99, 3, true},
		{"near, when only the level was asked for", below, 1, 4, false},
		{"near, when both were", either, 1, 4, true},
		{"no minimum", none(), 0, 0, false},
	} {
		if got := c.goal.Arrived([]float64{c.x}, c.f); got != c.want {
			t.Errorf("%s: %v", c.about, got)
		}
	}
}
