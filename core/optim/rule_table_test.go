package optim

import (
	"math"
	"slices"
	"testing"

	"mlsgd/core/optim/rule"
	"mlsgd/core/simd"
)

// A definition takes step t, counted from 1, on the Rosenbrock function. It owns its state.
type definition func(x, g []float64, t, lr float64)

func rosenbrock(p []float64) []float64 {
	x, y := p[0], p[1]
	return []float64{-2*(1-x) - 400*x*(y-x*x), 200 * (y - x*x)}
}

// adamLike keeps Adam's moments, and asks direction what to do with them.
func adamLike(direction func(x, g, m, vHat, t float64) float64) definition {
	var m, v [2]float64
	return func(x, g []float64, t, lr float64) {
		for i := range x {
			m[i] = 0.9*m[i] + 0.1*g[i]
			v[i] = 0.999*v[i] + 0.001*g[i]*g[i]
			x[i] -= lr * direction(x[i], g[i], m[i], v[i]/(1-math.Pow(0.999, t)), t)
		}
	}
}

// published gives the rules as Optax and PyTorch define them, with their default constants.
func published() map[string]definition {
	var heavy, ahead, squares, recent, meanSquare, meanDelta, lion [2]float64
	return map[string]definition{
		"sgd": func(x, g []float64, _, lr float64) { x[0], x[1] = x[0]-lr*g[0], x[1]-lr*g[1] },
		"momentum": func(x, g []float64, _, lr float64) {
			for i := range x {
				heavy[i] = 0.9*heavy[i] + g[i]
				x[i] -= lr * heavy[i]
			}
		},
		"nesterov": func(x, g []float64, _, lr float64) {
			for i := range x {
				ahead[i] = 0.9*ahead[i] + g[i]
				x[i] -= lr * (g[i] + 0.9*ahead[i])
			}
		},
		"sam": func(x, g []float64, _, lr float64) {
			scale := 0.05 / math.Hypot(g[0], g[1])
			g = rosenbrock([]float64{x[0] + scale*g[0], x[1] + scale*g[1]})
			x[0], x[1] = x[0]-lr*g[0], x[1]-lr*g[1]
		},
		"adagrad": func(x, g []float64, _, lr float64) {
			for i := range x {
				squares[i] += g[i] * g[i]
				x[i] -= lr * g[i] / (math.Sqrt(squares[i]) + 1e-10)
			}
		},
		"rmsprop": func(x, g []float64, _, lr float64) {
			for i := range x {
				recent[i] = 0.99*recent[i] + 0.01*g[i]*g[i]
				x[i] -= lr * g[i] / (math.Sqrt(recent[i]) + 1e-8)
			}
		},
		"adadelta": func(x, g []float64, _, lr float64) {
			for i := range x {
				meanSquare[i] = 0.9*meanSquare[i] + 0.1*g[i]*g[i]
				delta := math.Sqrt(meanDelta[i]+1e-6) / math.Sqrt(meanSquare[i]+1e-6) * g[i]
				meanDelta[i] = 0.9*meanDelta[i] + 0.1*delta*delta
				x[i] -= lr * delta
			}
		},
		"adam": adamLike(func(_, _, m, vHat, t float64) float64 {
			return m / (1 - math.Pow(0.9, t)) / (math.Sqrt(vHat) + 1e-8)
		}),
		"adamw": adamLike(func(x, _, m, vHat, t float64) float64 {
			return m/(1-math.Pow(0.9, t))/(math.Sqrt(vHat)+1e-8) + 0.01*x
		}),
		"nadam": adamLike(func(_, g, m, vHat, t float64) float64 {
			return (0.9*m/(1-math.Pow(0.9, t+1)) + 0.1*g/(1-math.Pow(0.9, t))) / (math.Sqrt(vHat) + 1e-8)
		}),
		"radam": adamLike(func(_, _, m, vHat, t float64) float64 {
			const limit = 2/0.001 - 1
			mHat := m / (1 - math.Pow(0.9, t))
			rho := limit - 2*t*math.Pow(0.999, t)/(1-math.Pow(0.999, t))
			if rho < 5 {
				return mHat
			}
			return math.Sqrt((rho-4)*(rho-2)*limit/((limit-4)*(limit-2)*rho)) * mHat / (math.Sqrt(vHat) + 1e-8)
		}),
		"lion": func(x, g []float64, _, lr float64) {
			for i := range x {
				x[i] -= lr * math.Copysign(1, 0.9*lion[i]+0.1*g[i])
				lion[i] = 0.99*lion[i] + 0.01*g[i]
			}
		},
		"prodigy": prodigy(),
	}
}

