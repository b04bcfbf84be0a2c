package scene_test

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"mlsgd/core/scene"
	"mlsgd/core/smoothing"
	"mlsgd/core/swarm"
)

// claims checks a lesson phrase by phrase. Each phrase is struck out once it is
// checked, and in the end no digit may be left.
type claims struct {
	*testing.T
	plan *scene.Plan
	left string
}

// says checks a phrase that the lesson must hold, written from what was measured.
func (c *claims) says(format string, args ...any) {
	c.Helper()
	phrase := fmt.Sprintf(format, args...)
	if !strings.Contains(c.left, phrase) {
		c.Errorf("the lesson does not say %q", phrase)
	}
	c.left = strings.Replace(c.left, phrase, "…", 1)
}

// about checks the next phrase "about N%" against a share, allowing for the
// sampling error of a swarm of this size.
func (c *claims) about(r scene.RunReport) {
	c.Helper()
	match := regexp.MustCompile(`about (\d+)%`).FindStringSubmatch(c.left)
	if match == nil {
		c.Fatal("the lesson states no more shares")
	}
	percent, err := strconv.ParseFloat(match[1], 64)
	p := percent / 100
	if err != nil || math.Abs(r.Share-p) > 0.005+2.5*math.Sqrt(p*(1-p)/float64(r.Particles)) {
		c.Errorf("the lesson says %q, and %s has %.1f%%", match[0], r.Label, 100*r.Share)
	}
	c.says("%s", match[0])
}

func (c *claims) that(claim string, holds bool) {
	c.Helper()
	if !holds {
		c.Errorf("it is not true that %s", claim)
	}
}

// after is the plan once the reader has made some changes.
func (c *claims) after(changes string) *scene.Plan { return compile(c, edit(c.plan.Scene, changes)) }

func (c *claims) results(plan *scene.Plan) []scene.RunReport {
	report, err := plan.Run(c.Context())
	if err != nil {
		c.Fatal(err)
	}
	return report.Runs
}

// alone is one run of a plan, to save running the others.
func (c *claims) alone(plan *scene.Plan, run int) *scene.Plan {
	s := plan.Scene
	for other := len(plan.Runs) - 1; other >= 0; other-- {
		if other != run {
			s = s.RemoveRun(other)
		}
	}
	return compile(c, s)
}

func (c *claims) path(run *swarm.Run) (points [][]float64) {
	err := run.Trace(c.Context(), run.Begin(0, 1), func(b *swarm.Block) error {
		points = append(points, b.Position(0))
		return nil
	})
	if err != nil {
		c.Fatal(err)
	}
	return points
}

// slope returns the gradient of the lesson's landscape, smoothed by sigma, at columns of points.
func (c *claims) slope(sigma float64) func(x []float64) []float64 {
	exact, err := smoothing.NewExact(c.plan.Landscape(), c.plan.Runs[0].Kernel, sigma)
	if err != nil {
		c.Fatal(err)
	}
	return func(x []float64) []float64 {
		_, gradient, err := exact.Gradients(x)
		if err != nil {
			c.Fatal(err)
		}
		return gradient
	}
}

// valleys finds the local minima of a smoothed landscape of one dimension.
func (c *claims) valleys(sigma float64) (at []float64) {
	box := c.plan.Landscape().Box[0]
	xs := floats.Span(make([]float64, 202), box.Lo, box.Hi)
	slopes := c.slope(sigma)(xs)
	for i, x := range xs[1:] {
		if slopes[i] < 0 && slopes[i+1] >= 0 {
			at = append(at, (xs[i]+x)/2)
		}
	}
	return at
}

// estimateError is the root mean square distance of the first step's gradient from the exact one.
func (c *claims) estimateError(run *swarm.Run) float64 {
	const trials = 200
	exact, sum := c.slope(run.Layers[0].Sigma)(run.Start), 0.0
	for particle := range trials {
		step, err := run.Explain(run.Begin(particle, 1))
		if err != nil {
			c.Fatal(err)
		}
		sum += math.Pow(floats.Distance(step.Gradient, exact, 2), 2)
	}
	return math.Sqrt(sum / trials)
}

