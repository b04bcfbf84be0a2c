package lessons

var learningChecks = map[string]func(r *reader){
	"logistic": func(r *reader) {
		r.that("all are slow", r.screen().shares()[0] == "0%")
		r.that("the best line has mistakes", draw(r.T, r.after("rate=3")).find(`(\d+)% right`) != "100")
	},
	"xor": func(r *reader) {
		r.quotes(r.screen().shares()...)
		r.says("until 99%% arrive")
		r.that("about half arrive", r.opened(0).Interval[0] < 0.5 && r.opened(0).Interval[1] > 0.5)
		r.predicts("About half")
	},
	"smoothed-xor": func(r *reader) {
		s := r.screen()
		r.says("has %s gradients", s.spent())
		r.quotes(s.shares()...)
		r.says("4 hidden units")
		r.that("nearly all arrive", r.result(r.after("hidden=4"), 0).Share > 0.97)
	},
	"smoothed-spiral": func(r *reader) {
		s := r.screen()
		r.says("on %s gradients", s.spent())
		r.quotes(s.shares()...)
		r.that("neither change is more than chance", !beats(r.opened(0), r.opened(1)) && !beats(r.opened(3), r.opened(2)))
	},
}
