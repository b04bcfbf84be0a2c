package lessons

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"mlsgd/core/scene"
)

func norm(x []float64) float64 { return floats.Norm(x, 2) }

// gamma is the value of the quadratic's slider.
func (r *reader) gamma() float64 { return r.plan.Landscape().Params[0].Value }

// stepsTo counts the steps that a run's first particle takes to come very near the origin, or is −1.
func (r *reader) stepsTo(plan *scene.Plan, run int) int {
	return slices.IndexFunc(r.path(plan, run), func(x []float64) bool { return norm(x) < 1e-4 })
}

var descentChecks = map[string]func(r *reader){
	"conditioning": func(r *reader) {
		r.says("γ = %v times", r.gamma())
		exact := r.path(r.plan, 1)
		r.that("the factor is right", math.Abs(norm(exact[5])/norm(exact[4])-(r.gamma()-1)/(r.gamma()+1)) < 1e-6)
		r.says("γ to 50")
		steeper := r.after("params.gamma=50")
		r.that("the fixed rate flies off", norm(r.path(steeper, 0)[20]) > 1000)
		r.that("Newton lands in one step", r.stepsTo(r.plan, 3) == 1 && r.stepsTo(steeper, 3) == 1)
	},
	"norms": func(r *reader) {
		first := func(run int) []float64 {
			path := r.path(r.plan, run)
			return floats.SubTo(make([]float64, 2), path[1], path[0])
		}
		r.that("ℓ1 follows an axis", first(1)[0]*first(1)[1] == 0)
		r.that("ℓ∞ follows a diagonal", math.Abs(math.Abs(first(2)[0]/first(2)[1])-1) < 1e-9)
		usual, shaped := r.opened(0), r.opened(3)
		r.that("the right P is faster", shaped.Converged+shaped.Stalled == 1 && usual.Converged+usual.Stalled == 0)
		r.says("P to 9,2")
		r.that("the wrong P is slower", r.result(r.after("metric=9,2"), 3).Best.F > usual.Best.F)
	},
	"batches": func(r *reader) {
		s := r.screen()
		rows := s.all(`× (\d+ rows?)`)
		r.says("all %s", rows[0])
		r.says("%s at a time", rows[2])
		r.that("the rate is that of one row", rows[r.lesson.Run()] == "1 row")
		r.says("The least loss is %s.", s.find(`^loss = (\S+)$`))
		r.says("below 0.65:")
		many := r.with(r.plan, "particles", "1000")
		ratio := stat.StdDev(r.ends(many, 2, 0), nil) / stat.StdDev(r.ends(many, 1, 0), nil)
		r.that("the jitter falls to about a third", math.Abs(ratio-1.0/3) < 0.07)
	},
	"stable-rate": func(r *reader) {
		r.says("are 1 and γ = %v", r.gamma())
		r.says("What does descent do at %s?", r.screen().all(`^GD \((rate .*)\)`)[1])
		height := func(run int) float64 { return math.Abs(r.path(r.plan, run)[40][1]) }
		r.that("0.2 is the limit", height(0) < 0.1 && math.Abs(height(1)-1) < 1e-9 && height(2) > 5)
		r.predicts("It bounces from wall to wall for ever")
	},
	"momentum": func(r *reader) {
		r.says("γ = %v,", r.gamma())
		r.that("it swings past", slices.ContainsFunc(r.path(r.plan, 1), func(x []float64) bool { return x[0] < -1 }))
		root := math.Sqrt(r.gamma())
		contraction := (root - 1) / (root + 1)
		theory := contraction * contraction
		r.that("a little more meets the goal", *r.result(r.after("momentum="+scene.Format(theory+0.03)), 1).Median < 1e-10)
	},
	"stable-region": func(r *reader) {
		r.screen().find(`(limit of stability)`)
		const mu = 0.5
		limit := 2 * (1 + mu) / r.gamma()
		one := r.with(r.with(r.plan, "view", "map"), "momentum", scene.Format(mu))
		r.that("it is stable below", r.result(r.with(one, "rate", scene.Format(0.99*limit)), 0).Share == 1)
		r.that("it is unstable above", r.result(r.with(one, "rate", scene.Format(1.01*limit)), 0).Share == 0)
		r.after("params.gamma=20")
	},
	"adam": func(r *reader) {
		values := r.screen().values()
		r.says("γ = %v times", r.gamma())
		r.says("ends at %s, and Adam at %s.", values[0], values[1])
		r.says("Rotate to 1.")
		r.says("Adam ends at %s.", draw(r.T, r.after("rotate=1")).values()[1])
	},
	"noise-floor": func(r *reader) {
		r.says("that 95%% arrive")
		r.that("the schedule is the long steps'", r.plan.Labels[r.lesson.Run()] == "SGD (rate 0.1)")
		ratio := stat.Variance(r.ends(r.plan, 1, 0), nil) / stat.Variance(r.ends(r.plan, 0, 0), nil)
		r.that("ten times the rate gives about ten times the floor", ratio > 7 && ratio < 15)
	},
	"own-rule": func(r *reader) {
		r.says("0.9^k")
		r.that("it rattles for ever", *r.result(r.with(r.plan, "steps", "5000"), 0).Median > 0.1)
	},
	"conjugate-gradients": func(r *reader) {
		dim := r.plan.Landscape().Dim
		r.says("This one has %d dimensions.", dim)
		r.that("it takes a step for each dimension", r.stepsTo(r.plan, 1) == dim)
		r.predicts("As many as there are dimensions")
		fewer := r.after("dim=5")
		r.says("dimensions to 5. The plunge now comes at step %d,", r.stepsTo(fewer, 1))
		r.that("descent crawls", r.stepsTo(r.plan, 0) < 0 && r.stepsTo(fewer, 0) < 0)
	},
	"quasi-newton": func(r *reader) {
		r.says("crawling at %s when", r.screen().values()[0])
		r.that("BFGS and L-BFGS arrive", r.opened(2).Share == 1 && r.result(r.after("method=lbfgs"), 2).Share == 1)
	},
	"saddles": func(r *reader) {
		r.quotes(r.screen().shares()...)
		onSaddle := floats.Count(func(y float64) bool { return math.Abs(y) < 1e-6 }, r.ends(r.plan, 1, 1))
		newton := r.opened(1)
		r.that("the rest sit on the saddle", math.Abs(newton.Share+float64(onSaddle)/float64(newton.Particles)-1) < 1e-9)
		r.predicts("Pure Newton")
	},
}
