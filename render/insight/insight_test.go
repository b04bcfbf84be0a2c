package insight

import (
	"math"
	"slices"
	"strings"
	"testing"

	"mlsgd/core/jobs"
	"mlsgd/core/jobs/jobstest"
	"mlsgd/core/scene"
	"mlsgd/core/study"
	"mlsgd/core/swarm"
	"mlsgd/render"
	"mlsgd/render/internal/record"
	"mlsgd/render/view"
)

var views = map[string]view.Func{
	"step": Step, "continuation": Continuation, "chart": Chart, "theory": Theory, "basins": Basins,
}

var heights = map[string]func(*scene.Plan, float64) float64{
	"step": StepHeight, "continuation": ContinuationHeight, "chart": ChartHeight, "theory": TheoryHeight,
	"basins": BasinsHeight,
}

// frameOf compiles keys written as key=value and parted by spaces.
func frameOf(t *testing.T, keys string) *view.Frame {
	t.Helper()
	given := map[string]string{}
	for pair := range strings.FieldsSeq(keys) {
		key, value, _ := strings.Cut(pair, "=")
		given[key] = value
	}
	s, err := scene.FromKeys(given)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := scene.Compile(s)
	if err != nil {
		t.Fatal(err)
	}
	f := &view.Frame{
		Plan: plan, Moment: plan.View.Moment, Results: jobstest.Now(plan), Theme: render.ThemeNamed(plan.View.Theme),
		Scale: 1,
	}
	if f.Moment < 0 {
		f.Moment = plan.Length()
	}
	return f
}

func draw(f *view.Frame, width, height float64) (*record.Canvas, []view.Panel) {
	c := &record.Canvas{}
	return c, views[f.Plan.View.Kind](c, render.Rect{W: width, H: height}, f)
}

// words is all that a canvas says, as one text.
func words(c *record.Canvas) string {
	return strings.ReplaceAll(strings.Join(each(c.Texts, func(t record.Text) string { return t.Text }), " "),
		"\u00a0", " ")
}

func TestViewsSayWhatIsSo(t *testing.T) {
	const valley = "landscape=quadratic params=gamma=10 start=10,1 sigma=0 steps=20 "
	for keys, want := range map[string][]string{
		valley + "view=step rate=0.05":                         {"= (10, 1) − 0.05·(10, 10)", "= (9.5, 0.5)", "f: 55 → 46.4"},
		valley + "view=step search=exact":                      {"t = 0.18182", "accepted"},
		valley + "view=step search=backtracking":               {"Armijo line", "rejected", "t = 0.24"},
		valley + "view=step method=steepest norm=linf rate=.1": {"‖g‖* = 20", "unit ball", "(−20, −20)"},
		valley + "view=step method=newton":                     {"H = (1, 0); (0, 10)", "quadratic model"},
		valley + "view=theory theory=linear search=exact":      {"m = 1, M = 10", "×0.669", "1 − m/M = 0.9", "(1 − m/M)ᵏ"},
		valley + "view=theory theory=sgd rate=0.6":             {"μ = 1", "No bound for (b)", "α < 1/(2μ)"},
		valley + "view=chart rate=30 steps=200":                {"diverges entirely"},

		"formula=tan(x) box=0,3 sigma=0.5 view=continuation":         {"pole near 1.57"},
		"formula=tan(x) box=0,3 start=1 sigma=0.5 view=theory":       {"pole near", "Pick a smaller σ"},
		"formula=tan(x) box=0,3 start=1 sigma=0.5 view=step":         {"the kernel reaches a pole"},
		"formula=tan(x) box=0,3 start=0.2 sigma=0.01 view=step":      {"1.04 by quadrature"},
		"formula=x^3-3x box=-1.5,3 sigma=0 steps=9 view=chart":       {"the best found in the box"},
		"formula=floor(x)+x^2 box=-2,2 sigma=0.5 view=theory":        {"No bound", "f jumps", "Biased: gradients."},
		"landscape=x-sin-x sigma=0 steps=50 view=theory theory=sgd":  {"No bounds", "PŁ inequality"},
		"formula=abs(x) sigma=0.5 view=theory theory=lipschitz":      {"No bound", "kink"},
		"preset=needle view=continuation":                            {"misses the global one", "they jump"},
		"formula=log(-1-x^2) sigma=0 view=chart chart=arrived":       {"No global minimum was found"},
		"preset=default particles=1000000 steps=20 view=chart":       {"of the 1,000,000 particles"},
		"formula=log(x) start=-1 sigma=0 view=step":                  {"takes no step"},
		"landscape=himmelblau sigma=0 rate=0.01 steps=5 view=basins": {"256×256 cells"},
	} {
		c, _ := draw(frameOf(t, keys), 1400, 680)
		said := words(c)
		for _, part := range want {
			if !strings.Contains(said, part) {
				t.Errorf("%s does not say %q in: %s", keys, part, said)
			}
		}
		if strings.Contains(said, "No bound") && !strings.Contains(said, "No bound for") &&
			slices.ContainsFunc(c.Texts, func(t record.Text) bool { return t.Text == "bound" || t.Text == "bound L" }) {
			t.Errorf("%s draws a bound that does not hold", keys)
		}
	}
}