var lessonChecks = map[string]func(c *claims){
	"stuck": func(c *claims) {
		c.says("Of %s random", scene.Count(c.plan.Runs[0].Particles))
		before := c.results(c.plan)[0]
		c.about(before)
		c.says("rate to 0.02")
		fast := c.after("rate=0.02")
		c.that("no more arrive", c.results(fast)[0].Share <= before.Share)
		c.that("the outer valleys are empty", shareWithin(finalPoints(c.T, fast)[0], [][]float64{{0}}, 15) == 1)
	},
	"smoothing": func(c *claims) {
		middle, wide := c.plan.Runs[1].Layers[0].Sigma, c.plan.Runs[2].Layers[0].Sigma
		c.says("The %d valleys become %d at σ = %v and a single one at σ = %v", len(c.valleys(0)), len(c.valleys(middle)), middle, wide)
		c.that("one valley takes all", len(c.valleys(wide)) == 1 && c.results(c.alone(c.plan, 2))[0].Share == 1)
		c.that("most stick with the box", c.results(c.alone(c.after("run3.kernel=box"), 2))[0].Share < 0.3)
	},
	"monte-carlo": func(c *claims) {
		few, many := c.plan.Runs[0], c.after("samples=1000").Runs[0]
		c.says("N = %d points", few.Samples)
		c.that("the two gradients are opposed", floats.Dot(c.slope(0)(few.Start), c.slope(few.Layers[0].Sigma)(few.Start)) < 0)
		c.says("N to 1000")
		c.says("about %.0f0-fold, at %d times", c.estimateError(few)/c.estimateError(many)/10, many.Cost(1)/few.Cost(1))
	},
	"layers": func(c *claims) {
		sigma := c.plan.Runs[0].Layers[0].Sigma
		merged := c.valleys(sigma)
		c.that("one minimum is left", len(merged) == 1)
		c.says("σ = %v the two deepest have merged into one at x = %.0f", sigma, math.Abs(merged[0]))
		c.about(c.results(c.plan)[0])
		c.that("none arrives", c.results(compile(c, compile(c, c.plan.RemoveLayer(0, 1)).RemoveLayer(0, 1)))[0].Share < 0.005)
	},
	"figure-3": func(c *claims) {
		r := c.results(c.plan)
		c.that("the widest is the best single width", r[1].Share > max(r[2].Share, r[3].Share))
		c.about(r[0])
		c.about(r[1])
		c.about(r[5])
		c.says("%d steps a layer", c.plan.Runs[0].Steps()/3)
		c.about(c.results(c.alone(c.after("run6.steps=333"), 5))[0])
	},
	"figure-4": func(c *claims) {
		r, wide := c.results(c.plan), c.plan.Runs[1].Layers[0].Sigma
		c.says("σ = √(%.0f/ν)", wide*wide*5)
		c.says("At ν = %s", c.plan.Value("run2.nu"))
		c.says("at ν = %s", c.plan.Value("run3.nu"))
		x, slope := []float64{0, 0}, c.slope(wide)
		for range 300 {
			floats.AddScaled(x, -0.005, slope(x))
		}
		c.says("(−%.2f, −%.2f)", -x[0], -x[1])
		c.that("the swarm gathers there", shareWithin(finalPoints(c.T, c.alone(c.plan, 1))[0], [][]float64{x}, 0.3) > 0.99)
		c.about(r[0])
		c.about(r[2])
		c.about(r[3])
	},
	"fair-budget": func(c *claims) {
		for _, r := range c.results(c.plan) {
			c.about(r)
			c.that("each spends 2,000", r.Evaluations == 2000)
		}
		c.says("2,000 gradients")
		c.says("N = %d and", c.plan.Runs[1].Samples)
		c.says("N = %d.", c.plan.Runs[2].Samples)
		c.says("budget to 400. With N = %d", c.plan.Runs[1].Samples)
		short := c.results(c.after("budget=400"))
		c.that("SGD is ahead", short[0].Interval[0] > short[1].Interval[1])
	},
	"needle": func(c *claims) {
		r, sigma := c.results(c.plan), c.plan.Runs[2].Layers[0].Sigma
		c.says("σ = %v", sigma)
		c.that("the needle is gone, and none arrives", len(c.valleys(sigma)) == 1 && r[2].Share == 0)
		c.about(r[0])
		c.says("needle to 1.")
		wide := c.results(c.after("params.w=1"))
		c.that("ML-SGD is ahead", wide[2].Interval[0] > wide[0].Interval[1])
	},
	"conditioning": func(c *claims) {
		c.says("γ = %v times", c.plan.Landscape().Params[0].Value)
		exact := c.path(c.plan.Runs[1])
		c.says("%.6g/11", 11*floats.Norm(exact[5], 2)/floats.Norm(exact[4], 2))
		c.says("γ to 50")
		steeper := c.after("params.gamma=50")
		c.that("the fixed rate flies off", floats.Norm(c.path(steeper.Runs[0])[20], 2) > 1000)
		for _, plan := range []*scene.Plan{c.plan, steeper} {
			c.that("Newton lands in one step", floats.Norm(c.path(plan.Runs[3])[1], 2) < 1e-12)
		}
	},
	"norms": func(c *claims) {
		first := func(run int) []float64 {
			path := c.path(c.plan.Runs[run])
			return floats.SubTo(make([]float64, 2), path[1], path[0])
		}
		c.says("The ℓ1 norm")
		c.that("ℓ1 follows an axis", first(1)[0]*first(1)[1] == 0)
		c.that("ℓ∞ follows a diagonal", math.Abs(math.Abs(first(2)[0]/first(2)[1])-1) < 1e-9)
		c.says("the usual ℓ2")
		c.says("P to 9,2")
		r, swapped := c.results(c.plan), c.results(c.after("run4.metric=9,2"))
		c.that("the right P is faster", r[3].Converged+r[3].Stalled == 1 && r[0].Converged+r[0].Stalled == 0)
		c.that("the wrong P is slower", swapped[3].Best.F > r[0].Best.F)
	},
	"batches": func(c *claims) {
		c.says("all %d rows", c.plan.Landscape().Data.Count)
		c.says("%d rows at a time", c.plan.Runs[2].Batch)
		ends := finalPoints(c.T, c.after("particles=1000"))
		jitter := func(run int) float64 {
			var intercepts []float64
			for _, x := range ends[run] {
				intercepts = append(intercepts, x[0])
			}
			return stat.StdDev(intercepts, nil)
		}
		c.that("the jitter falls to about a third", math.Abs(jitter(2)/jitter(1)-1.0/3) < 0.07)
		for _, r := range c.results(c.after("standardize=false")) {
			c.that("it flies off", r.Best == nil || r.Best.F > 1e6)
		}
	},
	"frequency": func(c *claims) {
		r := c.results(c.plan)
		c.about(r[0])
		c.about(r[1])
		c.says("same %s evaluations", scene.Count(c.plan.Runs[1].Budget))
		c.that("SGD spends as many", r[0].Evaluations == float64(c.plan.Runs[1].Budget))
		c.says("budget to 20,000")
		c.that("SGD is no better off", c.results(c.alone(c.after("budget=20000"), 0))[0].Share < r[0].Interval[1])
	},
}

