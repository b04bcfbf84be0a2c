package figure

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"mlsgd/core/jobs/jobstest"
	"mlsgd/core/playback"
	"mlsgd/core/scene"
	"mlsgd/render"
	"mlsgd/render/internal/record"
	"mlsgd/render/view"
)

// frameOf compiles a scene from "key=value" words and runs it to its moment.
func frameOf(t testing.TB, settings string) *view.Frame {
	t.Helper()
	keys := map[string]string{}
	for _, word := range strings.Fields(settings) {
		key, value, _ := strings.Cut(word, "=")
		keys[key] = value
	}
	s, err := scene.FromKeys(keys)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := scene.Compile(s)
	if err != nil {
		t.Fatal(err)
	}
	runs, err := playback.Snapshots(context.Background(), plan, plan.View.Moment)
	if err != nil {
		t.Fatal(err)
	}
	return &view.Frame{
		Plan: plan, Runs: runs, Results: jobstest.Now(plan), Theme: render.ThemeNamed(plan.View.Theme), Scale: 1,
	}
}

var desk = render.Rect{W: 1440, H: 700}

func drawn(f *view.Frame, area render.Rect) (*record.Canvas, []view.Panel) {
	c := new(record.Canvas)
	return c, Draw(c, area, f)
}

var scenes = []string{
	"particles=200 moment=40",
	"preset=figure-3 particles=50 moment=300",
	"preset=figure-4 particles=50 moment=300",
	"preset=figure-4 particles=50 moment=300 overlay=true",
	"preset=figure-4 particles=50 moment=30 view=surface",
	"preset=optimizers moment=100",
	"preset=batches moment=10",
	"preset=frequency particles=20 moment=10",
	"landscape=rastrigin dim=5 particles=20 moment=10",
	"landscape=rastrigin dim=5 particles=20 moment=10 plane=slice",
	"preset=xor particles=20 steps=50",
	"preset=logistic holdout=0.2 steps=50",
	"landscape=curve hidden=3 particles=20 steps=50",
	"landscape=rosenbrock particles=20 moment=10 window=0.99999,1.00001,0.99999,1.00001",
	"formula=exp(x^2+y^2) sigma=0 rate=0.1 particles=30 steps=20",
	"formula=tan(x)+sqrt(x+2) sigma=0.2 particles=30 steps=20",
	"formula=x+0*y sigma=1 particles=30 steps=20",
}

func TestTextStaysInsideAndApart(t *testing.T) {
	for _, settings := range scenes {
		f := frameOf(t, settings)
		for _, f.Theme = range []*render.Theme{render.ThemeNamed("light"), render.ThemeNamed("projector")} {
			for _, area := range []render.Rect{desk, {X: 30, Y: 20, W: 800, H: 500}, {W: 390, H: Height(f.Plan, 390)}} {
				t.Run(fmt.Sprint(settings, " ", f.Theme.Name, " ", area.W), func(t *testing.T) {
					c, panels := drawn(f, area)
					if len(panels) == 0 {
						t.Fatal("no panels")
					}
					checkText(t, c, area)
					checkFinite(t, c)
				})
			}
		}
	}
}

func checkText(t *testing.T, c *record.Canvas, area render.Rect) {
	t.Helper()
	for i, text := range c.Texts {
		if box := text.Box; !area.Contains(render.Point{X: box.X, Y: box.Y}) ||
			!area.Contains(render.Point{X: box.Right(), Y: box.Bottom()}) {
			t.Errorf("%v leaves %v", text, area)
		}
		if strings.Contains(text.Text, "NaN") || strings.Contains(text.Text, "Inf") {
			t.Errorf("wrote %q", text.Text)
		}
		for _, other := range c.Texts[:i] {
			if both := text.Box.Intersect(other.Box); both.W > 0.5 && both.H > 0.5 {
				t.Errorf("%v overlaps %v", text, other)
			}
		}
	}
}

func checkFinite(t *testing.T, c *record.Canvas) {
	t.Helper()
	for _, polygon := range c.Polygons {
		if slices.ContainsFunc(polygon.Points, func(p render.Point) bool { return !p.Finite() }) {
			t.Errorf("filled %v", polygon.Points)
		}
	}
	for _, v := range slices.Concat(c.Meshes...) {
		if !(render.Point{X: float64(v.X), Y: float64(v.Y)}).Finite() {
			t.Fatalf("a mesh has the vertex %v", v)
		}
	}
}

func TestTinyAreasAndMissingSnapshotsAreSafe(t *testing.T) {
	for _, settings := range scenes {
		f := frameOf(t, settings)
		for _, size := range [][2]float64{{0, 0}, {-5, 10}, {1, 900}, {900, 1}, {110, 110}, {120, 900}, {900, 130},
			{230, 200}} {
			c, _ := drawn(f, render.Rect{W: size[0], H: size[1]})
			checkFinite(t, c)
		}
		f.Runs = nil
		if _, panels := drawn(f, render.Rect{W: 600, H: 500}); len(panels) == 0 {
			t.Errorf("%s: no panels before the first snapshot", settings)
		}
	}
}

