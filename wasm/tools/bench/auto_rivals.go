//go:build !js

package main

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"

	"mlsgd/core/landscape"
	"mlsgd/core/scene"
	"mlsgd/core/smoothing"
)

// rival makes the method for each restart, counted from 0. Every restart begins anywhere in the box.
type rival struct {
	name   string
	method func(l *landscape.Landscape, restart int, random *rand.Rand) optimize.Method
}

var rivals = []rival{
	{"CMA-ES", func(l *landscape.Landscape, restart int, random *rand.Rand) optimize.Method {
		// The population doubles with each restart, as is usual on landscapes with many minima.
		population := (4 + int(3*math.Log(float64(l.Dim)))) << min(restart, 9)
		deviations := mat.NewTriDense(l.Dim, mat.Upper, nil)
		for d, side := range l.Box {
			deviations.SetTri(d, d, 0.3*(side.Hi-side.Lo))
		}
		var spread mat.Cholesky
		spread.SetFromU(deviations)
		return &optimize.CmaEsChol{InitCholesky: &spread, InitStepSize: 1, Population: population, Src: random}
	}},
	{"L-BFGS", func(*landscape.Landscape, int, *rand.Rand) optimize.Method { return &optimize.LBFGS{} }},
}

// benchRivals prints, as CSV, the share of trials whose lowest point had arrived within each budget.
func benchRivals(args []string) error {
	flags := flag.NewFlagSet("auto rivals", flag.ContinueOnError)
	keys := flags.String("scene", "landscape=rastrigin shift=1 rotate=1", "the keys of a built-in landscape")
	dimList := flags.String("dim", "2,5,10,20,50,100", "dimensions")
	budgetList := flags.String("budget", "1000,10000,100000", "budgets")
	trials := flags.Int("trials", 20, "trials for each share")
	if err := flags.Parse(args); err != nil {
		return err
	}
	dims, dimsOK := scene.ParseList(*dimList)
	budgets, budgetsOK := scene.ParseList(*budgetList)
	if !dimsOK || !budgetsOK || *trials < 1 {
		return errors.New("dim and budget take lists of numbers, and trials a whole number from 1")
	}
	fmt.Println("dim,budget,label,trials,share,median evaluations")
	for _, dim := range dims {
		run, err := automaticRun(fmt.Sprintf("%s dim=%g", *keys, dim))
		if err != nil {
			return err
		}
		for _, r := range rivals {
			needed := make([]float64, *trials)
			for trial := range needed {
				if needed[trial], err = r.evaluationsToArrive(run.Landscape, int(slices.Max(budgets)), trial); err != nil {
					return err
				}
			}
			slices.Sort(needed)
			for _, budget := range budgets {
				within := floats.Count(func(n float64) bool { return n <= budget }, needed)
				fmt.Printf("%g,%g,%s,%d,%g,%g\n", dim, budget, r.name, *trials, float64(within)/float64(*trials), needed[*trials/2])
			}
		}
	}
	return nil
}

// evaluationsToArrive restarts the method until its lowest point has arrived, or gives +Inf.
func (r rival) evaluationsToArrive(l *landscape.Landscape, budget, trial int) (float64, error) {
	random := rand.New(rand.NewPCG(uint64(trial), 1))
	m := &meter{
		landscape: l, sampler: smoothing.NewSampler(l, smoothing.RawValueAndGradient), workspace: smoothing.NewWorkspace(),
		out: make([]float64, 1+l.Dim), lowest: math.Inf(1),
	}
	defer m.workspace.Close()
	over := func() bool { return m.arrivedAt > 0 || m.count >= budget || m.err != nil }
	problem := optimize.Problem{
		Func: func(x []float64) float64 { return m.at(x)[0] },
		Grad: func(gradient, x []float64) { copy(gradient, m.at(x)[1:]) },
		Status: func() (optimize.Status, error) {
			if over() {
				return optimize.FunctionEvaluationLimit, nil
			}
			return optimize.NotTerminated, nil
		},
	}
	for restart := 0; !over(); restart++ {
		start := make([]float64, l.Dim)
		for d, side := range l.Box {
			start[d] = side.Lo + (side.Hi-side.Lo)*random.Float64()
		}
		// Gonum's own stopping rules would spend most of a budget on the last digits of a local minimum.
		settings := &optimize.Settings{GradientThreshold: 1e-3, Converger: &optimize.FunctionConverge{Absolute: 1e-4, Iterations: 30 + l.Dim}}
		// A line search that fails is only the end of one restart.
		_, _ = optimize.Minimize(problem, start, settings, r.method(l, restart, random))
	}
	if m.arrivedAt == 0 {
		return math.Inf(1), m.err
	}
	return float64(m.arrivedAt), m.err
}

// meter counts evaluations as the swarm does: the value and the gradient at one point are one.
type meter struct {
	landscape *landscape.Landscape
	sampler   *smoothing.Sampler
	workspace *smoothing.Workspace

	x, out           []float64
	lowest           float64
	count, arrivedAt int
	err              error
}

// at gives f and then its gradient.
func (m *meter) at(x []float64) []float64 {
	if slices.Equal(x, m.x) || m.err != nil {
		return m.out
	}
	m.x = append(m.x[:0], x...)
	m.count++
	m.err = m.sampler.Mean(m.workspace, &smoothing.Query{N: 1, X: x}, m.out)
	if m.out[0] < m.lowest && m.arrivedAt == 0 {
		m.lowest = m.out[0]
		if slices.ContainsFunc(m.landscape.Minima, func(p []float64) bool { return floats.Distance(p, x, 2) <= m.landscape.Radius }) {
			m.arrivedAt = m.count
		}
	}
	return m.out
}
