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

// methodCases has every method, line search and loss.
func methodCases() (cases []namedScene) {
	const searched, global = ripples + "sigma=0 steps=30 particles=16000 ", ripples + "budget=2000 particles=400 "
	add := func(name, words string) { cases = append(cases, namedScene{name, sceneOf(words)}) }
	for _, m := range optim.Methods {
		switch m.Family {
		case optim.Curvature:
			add("method "+m.Name+", 16,000 particles, 30 steps, σ = 0", searched+"method="+m.Name)
		case optim.Global:
			add("method "+m.Name+", 400 particles, budget 2,000", global+"method="+m.Name)
		default:
			add("method "+m.Name, layered+"method="+m.Name)
		}
	}
	add("a typed rule and schedule", layered+"rule=v=0.9v+g;x=x-rate*v/(1+norm(v)) schedule=1/(1+k/100)")
	add("Adam, 1 particle, 10,000 steps", layered+"method=adam particles=1 steps=5000")
	for _, kind := range linesearch.Kinds[1:] {
		add(kind.Name+" search, 16,000 particles, 30 steps, σ = 0", searched+"search="+kind.Name)
	}
	add("σ = auto, 1,000 particles, budget 5,000", ripples+"sigma=auto budget=5000 particles=1000")
	for _, loss := range landscape.Losses {
		fit := dataScene("sigma=auto particles=32 loss="+loss.Name, 100)
		cases = append(cases, namedScene{"loss " + loss.Name + ", 32 particles, 100 rows", fit})
	}
	model := dataScene("model=a*tanh(b*u)+c*v particles=32", 100)
	return append(cases, namedScene{"a model by Levenberg–Marquardt, 32 particles, 100 rows", model})
}

func runCases() []namedScene {
	cases := methodCases()
	add := func(name, words string) { cases = append(cases, namedScene{name, sceneOf(words)}) }
	add("tuning Adam, then 200 particles", ripples+"method=adam sigma=0 steps=200 particles=200 tune=true")
	for _, kernel := range smoothing.Kernels[1:] {
		add("kernel "+kernel.Name, layered+"kernel="+kernel.Name)
	}
	add("estimator values", layered+"estimator=values")
	add("estimator blend", layered+"estimator=blend")
	add("estimator exact, 100 particles", layered+"estimator=exact particles=100")
	add("1 particle", layered+"particles=1")
	add("1,000,000 particles, 2 steps", layered+"particles=1000000 steps=1")
	add("N = 1, 5,000 steps", layered+"samples=1 steps=2500")
	add("N = 1,000, 6 steps", layered+"samples=1000 steps=3")
	add("Levy, 2 dimensions", "landscape=levy dim=2 sigma=1,0.3 steps=250 rate=0.01 particles=4000")
	add("Levy, 100 dimensions, 80 particles", "landscape=levy dim=100 sigma=1,0.3 steps=250 rate=0.01 particles=80")
	const batched = "model=a*tanh(b*u)+c*v batch=32 sigma=0 rate=0.01 steps=500"
	return append(cases,
		namedScene{"read and fit 100 rows", dataScene("", 100)},
		namedScene{"read and fit 100,000 rows", dataScene("", 100_000)},
		namedScene{"a model, batches of 32 from 100,000 rows", dataScene(batched, 100_000)})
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

func benchRuns(r *rig) error {
	page, embed, err := r.openBoth()
	if err != nil {
		return err
	}
	defer page.Close()
	defer embed.Close()
	header("a whole run, ms", "Go API", "command line", "page", "embed")
	for _, c := range runCases() {
		tries := 2
		if strings.HasPrefix(c.name, "read") || c.scene.Get("tune") != "" {
			tries = 1 // a second would find the work already done
		}
		inProcess, command := runInProcess(c.scene), r.commandTime(c.scene, "run")
		if err := timeRow(c.name, tries, inProcess, command, page.run(c.scene), embed.run(c.scene)); err != nil {
			return err
		}
	}
	return nil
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

func (r *rig) openBoth() (page, embed *figure, err error) {
	if page, err = r.open(false); err == nil {
		embed, err = r.open(true)
	}
	return page, embed, err
}

// benchScaling makes one thing ten times larger at a time, at the command line.
func benchScaling(r *rig) error {
	with := func(words string) scene.Scene { return sceneOf(layered + words) }
	header("ten times the", "time", "peak memory, MB")
	for _, c := range []struct {
		name         string
		small, large scene.Scene
	}{
		{"particles, to 1,000,000", with("steps=10 particles=100000"), with("steps=10 particles=1000000")},
		{"steps, to 50,000", with("particles=1000 steps=2500"), with("particles=1000 steps=25000")},
		{"rows, to 500,000", dataScene("", 50_000), dataScene("", 500_000)},
	} {
		before, small, err := r.command(c.small, "run")
		after, large, failed := r.command(c.large, "run")
		if err := errors.Join(err, failed); err != nil {
			return err
		}
		row(c.name, fmt.Sprintf("%.1f×", after.Seconds()/before.Seconds()), fmt.Sprint(small, " → ", large))
	}
	return nil
}
