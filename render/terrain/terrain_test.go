package terrain

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"errors"
	"math"
	"net/url"
	"reflect"
	"slices"
	"testing"

	"mlsgd/core/jobs"
	"mlsgd/core/jobs/jobstest"
	"mlsgd/core/landscape"
	"mlsgd/core/scene"
	"mlsgd/core/scene/scenetest"
	"mlsgd/core/study"
	"mlsgd/core/swarm"
	"mlsgd/render"
	"mlsgd/render/internal/record"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

func frameAt(t *testing.T, step int) *view.Frame {
	t.Helper()
	plan, err := scene.Compile(scene.Scene{})
	if err != nil {
		t.Fatal(err)
	}
	return &view.Frame{Plan: plan, Runs: []*swarm.Snapshot{{Step: step}, {Step: step}}, Results: jobstest.Now(plan),
		Theme: render.ThemeNamed("light"), Scale: 1}
}

func TestMorphIsSmoothAndEndsOnEachLayer(t *testing.T) {
	f := frameAt(t, 0)
	f.Playing = true
	run := f.Plan.Runs[1]
	var last *field
	for step := range run.Steps() + 1 {
		f.Runs[1].Step = step
		g := backgroundOf(f, []int{1})
		if layer, first := run.LayerAt(step); step-first > run.Layers[layer].Steps/4 &&
			(g.Sigma != run.Layers[layer].Sigma || g.passing) {
			t.Fatalf("step %d is drawn at σ = %g", step, g.Sigma)
		}
		now, err := g.need(f, [2]int{64, 64}, [2]int{64, 64})
		if err != nil {
			t.Fatal(err)
		}
		if last != nil && last != now {
			change := 0.0
			for i := range now.W * now.H {
				change += math.Abs(float64(now.Level(i)-last.Level(i))) / float64(now.W*now.H)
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
	source := &lagging{f.Results, map[string]jobs.Job{}, map[string]jobs.Job{}, map[string]any{}}
	f.Results, f.Live, f.Moving = source, true, true
	g := Background{Run: 1, Sigma: 0.3, Window: landscape.Box{{Lo: -2, Hi: 2}, {Lo: -2, Hi: 2}}}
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
		study.FieldJob{Kernel: "ball", Sigma: 0.2, Window: plan.View.Window, Size: [2]int{40, 30}, Slice: plan.View.Slice},
		study.PathJob{Run: 1, First: 1000, Count: 1, Starts: [][]float64{{1, 1}}, To: 20, Slice: plan.View.Slice},
		study.GoalJob{},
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
	points := append(slices.Repeat([]render.Point{{X: 300, Y: 40}}, 25),
		slices.Repeat([]render.Point{{X: 17.9, Y: 18}, {X: 18.1, Y: 18}}, 35)...)
	for i := range 5 {
		points = append(points, render.Point{X: 50 * float64(i), Y: 200})
	}
	crowds := findCrowds(new(scratch), points, render.Rect{W: 400, H: 400})
	if len(crowds) != 2 || crowds[0].share != 0.7 || crowds[1].share != 0.25 || math.Abs(crowds[0].centre.X-18) > 1e-3 {
		t.Errorf("got %+v", crowds)
	}
}

func TestColorBarHasTicksInOrder(t *testing.T) {
	for _, formula := range []string{
		"x^2+y^2", "100(y-x^2)^2+(1-x)^2", "exp(10(x^2+y^2))", "1/(x^2+y^2)", "-1/(x^2+y^2)", "1/x+y", "log(x)+y",
		"1e9+0.01x*y",
	} {
		plan := scenetest.Plan(t, "box=-2,2&formula="+url.QueryEscape(formula))
		field, err := study.FieldJob{Window: plan.View.Window, Size: [2]int{150, 150}, Slice: plan.View.Slice}.Do(plan)
		if err != nil {
			t.Fatal(err)
		}
		ticks := scaleTicks(field.(*study.Field).Scale, 6)
		byValue := func(a, b plot.Tick) int { return cmp.Compare(a.Value, b.Value) }
		if len(ticks) < 3 || !slices.IsSortedFunc(ticks, byValue) {
			t.Errorf("%s: ticks %v", formula, ticks)
		}
	}
}
