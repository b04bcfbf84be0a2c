package figure

import (
	"slices"
	"testing"

	"mlsgd/render"
	"mlsgd/render/internal/record"
)

func dashed(l record.Line) bool { return l.Stroke.Dash != nil }

// linesOf are the lines in a run's colour, however faint.
func linesOf(c *record.Canvas, color render.Color) []record.Line {
	return slices.DeleteFunc(slices.Clone(c.Lines), func(l record.Line) bool {
		l.Stroke.Color.A = color.A
		return l.Stroke.Color != color || !slices.ContainsFunc(l.Points, render.Point.Finite)
	})
}

func TestDefaultCameraSeesThePathsOfThePresets(t *testing.T) {
	for _, preset := range []string{"conditioning", "norms"} {
		f := frameOf(t, "view=surface preset="+preset)
		if orbit := f.Plan.View.Orbit; orbit != [3]float64{-30, 48, 1} {
			t.Fatalf("the default orbit is now %v, which terrain's camera must know", orbit)
		}
		for _, area := range []render.Rect{desk, {W: 390, H: Height(f.Plan, 390)}, {W: 700, H: 1200}} {
			c, _ := drawn(f, area)
			for run := range f.Plan.Runs {
				if lines := linesOf(c, f.Theme.Runs[run]); len(lines) == 0 || slices.ContainsFunc(lines, dashed) {
					t.Errorf("%s in %v: part of run %d is hidden", preset, area, run)
				}
			}
		}
	}
}

func TestStepWithAHiddenEndIsDashed(t *testing.T) {
	// The step crosses the valley, and from a low camera its near side is behind the wall.
	f := frameOf(t, "formula=y^2+0*x box=-1,1 start=0,1 particles=1 sigma=0 rate=0.7 steps=1 view=surface orbit=0,5,1")
	c, _ := drawn(f, desk)
	if lines := linesOf(c, f.Theme.Runs[0]); len(lines) != 1 || !dashed(lines[0]) {
		t.Errorf("the step is drawn as %v", lines)
	}
}

func TestSurfaceOfOneCoordinateSaysWhyItIsACurve(t *testing.T) {
	for view, want := range map[string]bool{"surface": true, "map": false} {
		f := frameOf(t, "landscape=x-sin-x particles=20 moment=0 view="+view)
		for _, area := range []render.Rect{desk, {W: 390, H: 700}} {
			if c, _ := drawn(f, area); c.Says("3D") != want {
				t.Errorf("%s at a width of %g: explained = %v", view, area.W, !want)
			}
		}
	}
}
