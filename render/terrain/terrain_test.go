package terrain

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"mlsgd/core/jobs"
	"mlsgd/core/landscape"
	"mlsgd/core/scene"
	"mlsgd/core/swarm"
	"mlsgd/render"
	"mlsgd/render/internal/record"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

func sampled(f func(x, y float64) float64) (values []float64) {
	for i := range 150 * 150 {
		values = append(values, f(float64(i%150)/149*4-2, float64(i/150)/149*4-2))
	}
	return values
}

func TestToneSpreadsAnyFieldOverTheColours(t *testing.T) {
	for name, f := range map[string]func(x, y float64) float64{
		"bowl":       func(x, y float64) float64 { return x*x + y*y },
		"valley":     func(x, y float64) float64 { return 100*(y-x*x)*(y-x*x) + (1-x)*(1-x) },
		"huge":       func(x, y float64) float64 { return math.Exp(10 * (x*x + y*y)) },
		"pole":       func(x, y float64) float64 { return 1 / (x*x + y*y) },
		"well":       func(x, y float64) float64 { return -1 / (x*x + y*y) },
		"both poles": func(x, y float64) float64 { return 1/x + y },
		"half there": func(x, y float64) float64 { return math.Log(x) + y },
		"offset":     func(x, y float64) float64 { return 1e9 + 1e-2*x*y },
	} {
		values := sampled(f)
		tone := toneOf(values)
		values = slices.DeleteFunc(values, math.IsNaN)
		slices.Sort(values)
		if spread := tone.level(values[len(values)*9/10]) - tone.level(values[len(values)/10]); !(spread > 0.3) {
			t.Errorf("%s: most of the picture has %.0f%% of the colours", name, 100*spread)
		}
		for level := 0.05; level < 1; level += 0.1 {
			if got := tone.level(tone.value(level)); !(math.Abs(got-level) < 1e-4) {
				t.Errorf("%s: level %g comes back as %g", name, level, got)
			}
		}
		ticks := tone.ticks(6)
		if len(ticks) < 3 || !slices.IsSortedFunc(ticks, func(a, b plot.Tick) int { return cmp.Compare(a.Value, b.Value) }) {
			t.Errorf("%s: ticks %v", name, ticks)
		}
	}
}

func TestToneOfNothingMuchIsStillAScale(t *testing.T) {
	spike := make([]float64, 10_000)
	spike[77] = -1
	for _, values := range [][]float64{nil, {math.NaN()}, {7, 7, 7}, {0, 0}, {-1e308, 1e308}, spike} {
		if tone := toneOf(values); !(tone.Lo < tone.Hi) || tone.level(tone.Lo) != 0 || math.Abs(tone.level(tone.Hi)-1) > 1e-9 {
			t.Errorf("%.20v: %+v", values, tone)
		}
	}
}

func frameAt(t *testing.T, step int) *view.Frame {
	t.Helper()
	plan, err := scene.Compile(scene.Scene{})
	if err != nil {
		t.Fatal(err)
	}
	return &view.Frame{Plan: plan, Runs: []*swarm.Snapshot{{Step: step}, {Step: step}}, Jobs: jobs.Now(plan), Theme: render.ThemeNamed("light"), Scale: 1}
}

func TestMorphIsSmoothAndEndsOnEachLayer(t *testing.T) {
	f := frameAt(t, 0)
	run := f.Plan.Runs[1]
	var last *field
	for step := range run.Steps() + 1 {
		f.Runs[1].Step = step
		g := groundOf(f, []int{1})
		if layer, first := run.LayerAt(step); step-first > run.Layers[layer].Steps/4 && (g.Sigma != run.Layers[layer].Sigma || g.passing) {
			t.Fatalf("step %d is drawn at σ = %g", step, g.Sigma)
		}
		now, err := g.ask(f, [2]int{64, 64}, [2]int{64, 64})
		if err != nil {
			t.Fatal(err)
		}
		if last != nil && last != now {
			change := 0.0
			for i := range now.W * now.H {
				change += math.Abs(float64(now.level(i)-last.level(i))) / float64(now.W*now.H)
			}
			if change > 0.02 {
				t.Errorf("the colours jump by %.3f at step %d", change, step)
			}
		}
		last = now
	}
}