// prodigy is Mishchenko and Defazio's method, with Optax's correction of the moments' bias.
func prodigy() definition {
	var m, v, s [2]float64
	var start []float64
	d, r, beta3 := 1e-6, 0.0, math.Sqrt(0.999)
	return func(x, g []float64, t, lr float64) {
		if t == 1 {
			start = slices.Clone(x)
		}
		gamma := lr * math.Sqrt(1-math.Pow(0.999, t)) / (1 - math.Pow(0.9, t))
		r = beta3*r + gamma*d*d*(g[0]*(start[0]-x[0])+g[1]*(start[1]-x[1]))
		for i := range x {
			m[i] = 0.9*m[i] + 0.1*d*g[i]
			v[i] = 0.999*v[i] + 0.001*d*d*g[i]*g[i]
			s[i] = beta3*s[i] + gamma*d*d*g[i]
		}
		next := max(d, r/(math.Abs(s[0])+math.Abs(s[1])))
		for i := range x {
			x[i] -= gamma * d * m[i] / (math.Sqrt(v[i]) + next*1e-8)
		}
		d = next
	}
}

func TestBuiltinsFollowTheirPublishedDefinitions(t *testing.T) {
	definitions := published()
	definitions["langevin"] = definitions["sgd"] // at T = 0; package swarm tests its noise
	cold := Options{Constants: map[string]float64{"T": 0}}
	w := &rule.Workspace{Engine: simd.Borrow()}
	defer w.Engine.Release()
	for _, entry := range ruleTable {
		r, want := RuleOf(Must(entry.name, cold)), []float64{-1.2, 1}
		s := &rule.Step{N: 1, X: slices.Clone(want), State: make([]float64, 2*len(r.State))}
		s.Keys, s.Steps = []uint32{1}, 60
		s.Rate = max(map[Scaling]float64{ByLength: 0.02, ByRootSteps: 0.1, ByFactor: 1, ByCreep: 1}[entry.scaling], 2e-4)
		s.Gradient = func(y, into []float64) error {
			copy(into, rosenbrock(y))
			return nil
		}
		for s.K = range 60 {
			s.G = rosenbrock(s.X)
			if err := r.Apply(w, s); err != nil {
				t.Fatal(err)
			}
			definitions[entry.name](want, rosenbrock(want), float64(s.K+1), s.Rate)
			if !(math.Hypot(s.X[0]-want[0], s.X[1]-want[1]) < 1e-8) {
				t.Fatalf("%s is at %v after step %d, want %v", entry.name, s.X, s.K+1, want)
			}
		}
		if math.Hypot(want[0]+1.2, want[1]-1) < 0.01 {
			t.Errorf("%s hardly moved, so the comparison shows little", entry.name)
		}
	}
}

func TestProbingFindsTheScaling(t *testing.T) {
	want := map[string]Scaling{
		"x = x - rate*sign(g)":                              ByLength,
		"x = x - rate*g/(norm(g)*sqrt(k + 1))":              ByRootSteps,
		"u = x - rate*g; x = u/max(1, norm(u))":             ByGradient,
		"u = x - rate*g; x = sign(u)*max(abs(u) - rate, 0)": ByGradient,
		"x = x - rate*g + sqrt(2*rate)*noise":               ByGradient,
		"x = x - rate*g/sqrt(k + 1)":                        ByGradient,
		"x = x - rate*clip(g, -1, 1)":                       ByLength,
		"x = x - rate*grad(x - rate*g)":                     ByGradient,
	}
	for _, entry := range ruleTable {
		if got, err := probe(RuleOf(Must(entry.name, Options{}))); got != entry.scaling || err != nil {
			t.Errorf("%s: scaling %v (%v), want %v", entry.name, got, err, entry.scaling)
		}
	}
	for text, scaling := range want {
		if got, err := scalingOfRule(text); got != scaling || err != nil {
			t.Errorf("%q: scaling %v (%v), want %v", text, got, err, scaling)
		}
	}
}

func TestBuiltinsSayWhatEveryNameMeans(t *testing.T) {
	for _, entry := range ruleTable {
		r := Must(entry.name, Options{}).(*ruleDescent)
		for _, s := range r.rule.Statements {
			for _, name := range append(s.Reads, s.Name) {
				if r.meanings[name] == "" {
					t.Errorf("%s leaves %s undefined", entry.name, name)
				}
			}
		}
	}
}
