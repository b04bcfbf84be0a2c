package figure

import (
	"math"
	"slices"
	"testing"

	"mlsgd/render"
	"mlsgd/render/internal/record"
)

func TestEqualColoursAreEqualValuesAcrossPanels(t *testing.T) {
	// Smoothing x² + y² adds 2σ², so f_σ at the centre is f at (√2·σ, 0).
	c, panels := drawn(frameOf(t, "formula=x^2+y^2 box=-2,2 runs=2 run1.sigma=0 run2.sigma=0.5 rate=0.01 steps=20 "+
		"particles=1"), desk)
	level := func(panel int, x float64) float64 {
		rect, heat, p := c.Fields[panel].Rect, c.Fields[panel].Heat, at(panels[panel], x, 0)
		column, row := math.Round((p.X-rect.X)/rect.W*float64(heat.W-1)), math.Round((p.Y-rect.Y)/rect.H*float64(heat.H-1))
		return float64(heat.Levels[int(row)*heat.W+int(column)])
	}
	if raw, smoothed := level(0, math.Sqrt2*0.5), level(1, 0); math.Abs(raw-smoothed) > 0.01 || raw < 0.05 ||
		c.Says("own colour scale") {
		t.Errorf("the value 0.5 has the levels %g and %g", raw, smoothed)
	}
}

func TestPanelThatCannotShareTheColoursSaysSo(t *testing.T) {
	c, _ := drawn(frameOf(t, "particles=1 window=-0.1,0.1 moment=300"), desk)
	if levels := c.Fields[1].Heat.Levels; slices.Max(levels)-slices.Min(levels) < 0.9 || !c.Says("own colour scale: 41.") {
		t.Errorf("levels from %g to %g, with %v", slices.Min(levels), slices.Max(levels), c.Texts)
	}
}

func TestPhoneShowsBothPanelsWithTheMinimumNamed(t *testing.T) {
	f := frameOf(t, "particles=20 moment=0")
	f.Live = true
	area := render.Rect{W: 390, H: Height(f.Plan, 390)}
	c, panels := drawn(f, area)
	if area.H > 600 || len(panels) != 2 || panels[0].Rect.H < 190 {
		t.Fatalf("%v in a height of %g", panels, area.H)
	}
	for _, p := range panels {
		if !slices.ContainsFunc(c.Texts, func(t record.Text) bool {
			return t.Text == "global minimum" &&
				p.Rect.Contains(t.Box.Center())
		}) {
			t.Errorf("run %d does not name its minimum", p.Run)
		}
	}
}

func TestStarLiesUnderTheParticles(t *testing.T) {
	c, panels := drawn(frameOf(t, "landscape=quadratic particles=100 sigma=0 method=newton"), desk)
	for _, m := range slices.Backward(c.Marks) {
		if near(m.At, at(panels[0], 0, 0), 1) {
			if len(m.At) != 100 {
				t.Errorf("%+v lies over the particles", m.Dot)
			}
			return
		}
	}
	t.Error("nothing is at the minimum")
}

func TestLargeOverlaidSwarmsKeepTheirShapes(t *testing.T) {
	f := frameOf(t, "overlay=true particles=20000 moment=0")
	c, _ := drawn(f, desk)
	for run := range f.Plan.Runs {
		if !slices.ContainsFunc(c.Marks, func(m record.Marks) bool {
			return m.Dot.Shape == f.Theme.RunDot(run, 1).Shape && m.Dot.Radius >= 3 && len(m.At) >= 20 && len(m.At) < 100
		}) {
			t.Errorf("only colour marks run %d", run)
		}
	}
}