func TestEveryNumberInTheLessons(t *testing.T) {
	first := compile(t, scene.Scene{})
	for i, lesson := range first.Lessons() {
		t.Run(lesson.Name, func(t *testing.T) {
			check := lessonChecks[lesson.Name]
			if check == nil || lesson.Try == "" {
				t.Fatal("the lesson has no check, or nothing to try")
			}
			c := &claims{t, compile(t, first.LessonScene(i)), lesson.Text + " " + lesson.Try}
			if check(c); strings.ContainsAny(c.left, "0123456789") {
				t.Errorf("a number is unchecked in %q", c.left)
			}
		})
	}
}

func TestALecturersOwnSequence(t *testing.T) {
	course := compile(t, parse(t, `{"theme": "projector", "lessons": [
		{"title": "A bowl", "text": "<b>Easy.</b>", "scene": {"formula": "x^2 + y^2", "rate": 0.1}},
		{"name": "paper", "title": "The paper", "text": "Harder.", "scene": {"preset": "figure-4", "seed": 5}}]}`))
	if lesson := course.Lesson; lesson.Index != 0 || lesson.Count != 2 || lesson.Text != "<b>Easy.</b>" || course.Value("rate") != "0.1" {
		t.Errorf("it opens at %+v", lesson)
	}
	edited := expect(t, edit(course.Scene, "rate=0.3 landscape=ackley"), "landscape=ackley")
	if edited.Lesson == nil || edited.Lesson.Title != "A bowl" {
		t.Errorf("after an edit the lesson is %+v", edited.Lesson)
	}
	next := expect(t, parse(t, edited.LessonScene(1).Query()), "runs=4 seed=5 rate=0.0005 theme=projector")
	if next.Lesson.Name != "paper" {
		t.Errorf("the next lesson is %+v", next.Lesson)
	}
	if closed := expect(t, course.Scene.With("lesson", ""), "rate=0.1"); closed.Lesson != nil {
		t.Error("the lesson does not close")
	}
}
