package swarm_test

import (
	"testing"

	"mlsgd/core/landscape"
	"mlsgd/core/optim"
	"mlsgd/core/optim/linesearch"
	"mlsgd/core/swarm"
)

func builtin(tb testing.TB, name string, dim int) *landscape.Landscape {
	tb.Helper()
	l, err := landscape.Builtin(name, landscape.Options{Dim: dim})
	if err != nil {
		tb.Fatal(err)
	}
	return l
}

// figure4d is the paper's two-layer run.
func figure4d(tb testing.TB) swarm.Config {
	return swarm.Config{
		Landscape: builtin(tb, "rastrigin-himmelblau", 0), Particles: 2048, Seed: 1, Samples: 10, Batch: 1, Rate: 0.0005,
		Layers: []swarm.Layer{{Sigma: swarm.SigmaOf(5), Steps: 500}, {Sigma: swarm.SigmaOf(50), Steps: 500}},
	}
}

func optimizer(name, search string) optim.Optimizer {
	return optim.Must(name, optim.Options{Search: linesearch.Search{Name: search}})
}

func newRun(tb testing.TB, c swarm.Config) *swarm.Run {
	tb.Helper()
	r, err := swarm.New(c)
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

func BenchmarkFigure4d(b *testing.B) {
	for _, method := range []string{"sgd", "adam"} {
		b.Run(method, func(b *testing.B) {
			c := figure4d(b)
			c.Optimizer = optimizer(method, "")
			r := newRun(b, c)
			for b.Loop() {
				if err := r.Advance(r.Begin(0, c.Particles), r.Steps()); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N*c.Particles*r.Cost(r.Steps()))/b.Elapsed().Seconds()/1e6, "Msamples/s")
		})
	}
}
