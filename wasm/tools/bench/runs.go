//go:build !js

package main

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"mlsgd/core/landscape"
	"mlsgd/core/optim"
	"mlsgd/core/optim/linesearch"
	"mlsgd/core/scene"
	"mlsgd/core/smoothing"
)

// The engine was tuned on Rastrigin + Himmelblau alone, so these use other functions.
const (
	ripples = "formula=x^2/4+y^2/9+sin(3x+y)cos(2y-x)+exp(-x^2-y^2) box=-4,4 "
	layered = ripples + "sigma=1,0.3 steps=250 rate=0.01 particles=4000 "
)

type namedScene struct {
	name  string
	scene scene.Scene
}

// A runGroup is scenes of one kind.
type runGroup struct {
	name  string
	cases []namedScene
}

func (g *runGroup) add(name, words string) {
	g.cases = append(g.cases, namedScene{name, sceneOf(words)})
}

// methodGroups have every method, line search and loss.
func methodGroups() []runGroup {
	const searched, budgeted = ripples + "sigma=0 steps=30 particles=16000 ", ripples + "budget=2000 particles=400 "
	rules := runGroup{name: "every update rule"}
	curvature := runGroup{name: "every method with curvature"}
	global := runGroup{name: "every global search"}
	for _, m := range optim.Methods {
		switch m.Family {
		case optim.Curvature:
			curvature.add("method "+m.Name+", 16,000 particles, 30 steps, σ = 0", searched+"method="+m.Name)
		case optim.Global:
			global.add("method "+m.Name+", 400 particles, budget 2,000", budgeted+"method="+m.Name)
		default:
			rules.add("method "+m.Name, layered+"method="+m.Name)
		}
	}
	searches := runGroup{name: "every line search"}
	for _, kind := range linesearch.Kinds[1:] {
		searches.add(kind.Name+" search, 16,000 particles, 30 steps, σ = 0", searched+"search="+kind.Name)
	}
	losses := runGroup{name: "every loss"}
	for _, loss := range landscape.Losses {
		fit := dataScene("sigma=auto particles=32 loss="+loss.Name, 100)
		losses.cases = append(losses.cases, namedScene{"loss " + loss.Name + ", 32 particles, 100 rows", fit})
	}
	typed := sceneOf(layered + "rule=v=0.9v+g;x=x-rate*v/(1+norm(v)) schedule=1/(1+k/100)")
	model := dataScene("model=a*tanh(b*u)+c*v particles=32", 100)
	return []runGroup{
		rules, curvature, global, alone("a typed rule and schedule", typed),
		alone("Adam, 1 particle, 10,000 steps", sceneOf(layered+"method=adam particles=1 steps=5000")), searches,
		alone("σ = auto, 1,000 particles, budget 5,000", sceneOf(ripples+"sigma=auto budget=5000 particles=1000")),
		losses, alone("a model by Levenberg–Marquardt, 32 particles, 100 rows", model),
	}
}

func alone(name string, s scene.Scene) runGroup { return runGroup{name, []namedScene{{name, s}}} }

func methodCases() (cases []namedScene) {
	for _, g := range methodGroups() {
		cases = append(cases, g.cases...)
	}
	return cases
}

// runGroups add the other ways in which a run can differ.
func runGroups() []runGroup {
	smoothings := runGroup{name: "every other kernel and estimator"}
	for _, kernel := range smoothing.Kernels[1:] {
		smoothings.add("kernel "+kernel.Name, layered+"kernel="+kernel.Name)
	}
	smoothings.add("estimator values", layered+"estimator=values")
	smoothings.add("estimator blend", layered+"estimator=blend")
	smoothings.add("estimator exact", layered+"estimator=exact particles=16 steps=50")
	const batched = "model=a*tanh(b*u)+c*v batch=32 sigma=0 rate=0.01 steps=500"
	return append(methodGroups(), smoothings,
		alone("1,000,000 particles, 2 steps", sceneOf(layered+"particles=1000000 steps=1")),
		alone("Levy, 100 dimensions, 80 particles",
			sceneOf("landscape=levy dim=100 sigma=1,0.3 steps=250 rate=0.01 particles=80")),
		alone("256 networks, 500 steps", sceneOf(networkScene+" particles=256")),
		alone("read and fit 100,000 rows", dataScene("", 100_000)),
		alone("a model, batches of 32 from 100,000 rows", dataScene(batched, 100_001)))
}

// dataScene fits a generated table of three features. For the logistic loss, the target is only a sign.
func dataScene(words string, rows int) scene.Scene {
	random := rand.New(rand.NewPCG(1, 2))
	var csv strings.Builder
	classifies := strings.Contains(words, "loss="+landscape.Logistic.Name)
	csv.WriteString("u,v,w,y\n")
	for range rows {
		u, v, w := random.NormFloat64(), random.Float64(), 1e4*random.Float64()
		y := 2*u - v + w/1e4 + random.NormFloat64()
		if classifies {
			y = math.Copysign(1, y)
		}
		fmt.Fprintf(&csv, "%.5f,%.5f,%.1f,%.5f\n", u, v, w, y)
	}
	return sceneWith(words, map[string]string{"data": csv.String(), "dataname": "table.csv"})
}

// benchMethods sets Chromium against native code, on one thread.
func benchMethods(r *rig) error {
	page, err := r.open(false)
	if err != nil {
		return err
	}
	defer page.Close()
	header("one thread, ms", "native", "Chromium", "ratio")
	for _, c := range methodCases() {
		s := c.scene.With("threads", "1")
		native, err := runInProcess(s).least(3)
		inPage, failed := page.run(s).least(3)
		if err := errors.Join(err, failed); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		ratio := fmt.Sprintf("%.2f×", inPage.Seconds()/native.Seconds())
		row(c.name, milliseconds(native), milliseconds(inPage), ratio)
	}
	return nil
}