func TestChartPutsTheErrorWhereItIs(t *testing.T) {
	f := frameOf(t, "formula=x^2/2 start=4 sigma=0 rate=0.5 steps=10 view=chart moment=3")
	c, panels := draw(f, 800, 500)
	p := panels[0]
	playhead := c.Shaped(render.Circle)[0]
	if step, value := p.X.Invert(playhead.X), p.Y.Invert(playhead.Y); math.Abs(step-3) > 1e-9 ||
		math.Abs(value-0.125) > 1e-9 {
		t.Errorf("the playhead is at step %v and error %v", step, value)
	}
	f.Pointer = &render.Point{X: p.X.At(2.2), Y: p.Rect.Center().Y}
	if c, _ = draw(f, 800, 500); !c.Says("steps: 2") || !c.Says(": 0.5") {
		t.Errorf("no readout in: %s", words(c))
	}
}

func TestStepDrawsTheSamplesUsed(t *testing.T) {
	f := frameOf(t, "landscape=rastrigin-himmelblau sigma=0.4 samples=7 view=step")
	r := f.Plan.Runs[0]
	step, err := r.Explain(r.Begin(0, 1))
	if err != nil {
		t.Fatal(err)
	}
	c, _ := draw(f, 1400, 680)
	dots := c.Marks[slices.IndexFunc(c.Marks, func(m record.Marks) bool { return len(m.At) == 7 })].At
	// The map has equal units, so the dots are a similar figure to the samples.
	first := swarm.PointOf(step.Points, 7, 0)
	scale := (dots[1].X - dots[0].X) / (step.Points[1] - first[0])
	for i, dot := range dots {
		offset := study.Along(swarm.PointOf(step.Points, 7, i), first, -1)
		if math.Hypot(dots[0].X+scale*offset[0]-dot.X, dots[0].Y-scale*offset[1]-dot.Y) > 1e-6 {
			t.Errorf("sample %d is drawn at %v", i, dot)
		}
	}
}

// early answers each slot's first few pieces only, as a live source has soon after a change.
type early struct {
	jobs.Source
	left int
}

func (e *early) Get(slot string, job jobs.Job) jobs.Answer {
	if e.left--; e.left < 0 {
		return jobs.Answer{}
	}
	return e.Source.Get(slot, job)
}

func TestEveryViewOfAwkwardScenes(t *testing.T) {
	scenes := []string{
		"landscape=x-sin-x sigma=auto budget=200 particles=1",
		"preset=figure-4 steps=3 particles=30 drop=1,1 particle=30 theme=projector",
		"landscape=rastrigin dim=12 sigma=0.5 steps=5 slice=3,7 method=adam particles=20",
		"landscape=sine-wave batch=4 sigma=0 steps=5 particles=20",
		"landscape=rosenbrock sigma=0 rate=1 steps=30 particles=20 theme=dark",
		"formula=sqrt(x)+1/x box=-1,1 sigma=0.3,0 steps=5 rate=0.01 particles=20",
		"formula=0x sigma=auto budget=1 particles=3",
		"formula=log(-1-x^2) sigma=0.1 steps=2 rate=0.1",
	}
	kinds := []string{"step moment=2", "continuation", "chart", "chart chart=arrived log=true axis=evaluations", "basins",
		"theory theory=variance", "theory theory=sgd", "theory theory=linear", "theory theory=convex",
		"theory theory=lipschitz"}
	for _, keys := range scenes {
		for _, kind := range kinds {
			f := frameOf(t, keys+" view="+kind)
			source := f.Results
			for i, size := range [][2]float64{{800, 500}, {374, heights[f.Plan.View.Kind](f.Plan, 390) - 16}, {1404, 660},
				{90, 70}} {
				f.Results, f.Pointer = &early{source, 2 * i}, &render.Point{X: size[0] * 0.6, Y: size[1] * 0.4}
				c, _ := draw(f, size[0], size[1])
				said := words(c)
				if len(c.Texts) < 2 && i < 3 || strings.Contains(said, "NaN") || strings.Contains(said, "cannot be measured") {
					t.Errorf("%s view=%s at %v says: %s", keys, kind, size, said)
				}
				for _, text := range c.Texts {
					if bounds := (render.Rect{W: size[0], H: size[1]}).Inset(-8); i < 3 &&
						text.Box.Intersect(bounds).W < text.Box.W-1 {
						t.Errorf("%s view=%s at %v: %q is cut off", keys, kind, size, text.Text)
					}
				}
			}
		}
	}
}
