package fit_test

import (
	"math"
	"testing"

	"mlsgd/core/smoothing"
)

// A hardModel is of a kind on which descent from a guess usually fails.
type hardModel struct {
	text     string
	from, to float64
	rows     int
	noise    float64
	truth    func(x float64) float64
}

func bell(x, centre, width float64) float64 {
	z := (x - centre) / width
	return math.Exp(-z * z)
}

var hardModels = []hardModel{
	{"a*exp(b*x)", 1971, 2019, 17, 1e3, func(x float64) float64 { return 2300 * math.Exp2((x-1971)/2.1) }},
	{"a*x + b", 1.7e9, 1.7e9 + 50, 20, 0.1, func(x float64) float64 { return (x - 1.7e9) / 3 }},
	{"a*exp(-x/tau) + c", 0, 30, 30, 0.1, func(x float64) float64 { return 40*math.Exp(x/90) - 38 }},
	{"a*exp(b/(x + c))", 40, 130, 16, 2, func(x float64) float64 { return 0.004 * math.Exp(7000/(x+400)) }},
	{"a*(b + x)^(-1/c)", 7, 12, 40, 1e-3, func(x float64) float64 { return -2000 * math.Pow(40+x, -1.1) }},
	{"a/(1 + exp(b - c*x))^(1/d)", 1, 15, 15, 10, func(x float64) float64 {
		return 600 / math.Pow(1+math.Exp(6-0.8*x), 0.7)
	}},
	{"a*exp(-b*x) + c*exp(-d*x) + f*exp(-g*x)", 0, 1.2, 24, 1e-6, func(x float64) float64 {
		return 0.2*math.Exp(-x) + 0.9*math.Exp(-3.3*x) + 1.4*math.Exp(-6*x)
	}},
	{"(a + b*x + c*x^2)/(1 + d*x + f*x^2)", 10, 400, 40, 0.05, func(x float64) float64 {
		return (2 - 0.1*x + 0.003*x*x) / (1 - 0.002*x + 3e-5*x*x)
	}},
	{"a*exp(-((x - b)/c)^2) + d*exp(-((x - f)/g)^2)", 0, 250, 60, 1, func(x float64) float64 {
		return 100*bell(x, 110, 22) + 70*bell(x, 150, 18)
	}},
	{"a*sin(b*x + c) + d*sin(f*x + g)", 0, 30, 100, 0.1, func(x float64) float64 {
		return 2*math.Sin(9.1*x) + 0.7*math.Sin(2.3*x+1)
	}},
	{"a*cos(2pi*x/T + p)", 0, 100, 5000, 1, func(x float64) float64 { return 2 * math.Cos(2*math.Pi*x/0.047+1) }},
}

// The curve that made the data is one that the fit could have chosen, so the best one is no worse.
func TestHardModelsNeedNoStart(t *testing.T) {
	for _, m := range hardModels {
		var truth float64
		csv := tableOf("x,y", m.rows, func(i float64, noise func() float64) []any {
			x, off := m.from+(m.to-m.from)*i/float64(m.rows-1), m.noise*noise()
			truth += off * off / float64(2*m.rows)
			return []any{x, m.truth(x) + off}
		})
		r := fitted(t, csv, "model="+m.text)
		if r.Best.F > truth || r.Share < 0.5 || len(r.Summary.Warnings) > 0 {
			t.Errorf("%s: %v arrive at the loss %v, and the truth has %v: %v %v",
				m.text, r.Share, r.Best.F, truth, r.Fit, r.Summary.Warnings)
		}
	}
}

func TestNearlyEveryParticleFindsTwoPeaksOrAWave(t *testing.T) {
	csv := tableOf("x,y", 80, func(i float64, noise func() float64) []any {
		return []any{i / 8, 2*bell(i/8, 3, 0.7) + 1.2*bell(i/8, 6, 1.2) + noise()/20}
	})
	if r := fitted(t, csv, "model=a*exp(-(x-b)^2/c) + d*exp(-(x-g)^2/h)", "particles=64"); r.Share < 0.95 {
		t.Errorf("%v find the peaks", r.Share)
	}
	r := fitted(t, "", "landscape=sine-wave", "sigma=auto", "batch=16", "budget=10000", "particles=200")
	if r.Share < 0.99 || r.Fit["a"] < 0 || math.Abs(r.Fit["c"]) > math.Pi {
		t.Errorf("%v find the wave, and the best, which should be in the box, is %v", r.Share, r.Fit)
	}
}

func TestALongTableIsSearchedInPartAndFittedWhole(t *testing.T) {
	const rows = 20_000
	csv := tableOf("x,y", rows, func(i float64, noise func() float64) []any {
		return []any{i / rows, 3*math.Exp(-4*i/rows) + 1 + noise()/10}
	})
	plan, err := planOf(t, csv, "model=a*exp(-k*x) + c")
	if err != nil {
		t.Fatal(err)
	}
	r := fitted(t, csv, "model=a*exp(-k*x) + c", "particles=2")
	sampler := smoothing.NewSampler(plan.Landscape(), smoothing.RawGradient)
	gradient, err := sampler.At(smoothing.Query{N: 1, X: r.Best.X})
	if err != nil || math.Abs(gradient[0])+math.Abs(gradient[1])+math.Abs(gradient[2]) > 1e-9 {
		t.Errorf("the gradient on all rows is %v (%v)", gradient, err)
	}
	if passes := r.Evaluations * float64(plan.Runs[0].Batch) / rows; passes == 0 || passes > 400 {
		t.Errorf("a particle reads the table %v times", passes)
	}
}

func TestTheLogisticLossIsFiniteAndExactAtAnyLogit(t *testing.T) {
	plan, err := planOf(t, "x,y\n1,1\n-1,0\n", "model=a*x", "loss=logistic")
	if err != nil {
		t.Fatal(err)
	}
	sampler := smoothing.NewSampler(plan.Landscape(), smoothing.RawValueAndGradient)
	for _, c := range [][3]float64{{-1000, 1000, -1}, {0, math.Ln2, -0.5}, {1000, 0, 0}} {
		got, err := sampler.At(smoothing.Query{N: 1, X: c[:1]})
		if err != nil || !(math.Abs(got[0]-c[1])+math.Abs(got[1]-c[2]) < 1e-15) {
			t.Errorf("at %v the loss and its slope are %v, want %v (%v)", c[0], got, c[1:], err)
		}
	}
}
