package insight

import (
	"math"
	"slices"
	"strings"
	"testing"

	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// lineEnd is where a run's line ends, on a chart's axes.
func lineEnd(t *testing.T, f *view.Frame, run int) (x, y float64) {
	t.Helper()
	c, panels := draw(f, 1400, 680)
	for _, line := range slices.Backward(c.Lines) {
		points := slices.DeleteFunc(line.Points, func(p render.Point) bool { return !p.Finite() })
		if line.Stroke.Color == f.Theme.Runs[run] {
			end := points[len(points)-1]
			return panels[0].X.Invert(end.X), panels[0].Y.Invert(end.Y)
		}
	}
	t.Fatalf("run %d has no line", run)
	return 0, 0
}

func TestSplitSwarmDoesNotWinTheErrorChart(t *testing.T) {
	// Plain descent takes just over half of the swarm to the very bottom, and strands the rest. The
	// smoothed run brings all of it near.
	f := frameOf(t, "formula=(x^2-1)^2+x/2 box=-2,1.9 particles=400 rate=0.02 steps=300 view=chart "+
		"runs=2 run1.sigma=0 run2.sigma=0.8,0.05 samples=20")
	_, plain := lineEnd(t, f, 0)
	_, smoothed := lineEnd(t, f, 1)
	report, err := f.Plan.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	split, whole := report.Runs[0].Share, report.Runs[1].Share
	if split < 0.5 || split > 0.65 || whole < 0.9 {
		t.Fatalf("the scene has the shares %g and %g", split, whole)
	}
	// The local minimum lies 0.99 above the global one.
	if math.Abs(plain-0.99*(1-split)) > 0.01 || smoothed > plain/10 {
		t.Errorf("the lines end at the errors %g and %g", plain, smoothed)
	}
	if c, _ := draw(f, 1400, 680); !c.Says(plot.Percent(split) + " arrived") {
		t.Errorf("no share in: %s", words(c))
	}
}

func TestChartCountsWhatWasSpent(t *testing.T) {
	for _, keys := range []string{
		"landscape=rosenbrock sigma=0 steps=300 fair=true runs=2 run2.search=backtracking",
		"landscape=line sigma=0 steps=50 runs=2 run1.batch=1 rate=0.01",
	} {
		f := frameOf(t, keys+" particles=1 view=chart axis=evaluations log=false")
		for run, r := range f.Plan.Runs {
			b := r.Begin(0, 1)
			if err := r.Advance(b, r.Steps()); err != nil {
				t.Fatal(err)
			}
			if spent, _ := lineEnd(t, f, run); math.Abs(spent/b.Tally.Evaluations-1) > 1e-3 {
				t.Errorf("%s: run %d ends at %g of its %g evaluations", keys, run, spent, b.Tally.Evaluations)
			}
		}
	}
}

func TestChartSaysWhatItCountsAndWhoEndedEarly(t *testing.T) {
	const valley = "landscape=quadratic particles=1 sigma=0 steps=40 "
	const banana = "landscape=rosenbrock particles=1 sigma=0 steps=300 fair=true "
	for keys, want := range map[string]string{
		"landscape=line sigma=0 steps=50 runs=2 run1.batch=1": "rows evaluated per particle",
		valley + "runs=2 run2.method=newton":                  "Newton ends early, after 2 steps",
		banana + "runs=2 run2.search=exact":                   "spent its budget",
	} {
		if c, _ := draw(frameOf(t, keys+" view=chart axis=evaluations"), 1400, 680); !strings.Contains(words(c), want) {
			t.Errorf("%s does not say %q in: %s", keys, want, words(c))
		}
	}
	if c, _ := draw(frameOf(t, valley+"view=chart"), 1400, 680); strings.Contains(words(c), "early") {
		t.Errorf("a whole run is said to end early: %s", words(c))
	}
}
