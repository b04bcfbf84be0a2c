package sweepchart

import (
	"fmt"
	"math"
	"testing"

	"mlsgd/render"
)

func TestEveryLineHasAStyleOfItsOwn(t *testing.T) {
	seen := map[string]int{}
	for line := range 36 {
		style := fmt.Sprint(lineStyle(render.ThemeNamed(""), line))
		if other, taken := seen[style]; taken {
			t.Errorf("lines %d and %d look alike", other, line)
		}
		seen[style] = line
	}
}

func TestARateIsPlacedAmongTheCellsAndBeyond(t *testing.T) {
	for rate, want := range map[float64]float64{0.5: -0.5, 1: 0, 2: 0.5, 8: 1.5, 64: 3} {
		if got := placeAmong([]float64{1, 4, 16}, rate); !(math.Abs(got-want) < 1e-12) {
			t.Errorf("%v is at %v, want %v", rate, got, want)
		}
	}
}
