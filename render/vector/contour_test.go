package vector

import (
	"math"
	"testing"

	"mlsgd/render"
	"mlsgd/render/internal/sampler"
)

func TestContoursOfAConeAreClosedCircles(t *testing.T) {
	area := render.Rect{X: 20, Y: 30, W: 400, H: 400}
	cone := sampler.Field(81, 81, 5, func(x, y float64) float64 { return min(1, 2*math.Hypot(x-0.5, y-0.5)) })
	circles, lines := 0, contours(cone, area, area)
	for first, i := 0, 0; i < len(lines); i++ {
		if p := lines[i]; !p.Finite() {
			if circles++; lines[first] != lines[i-1] {
				t.Errorf("contour %d is open", circles)
			}
			first = i + 1
		} else if r := math.Hypot(p.X-220, p.Y-230); math.Abs(r-40*math.Round(r/40)) > 0.1 {
			t.Fatalf("a contour passes at radius %g", r)
		}
	}
	if circles != 4 {
		t.Errorf("%d circles", circles)
	}
}
