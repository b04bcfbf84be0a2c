package lessons

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"mlsgd/core/smoothing"
)

// slope returns the gradient of the lesson's landscape, smoothed by sigma, at columns of points.
func (r *reader) slope(sigma float64, x []float64) []float64 {
	exact, err := smoothing.NewExact(r.plan.Landscape(), r.plan.Runs[0].Kernel, sigma)
	if err != nil {
		r.Fatal(err)
	}
	_, gradient, err := exact.Gradients(x)
	if err != nil {
		r.Fatal(err)
	}
	return gradient
}

// valleys finds the local minima of a smoothed landscape of one dimension.
func (r *reader) valleys(sigma float64) (at []float64) {
	box := r.plan.Landscape().Box[0]
	xs := floats.Span(make([]float64, 202), box.Lo, box.Hi)
	slopes := r.slope(sigma, xs)
	for i, x := range xs[1:] {
		if slopes[i] < 0 && slopes[i+1] >= 0 {
			at = append(at, (xs[i]+x)/2)
		}
	}
	return at
}

// width is that of a run's first layer.
func (r *reader) width(run int) float64 { return r.plan.Runs[run].Layers[0].Sigma }

var smoothingChecks = map[string]func(r *reader){
	"stuck": func(r *reader) {
		s := r.screen()
		r.says("Of %s random", s.find(`([\d,]+) particles`))
		r.quotes(s.shares()...)
		r.says("rate to 0.02")
		fast := r.after("rate=0.02")
		r.that("no more arrive", r.result(fast, 0).Share <= r.opened(0).Share)
		r.that("the outer valleys are empty", floats.Norm(r.ends(fast, 0, 0), math.Inf(1)) < 15)
	},
	"smoothing": func(r *reader) {
		s := r.screen()
		widths := s.all(`^ML-SGD \((σ = [\d.]+)\)`)
		r.says("The %d valleys become %d at %s and a single one at %s",
			len(r.valleys(0)), len(r.valleys(r.width(1))), widths[0], widths[1])
		r.that("one valley is left", len(r.valleys(r.width(2))) == 1)
		r.quotes(s.shares()[2])
		r.that("most stick with the box", r.result(r.after("kernel=box"), 2).Share < 0.3)
	},
	"monte-carlo": func(r *reader) {
		const mean = `^g = (\(.*\)): the gradient estimate`
		s, start := r.screen(), r.plan.Runs[0].Start
		r.says("%s points", s.find(`(N = \d+)`))
		r.says("their mean, %s,", s.find(mean))
		r.says("the smoothed gradient, %s.", s.find(`(\(.*\)) by quadrature`))
		r.that("the two gradients are opposed", floats.Dot(r.slope(0, start), r.slope(r.width(0), start)) < 0)
		r.says("N to 1000, and the mean is %s", draw(r.T, r.after("samples=1000")).find(mean))
	},
	"layers": func(r *reader) {
		s, merged := r.screen(), r.valleys(r.width(0))
		r.says("at %s the two", s.find(`^(σ = [\d.]+)$`))
		r.that("one minimum is left, in the middle", len(merged) == 1 && math.Abs(merged[0]) < 0.2)
		r.says("ends at %s", s.find(`global minimiser, (\S+)`))
		swarm := r.after("view=map")
		r.quotes(draw(r.T, swarm).shares()...)
		ends := r.ends(r.compile(r.compile(swarm.RemoveLayer(0, 1)).RemoveLayer(0, 1)), 0, 0)
		r.that("all are left at the centre", floats.Norm(ends, math.Inf(1)) < 0.01)
	},
	"figure-3": func(r *reader) {
		s := r.screen()
		shares, single := s.shares(), r.results(r.only(r.plan, 1, 2, 3))
		r.that("the widest is the best single width", single[0].Share > max(single[1].Share, single[2].Share))
		r.quotes(shares[0], shares[1], shares[5])
		r.says("only to %s,", s.find(`arrived: (within [\d.]+)`))
		r.says("σ to 0")
	},
	"figure-4": func(r *reader) {
		s := r.screen()
		shares, nus := s.shares(), s.all(`^ML-SGD \((ν = \d+)\)`)
		r.says("At %s the whole", nus[0])
		r.says("At %s,", nus[1])
		r.quotes(shares[0], shares[2], shares[3])
		y, spread := stat.MeanStdDev(r.ends(r.plan, 1, 1), nil)
		r.that("the swarm gathers beside the minimum", spread < 0.1 && math.Abs(y) > 2*spread)
		r.after("view=basins")
	},
	"fair-budget": func(r *reader) {
		s := r.screen()
		r.that("the rate is SGD's", r.plan.Labels[r.lesson.Run()] == "SGD")
		r.says("the same %s.", s.find(`^(2,000)$`))
		r.says("SGD levels off at %s", s.lineEnd("SGD"))
		r.says("%s with N = 10", s.lineEnd("ML-SGD (ν = 5, 50; N = 10)"))
		r.says("%s with N = 2", s.lineEnd("ML-SGD (ν = 5, 50; N = 2)"))
		for _, result := range r.results(r.plan) {
			r.that("each spends 2,000, and is short of the goal", result.Evaluations == 2000 && result.Share < 0.85)
		}
	},
	"needle": func(r *reader) {
		s := r.screen()
		r.says("At %s the needle", s.find(`^ML-SGD \((σ = [\d.]+)\)`))
		r.that("the needle is gone", len(r.valleys(r.width(2))) == 1)
		r.quotes(s.shares()[0], s.shares()[2])
	},
	"frequency": func(r *reader) {
		s := r.screen()
		r.says("same %s evaluations", s.find(`· ([\d,]+) gradients`))
		r.quotes(s.shares()...)
		r.quotes(s.find(`(` + percent + `) before the restarts`))
		r.says("bring in 95%%.")
		longer := r.result(r.after("budget=20000"), 0)
		r.that("SGD is no better off", longer.Evaluations == 20000 && !beats(longer, r.opened(0)))
	},
	"long-steps": func(r *reader) { r.quotes(r.screen().shares()[0]) },
	"noise": func(r *reader) {
		r.quotes(r.screen().shares()...)
		r.says("brings in 95%%.")
		r.that("noise wins", beats(r.opened(1), r.opened(0)))
		r.predicts("Noisy gradients")
	},
	"smoothing-wins": func(r *reader) {
		s := r.screen()
		r.says("has %s evaluations", s.spent())
		shares := s.shares()
		for _, share := range shares[:5] {
			r.that("the rivals have one share", share == shares[0])
		}
		r.quotes(shares[5], shares[0])
		r.quotes(draw(r.T, r.only(r.after("estimator=gradients"), 5)).shares()...)
	},
	"smoothing-loses": func(r *reader) {
		s := r.screen()
		r.says("has %s evaluations", s.spent())
		r.quotes(s.shares()...)
		r.says("budget to 5,000")
		r.that("more steps do little", !beats(r.result(r.after("budget=5000"), 2), r.opened(2)))
	},
}