func TestPanelsUseTheSpace(t *testing.T) {
	for _, settings := range []string{
		"", "preset=figure-3", "preset=figure-4", "preset=conditioning", "preset=batches", "landscape=himmelblau",
	} {
		f := frameOf(t, settings+" moment=0")
		f.Live = true
		for _, area := range []render.Rect{desk, {W: 390, H: Height(f.Plan, 390)}} {
			_, panels := drawn(f, area)
			used := 0.0
			for _, panel := range panels {
				used += panel.Rect.W * panel.Rect.H
			}
			if share := used / (area.W * area.H); share < 0.33 {
				t.Errorf("%q at %g: the plots fill %.0f%%", settings, area.W, 100*share)
			}
		}
	}
}

func TestStillsOfARowOfCurvesKeepTheirTitle(t *testing.T) {
	f := frameOf(t, "preset=needle particles=20 moment=0")
	for _, width := range []float64{600, 760, 900, 1440} {
		if c, panels := drawn(f, render.Rect{W: width, H: Height(f.Plan, width)}); !c.Says(f.Plan.Title) ||
			panels[0].Rect.H < 90 {
			t.Errorf("at %g: no title, or a curve %g high", width, panels[0].Rect.H)
		}
	}
}

func near(points []render.Point, want render.Point, pixels float64) bool {
	return slices.ContainsFunc(points, func(p render.Point) bool { return math.Hypot(p.X-want.X, p.Y-want.Y) <= pixels })
}

func at(p view.Panel, x, y float64) render.Point { return render.Point{X: p.X.At(x), Y: p.Y.At(y)} }

func TestMapPutsMarksWhereTheMathematicsDoes(t *testing.T) {
	// On (x² + 10y²)/2 from (10, 1), exact search gives x = 10rᵏ and y = (−r)ᵏ, with r = 9/11.
	c, panels := drawn(frameOf(t, "landscape=quadratic params=gamma=10 start=10,1 particles=1 sigma=0 search=exact "+
		"moment=5"), desk)
	p := panels[0]
	if x, y := p.X.Pixels(1), p.Y.Pixels(1); p.Kind != view.Map || math.Abs(x-y) > 1e-9*x {
		t.Errorf("a unit is %g by %g pixels", x, y)
	}
	if !near(c.Shaped(render.Star), at(p, 0, 0), 1e-6) {
		t.Error("no star on the minimum")
	}
	var path []render.Point
	for _, line := range c.Lines {
		path = append(path, line.Points...)
	}
	for k := range 7 {
		iterate := at(p, 10*math.Pow(9.0/11, float64(k)), math.Pow(-9.0/11, float64(k)))
		if reached := k <= 5; near(path, iterate, 1e-3) != reached ||
			near(c.Shaped(render.Circle), iterate, 1e-3) != reached {
			t.Errorf("iterate %d: want drawn = %v", k, reached)
		}
	}
}

func TestFieldIsLowestWhereTheLayerIs(t *testing.T) {
	// Smoothing at ν = 5 moves the minimum from the origin to (−0.148, −0.211).
	for settings, want := range map[string][2]float64{
		"moment=0": {-0.148, -0.211}, "moment=400": {-0.148, -0.211}, "moment=400 smooth=0": {0, 0},
	} {
		c, panels := drawn(frameOf(t, "particles=20 "+settings), desk)
		for i, want := range [][2]float64{{0, 0}, want} {
			rect, heat := c.Fields[i].Rect, c.Fields[i].Heat
			lowest := slices.Index(heat.Levels, slices.Min(heat.Levels))
			got := render.Point{
				X: rect.X + rect.W*float64(lowest%heat.W)/float64(heat.W-1),
				Y: rect.Y + rect.H*float64(lowest/heat.W)/float64(heat.H-1),
			}
			if !near([]render.Point{got}, at(panels[i], want[0], want[1]), 3) {
				t.Errorf("%s, panel %d: lowest at (%.3f, %.3f), want %v", settings, i, panels[i].X.Invert(got.X),
					panels[i].Y.Invert(got.Y), want)
			}
		}
	}
}

func TestCurveCarriesItsParticle(t *testing.T) {
	c, panels := drawn(frameOf(t, "formula=x^2 box=-3,3 start=2 particles=1 sigma=1 estimator=exact rate=0.01 "+
		"steps=10"), desk)
	x := 2 * math.Pow(0.98, 10)
	if !near(c.Shaped(render.Circle), at(panels[0], x, x*x+1), 0.1) || panels[0].Kind != view.Curve {
		t.Errorf("no particle on x² + σ² at %g", x)
	}
}

func TestFittedLineIsTheLeastSquaresLine(t *testing.T) {
	f := frameOf(t, "landscape=line particles=1")
	data := f.Plan.Landscape().Data
	intercept, slope := stat.LinearRegression(data.Table.Columns[data.Features[0]], data.Table.Columns[data.Target],
		nil, false)
	c, panels := drawn(f, desk)
	p := panels[1]
	if !slices.ContainsFunc(c.Lines, func(l record.Line) bool {
		return near(l.Points, at(p, p.X.Lo, intercept+slope*p.X.Lo), 0.1) &&
			near(l.Points, at(p, p.X.Hi, intercept+slope*p.X.Hi), 0.1)
	}) {
		t.Errorf("no line y = %g + %g x", intercept, slope)
	}
}

