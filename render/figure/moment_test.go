package figure

import (
	"fmt"
	"math"
	"testing"

	"mlsgd/render"
	"mlsgd/render/plot"
)

func TestPausedPanelIsSmoothedByTheSigmaBesideIt(t *testing.T) {
	// From the first step of each layer, the particle at x = 2 lies on x² + σ².
	const scene = "formula=x^2 box=-3,3 start=2 particles=1 sigma=1,0.5 estimator=exact rate=1e-9 steps=100 moment="
	for moment, sigma := range map[string]float64{"0": 1, "3": 1, "100": 0.5} {
		c, panels := drawn(frameOf(t, scene+moment), desk)
		if !near(c.Shaped(render.Circle), at(panels[0], 2, 4+sigma*sigma), 0.1) || !c.Says(fmt.Sprint("σ = ", sigma)) {
			t.Errorf("step %s is not drawn and captioned at σ = %g", moment, sigma)
		}
	}
}

func TestBasinsAreThoseOfTheStepShown(t *testing.T) {
	// On |x|²/2 each step shrinks x by 0.99, so the starts within radius/0.99²⁰⁵ of 0 have arrived.
	for formula, share := range map[string]func(reach float64) float64{
		"x^2/2":       func(reach float64) float64 { return reach },
		"(x^2+y^2)/2": func(reach float64) float64 { return math.Pi * reach * reach / 4 },
	} {
		f := frameOf(t, "formula="+formula+" box=-1,1 sigma=0 rate=0.01 steps=400 particles=1 view=basins moment=205")
		f.Moment = 205
		goal, err := f.Plan.Runs[0].Goal()
		if err != nil {
			t.Fatal(err)
		}
		want := plot.Percent(share(goal.Radius / math.Pow(0.99, 205)))
		for _, f.Live = range []bool{false, true} {
			if c, _ := drawn(f, desk); !c.Says("after 205 steps") || !c.Says(want+" of") {
				t.Errorf("%s: want %s after 205 steps in %v", formula, want, c.Texts)
			}
		}
	}
}
