//go:build !js

package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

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

func runCases() (cases []namedScene) {
	add := func(name, words string) { cases = append(cases, namedScene{name, sceneOf(words)}) }
	for _, m := range optim.Methods {
		if m.Family != optim.Curvature {
			add("method "+m.Name, layered+"method="+m.Name)
		}
	}
	for _, kind := range linesearch.Kinds[1:] {
		search := kind.Name
		add(search+" search, 30 steps, σ = 0", ripples+"sigma=0 steps=30 particles=4000 search="+search)
	}
	add("Newton, backtracking, 30 steps, σ = 0", ripples+"sigma=0 steps=30 particles=4000 method=newton search=backtracking")
	for _, kernel := range smoothing.Kernels[1:] {
		add("kernel "+kernel.Name, layered+"kernel="+kernel.Name)
	}
	add("estimator values", layered+"estimator=values")
	add("estimator blend", layered+"estimator=blend")
	add("estimator exact, 100 particles", layered+"estimator=exact particles=100")
	add("σ = auto, budget 5,000", ripples+"sigma=auto budget=5000 particles=4000")
	add("1 particle", layered+"particles=1")
	add("1,000,000 particles, 2 steps", layered+"particles=1000000 steps=1")
	add("N = 1, 5,000 steps", layered+"samples=1 steps=2500")
	add("N = 1,000, 6 steps", layered+"samples=1000 steps=3")
	add("Levy, 2 dimensions", "landscape=levy dim=2 sigma=1,0.3 steps=250 rate=0.01 particles=4000")
	add("Levy, 100 dimensions, 80 particles", "landscape=levy dim=100 sigma=1,0.3 steps=250 rate=0.01 particles=80")
	return append(cases,
		namedScene{"read and fit 100 rows", dataScene("", 100)},
		namedScene{"read and fit 100,000 rows", dataScene("", 100_000)},
		namedScene{"a model, batches of 32 from 100,000 rows", dataScene("model=a*tanh(b*u)+c*v batch=32 sigma=0 rate=0.01 steps=500", 100_000)})
}

// dataScene fits a generated table of three features.
func dataScene(words string, rows int) scene.Scene {
	random := rand.New(rand.NewPCG(1, 2))
	var csv strings.Builder
	csv.WriteString("u,v,w,y\n")
	for range rows {
		u, v, w := random.NormFloat64(), random.Float64(), 1e4*random.Float64()
		fmt.Fprintf(&csv, "%.5f,%.5f,%.1f,%.5f\n", u, v, w, 2*u-v+w/1e4+random.NormFloat64())
	}
	return sceneOf(words).Override(scene.Scene{}.WithData("table.csv", csv.String()))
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
		if c.scene.Get("data") != "" {
			tries = 1 // a second would find the table already read
		}
		if err := timeRow(c.name, tries, runInProcess(c.scene), r.commandTime(c.scene, "run"), page.run(c.scene), embed.run(c.scene)); err != nil {
			return err
		}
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
	header("ten times the", "time", "peak memory, MB")
	for _, c := range []struct {
		name         string
		small, large scene.Scene
	}{
		{"particles, to 1,000,000", sceneOf(layered + "steps=10 particles=100000"), sceneOf(layered + "steps=10 particles=1000000")},
		{"steps, to 50,000", sceneOf(layered + "particles=1000 steps=2500"), sceneOf(layered + "particles=1000 steps=25000")},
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
