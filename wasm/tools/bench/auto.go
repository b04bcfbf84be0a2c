//go:build !js

package main

import (
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"mlsgd/core/scene"
	"mlsgd/core/swarm"
)

// autoCase is a scene and the share that sigma=auto must reach on it; 0 where it is only reported.
type autoCase struct {
	name   string
	keys   string // key=value, between spaces
	target float64
	radius float64 // in place of the landscape's own, if above 0
}

var autoCases = []autoCase{
	{"f₂, batch 1", "landscape=rastrigin-himmelblau batch=1 budget=2000", 0.99, 0},
	{"f₁, within 0.1", "landscape=x-sin-x", 0.95, 0.1},
	{"Ackley", "landscape=ackley dim=10 budget=2000", 0.99, 0},
	{"Ackley on ±32, moved", "landscape=ackley dim=10 box=-32,32 shift=1 rotate=1 budget=2000", 0.99, 0},
	{"Rastrigin", "landscape=rastrigin dim=10", 0.9, 0},
	{"Rastrigin, moved", "landscape=rastrigin dim=10 shift=1 rotate=1", 0.9, 0},
	{"Rastrigin", "landscape=rastrigin dim=100 budget=100000 particles=96", 0.9, 0},
	{name: "Griewank, moved", keys: "landscape=griewank dim=10 shift=1 rotate=1"},
	{name: "Levy, moved", keys: "landscape=levy dim=10 shift=1 rotate=1"},
	{name: "Rosenbrock, moved", keys: "landscape=rosenbrock dim=10 shift=1 rotate=1"},
	{name: "needle", keys: "landscape=needle"},
	{name: "sine fit, batch 16", keys: "landscape=sine-wave batch=16"},
	// The constants were fixed before any of these was tried.
	{name: "drop-wave", keys: "formula=-(1+cos(12sqrt(x^2+y^2)))/(0.5(x^2+y^2)+2) box=-3,7"},
	{name: "Easom", keys: "formula=-cos(x)cos(y)exp(-(x-pi)^2-(y-pi)^2) box=-100,100"},
	{name: "Schaffer F6", keys: "formula=0.5+(sin(sqrt(x^2+y^2))^2-0.5)/(1+0.001(x^2+y^2))^2 box=-60,140"},
	{name: "step function", keys: "formula=sum(floor(x_i+0.5)^2) dim=10 box=-60,140"},
	{name: "Michalewicz", keys: "formula=-sum(sin(x_i)sin(i*x_i^2/pi)^20) dim=5 box=0,3.14"},
}

// benchAuto prints the shares that sigma=auto reaches, and its time for each evaluated coordinate.
func benchAuto(args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("auto takes no argument, not %q", args[0])
	}
	fmt.Printf("%-22s %4s %7s %7s %8s %14s %14s\n",
		"landscape", "dim", "budget", "target", "arrived", "95% interval", "before polish")
	for _, c := range autoCases {
		if err := c.report(); err != nil {
			return err
		}
	}
	few, err := timePerCoordinate(2, 10_000, 2048)
	if err != nil {
		return err
	}
	many, err := timePerCoordinate(100, 100_000, 32)
	if err != nil {
		return err
	}
	fmt.Printf("\nRastrigin on one thread, for each evaluated coordinate: "+
		"%.1f ns in 2 dimensions, %.1f ns in 100 (%.2f×)\n", few, many, many/few)
	return nil
}

// automaticRun compiles keys such as "dim=10 budget=2000".
func automaticRun(text string) (*swarm.Run, error) {
	keys := map[string]string{"sigma": "auto", "budget": "10000", "particles": "1000"}
	for pair := range strings.FieldsSeq(text) {
		key, value, _ := strings.Cut(pair, "=")
		keys[key] = value
	}
	s, err := scene.FromKeys(keys)
	if err != nil {
		return nil, err
	}
	plan, err := scene.Compile(s)
	if err != nil {
		return nil, err
	}
	return plan.Runs[0], nil
}

func (c autoCase) report() error {
	r, err := automaticRun(c.keys)
	if err == nil && c.radius > 0 {
		config, strict := r.Config, *r.Landscape
		strict.Radius, config.Landscape = c.radius, &strict
		r, err = swarm.New(config)
	}
	if err != nil {
		return err
	}
	b := r.Begin(0, r.Particles)
	if err := r.Advance(b, r.Layers[0].Steps); err != nil {
		return err
	}
	smoothed := b.Tally
	if err := r.Advance(b, r.Steps()); err != nil {
		return err
	}
	target := ""
	if c.target > 0 {
		target = fmt.Sprintf("%.0f%%", 100*c.target)
	}
	low, high := b.Tally.Interval()
	fmt.Printf("%-22s %4d %7d %7s %7.1f%% %14s %13.1f%%\n", c.name, b.Dim, r.Budget, target,
		100*b.Tally.Share(), fmt.Sprintf("%.1f–%.1f%%", 100*low, 100*high), 100*smoothed.Share())
	return nil
}

// timePerCoordinate is in nanoseconds: the least of a few runs, since the first also compiles.
func timePerCoordinate(dim, budget, particles int) (float64, error) {
	r, err := automaticRun(fmt.Sprintf("landscape=rastrigin dim=%d budget=%d", dim, budget))
	if err != nil {
		return 0, err
	}
	least := time.Duration(math.MaxInt64)
	for range 3 {
		began := time.Now()
		if err := r.Finish(context.Background(), 0, particles, 1, func(*swarm.Block) error { return nil }, nil); err != nil {
			return 0, err
		}
		least = min(least, time.Since(began))
	}
	return float64(least) / float64(particles*r.Cost(r.Steps())*dim), nil
}