func TestBatchIsHighlighted(t *testing.T) {
	f := frameOf(t, "landscape=line particles=1 batch=5 moment=7")
	data := f.Plan.Landscape().Data
	c, panels := drawn(f, desk)
	var rows []render.Point
	for _, row := range f.Plan.Runs[0].BatchOf(0, 7) {
		rows = append(rows, at(panels[1], data.Table.Columns[data.Features[0]][row], data.Table.Columns[data.Target][row]))
	}
	if !slices.ContainsFunc(c.Marks, func(m record.Marks) bool {
		return len(m.At) == 5 && !slices.ContainsFunc(rows, func(p render.Point) bool { return !near(m.At, p, 1e-6) })
	}) {
		t.Error("the batch's five rows are not marked")
	}
}

func TestPictureSaysWhatHappened(t *testing.T) {
	for settings, phrases := range map[string][]string{
		"particles=100": {"SGD", "% arrived", "· 1,000 gradients each", "10,000 gradients each",
			"layer 2 of 2 · σ = 0.2, ν = 50", "global minimum", "within 0.1"},
		"landscape=quadratic particles=100 sigma=0 method=newton":   {"100% arrived", "(96–100%)", "100 converged"},
		"landscape=quadratic particles=40 sigma=0 rate=9 steps=500": {"0% arrived", "40 diverged"},
		"formula=(x-2)^2+y^2+sqrt(x) sigma=0 particles=20 steps=5":  {"f is undefined here", "best found"},
		"landscape=rastrigin dim=4 slice=1,2 sigma=1 steps=5":       {"smoothed within the slice", "4 dimensions", "x₁"},
		"landscape=rastrigin dim=4 sigma=1 steps=5":                 {"smoothed only within this plane", "path's variance"},
		"landscape=xor hidden=2 particles=20 steps=300":             {"vote of 20 networks", "stuck", "kinds of network"},
	} {
		c, _ := drawn(frameOf(t, settings), desk)
		for _, phrase := range phrases {
			if !c.Says(phrase) {
				t.Errorf("%s: no %q", settings, phrase)
			}
		}
	}
}

func TestSmallPanelsOfAFitCutNoCaptionShort(t *testing.T) {
	f := frameOf(t, "landscape=sine-wave plane=principal runs=6 sigma=0.1 particles=5 steps=50")
	c, _ := drawn(f, render.Rect{W: 1060, H: 640})
	if c.Says("…") {
		t.Errorf("a caption is cut short: %v", c.Texts)
	}
}

func TestDivergedParticlesAreCrossesInsideTheMap(t *testing.T) {
	c, panels := drawn(frameOf(t, "landscape=quadratic particles=40 sigma=0 rate=9 steps=500"), desk)
	crosses := c.Shaped(render.Cross)
	if len(crosses) != 40 || slices.ContainsFunc(crosses,
		func(p render.Point) bool { return !panels[0].Rect.Contains(p) }) {
		t.Errorf("crosses at %v", crosses)
	}
}

func TestHugeSwarmIsSampledOnScreenAndWholeInAStill(t *testing.T) {
	f := frameOf(t, "landscape=himmelblau particles=250000 moment=0")
	for live, want := range map[bool]int{true: 200_000, false: 250_000} {
		f.Live = live
		c, _ := drawn(f, desk)
		if !slices.ContainsFunc(c.Marks, func(m record.Marks) bool { return len(m.At) == want }) ||
			c.Says("(200,000 drawn)") != live {
			t.Errorf("live = %v: want %d dots, and a word of any left out", live, want)
		}
	}
}

func TestRidgeHidesWhatIsBehindIt(t *testing.T) {
	const ridge = "formula=exp(-20*y^2)+0*x box=-1,1 start=0,0.5 particles=1 sigma=0 moment=0 view=surface orbit="
	for orbit, seen := range map[string]bool{
		"0,20,1": false, "30,20,1": false, "180,20,1": true, "90,20,1": true, "0,85,1": true,
	} {
		f := frameOf(t, ridge+orbit)
		c, _ := drawn(f, desk)
		if got := slices.ContainsFunc(c.Marks, func(m record.Marks) bool {
			return m.Dot.Shape == render.Circle &&
				m.Dot.Fill == f.Theme.Runs[0]
		}); got != seen {
			t.Errorf("orbit %s: seen = %v, want %v", orbit, got, seen)
		}
	}
}

func BenchmarkFrame(b *testing.B) {
	for _, settings := range []string{
		"particles=1000", "particles=100000", "view=surface", "view=surface particles=100000", "preset=figure-3",
		"preset=frequency",
	} {
		b.Run(settings, func(b *testing.B) {
			f := frameOf(b, settings+" moment=30")
			f.Live = true
			Draw(render.Discard, desk, f)
			b.ReportAllocs()
			for b.Loop() {
				Draw(render.Discard, desk, f)
			}
		})
	}
}
