package lessons

import (
	"strconv"
	"testing"
)

// stands checks that a winner stays ahead of tuned losers.
func (r *reader) stands(winner int, losers ...int) {
	r.Helper()
	best := r.opened(winner)
	for _, run := range losers {
		loser := r.tuned(r.plan, run)
		if best.Particles == 1 {
			r.that("it ends far below "+loser.Label, 100**best.Median < *loser.Median)
		} else {
			r.that("it beats "+loser.Label, beats(best, loser))
		}
	}
}

// catchesUp checks that tuning takes a run's share to a level, and that the lesson admits it.
func (r *reader) catchesUp(run int, share float64, admission string) {
	r.Helper()
	r.says("%s", admission)
	r.that(admission, r.tuned(r.plan, run).Share >= share)
}

// untunable is for a lesson whose runs all choose their own steps.
func untunable(r *reader) {
	for _, result := range r.results(r.with(r.plan, "tune", "true")) {
		r.that("nothing is tuned", len(result.Tuning.Chosen) == 0)
	}
}

// whenTuned checks each lesson's conclusion against its tuned losers.
var whenTuned = map[string]func(r *reader){
	"stuck":     func(r *reader) { r.catchesUp(0, 0.9, "With short steps") },
	"smoothing": func(r *reader) { r.catchesUp(0, 0.5, "Tuned to long ones, plain descent also brings most") },
	"figure-3":  func(r *reader) { r.catchesUp(0, 0.9, "Tuned, plain descent brings in more than nine in ten") },
	"figure-4":  func(r *reader) { r.catchesUp(0, 0.97, "Tuned, SGD does as well") },
	"fair-budget": func(r *reader) {
		r.says("nearly all arrive in each. On this landscape smoothing gains nothing")
		tuned := r.results(r.with(r.plan, "tune", "true"))
		for _, result := range tuned {
			r.that("nearly all arrive, and no more than with SGD", result.Share > 0.95 && !beats(result, tuned[0]))
		}
	},
	"needle": func(r *reader) {
		r.says("Tuning only draws level")
		plain, layered := r.opened(0), r.tuned(r.plan, 2)
		r.that("they are level", !beats(plain, layered) && !beats(layered, plain))
	},
	"conditioning": func(r *reader) {
		r.says("Tuned, it keeps up with the searches")
		r.that("it keeps up", *r.tuned(r.plan, 0).Median < min(*r.opened(1).Median, *r.opened(2).Median))
		r.stands(3, 0)
	},
	"norms": untunable,
	"batches": func(r *reader) {
		r.says("A tuned, falling rate calms both")
		for _, run := range []int{1, 2} {
			r.that("it is calm", *r.tuned(r.plan, run).Median < 1.1**r.opened(0).Median)
		}
	},
	"frequency": func(r *reader) {
		r.says("tuning does not help it")
		r.that("tuning does not help", !beats(r.tuned(r.plan, 0), r.opened(0)))
	},
	"long-steps": func(r *reader) { r.catchesUp(0, 0.9, "Tuned, either run does far better") },
	"noise":      func(r *reader) { r.catchesUp(0, 0.7, "Exact gradients catch up only when tuned to much longer steps") },
	"smoothing-wins": func(r *reader) {
		r.stands(5, 0, 1, 2)
		for _, method := range []string{"momentum", "adam"} {
			r.that("it beats "+method, beats(r.opened(5), r.tuned(r.with(r.plan, "run1.method", method), 0)))
		}
	},
	"smoothing-loses": func(r *reader) { r.stands(0, 2) },
	"stable-rate": func(r *reader) {
		r.says("A rate that falls may start above it")
		r.that("tuning finds a stable run", *r.tuned(r.plan, 2).Median < 1e-5)
	},
	"momentum": func(r *reader) {
		r.that("momentum is far ahead", 100**r.tuned(r.plan, 1).Median < *r.tuned(r.plan, 0).Median)
	},
	"adam": func(r *reader) {
		r.stands(1, 0)
		r.that("tuning does not mend the rotation", r.tuned(r.after("rotate=1"), 1).Share == 0)
	},
	"noise-floor": func(r *reader) {
		r.says("is what tuning chooses")
		r.that("the rate falls", r.tuned(r.plan, 1).Tuning.Chosen["schedule"] != "constant")
	},
	"conjugate-gradients": untunable,
	"quasi-newton":        untunable,
	"saddles": func(r *reader) {
		r.says("Tuning escapes it only by overshooting")
		rate, err := strconv.ParseFloat(r.tuned(r.plan, 1).Tuning.Chosen["rate"], 64)
		r.that("the tuned rate overshoots", err == nil && rate > 1)
	},
	"xor": func(r *reader) {
		r.says("a tuned rate does not free them")
		r.that("they stay stuck", !beats(r.tuned(r.plan, 0), r.opened(0)))
	},
	"smoothed-xor": func(r *reader) { r.stands(2, 0, 1) },
	"smoothed-spiral": func(r *reader) {
		r.that("smoothing is not ahead of Adam", !beats(r.tuned(r.plan, 3), r.opened(2)))
	},
}

func TestTuningReversesNoConclusionUnsaid(t *testing.T) {
	if testing.Short() {
		t.Skip("tuning takes several seconds")
	}
	eachLesson(t, func(r *reader) {
		if check := whenTuned[r.lesson.Name]; check != nil {
			check(r)
		} else if len(r.plan.Runs) > 1 {
			r.Error("the lesson compares runs, and has no check")
		}
	})
}