// lagging answers, as a live source does, only what was asked before the last catchUp.
type lagging struct {
	now     jobs.Source
	asked   map[string]jobs.Job
	done    map[string]jobs.Job
	answers map[string]any
}

func (l *lagging) Get(slot string, job jobs.Job) jobs.Answer {
	l.asked[slot] = job
	return jobs.Answer{Result: l.answers[slot], Fresh: reflect.DeepEqual(l.done[slot], job)}
}

func (l *lagging) catchUp() {
	for slot, job := range l.asked {
		l.done[slot], l.answers[slot] = job, l.now.Get(slot, job).Result
	}
}

func TestLiveFieldIsQuickThenSharpAndStaysInPlace(t *testing.T) {
	f := frameAt(t, 0)
	source := &lagging{f.Jobs, map[string]jobs.Job{}, map[string]jobs.Job{}, map[string]any{}}
	f.Jobs, f.Live, f.Moving = source, true, true
	g := Ground{Run: 1, Sigma: 0.3, Window: landscape.Box{{Lo: -2, Hi: 2}, {Lo: -2, Hi: 2}}}
	draw := func() record.Field {
		var c record.Canvas
		x, y := g.axes(f)
		g.drawMap(&c, plot.AxesAt(render.Rect{W: 600, H: 600}, f.Theme, x, y), f)
		source.catchUp()
		return append(c.Fields, record.Field{})[0]
	}
	if first := draw(); first.Heat != nil {
		t.Fatal("a field came from nowhere")
	}
	quick := draw()
	if again := draw(); again.Heat != quick.Heat || len(source.asked) != 1 {
		t.Errorf("asked for %v during a drag", source.asked)
	}
	f.Moving = false
	draw()
	sharp := draw()
	if sharp.Heat.W < 2*quick.Heat.W {
		t.Errorf("at rest the field has %d columns, and in a drag %d", sharp.Heat.W, quick.Heat.W)
	}
	if f.Moving = true; draw().Heat != sharp.Heat {
		t.Error("a drag that changes nothing blurred the field")
	}
	g.Window = landscape.Box{{Lo: -1, Hi: 3}, {Lo: -2, Hi: 2}}
	if stale, fresh := draw(), draw(); stale.Rect.X != -150 || fresh.Rect.X != 0 {
		t.Errorf("after a pan the old field is at %v and the new at %v", stale.Rect, fresh.Rect)
	}
}

func TestAnswersSurviveTheWayFromAWorker(t *testing.T) {
	plan := frameAt(t, 0).Plan
	for _, job := range []jobs.Job{
		fieldJob{Kernel: "ball", Sigma: 0.2, Window: plan.View.Window, Size: [2]int{40, 30}, Slice: plan.View.Slice},
		pathJob{Run: 1, First: 1000, Count: 1, Starts: [][]float64{{1, 1}}, To: 20, Slice: plan.View.Slice},
		goalJob{},
	} {
		answer, err := job.Do(plan)
		if err != nil {
			t.Fatal(err)
		}
		var wire bytes.Buffer
		sent, got := []any{job, answer}, []any(nil)
		if err := errors.Join(gob.NewEncoder(&wire).Encode(sent), gob.NewDecoder(&wire).Decode(&got)); err != nil {
			t.Fatal(err)
		}
		if _, isGoal := answer.(swarm.Goal); !isGoal && !reflect.DeepEqual(sent, got) {
			t.Errorf("%T changed on the way", job)
		}
	}
}

func TestCrowdsHoldTheirShares(t *testing.T) {
	points := append(slices.Repeat([]render.Point{{X: 300, Y: 40}}, 25), slices.Repeat([]render.Point{{X: 17.9, Y: 18}, {X: 18.1, Y: 18}}, 35)...)
	for i := range 5 {
		points = append(points, render.Point{X: 50 * float64(i), Y: 200})
	}
	crowds := findCrowds(new(scratch), points, render.Rect{W: 400, H: 400})
	if len(crowds) != 2 || crowds[0].share != 0.7 || crowds[1].share != 0.25 || math.Abs(crowds[0].centre.X-18) > 1e-3 {
		t.Errorf("got %+v", crowds)
	}
}
