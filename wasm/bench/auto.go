//go:build !js

package main

import (
	"context"
	"fmt"
	"time"

	"mlsgd/core/scene"
	"mlsgd/core/swarm"
)

// autoCase is a scene and the share that sigma=auto must reach on it; 0 where it is only reported.
type autoCase struct {
	query  string
	target float64
	radius float64 // in place of the landscape's own, if above 0
}

var autoCases = []autoCase{
	{"landscape=rastrigin-himmelblau&batch=1&budget=2000", 0.99, 0},
	{"landscape=x-sin-x&budget=10000", 0.95, 0.1},
	{"landscape=ackley&dim=10&budget=2000", 0.99, 0},
	{"landscape=ackley&dim=10&box=-32,32&shift=1&rotate=1&budget=2000", 0.99, 0},
	{"landscape=rastrigin&dim=10&budget=10000", 0.9, 0},
	{"landscape=rastrigin&dim=10&shift=1&rotate=1&budget=10000", 0.9, 0},
	{"landscape=rastrigin&dim=100&budget=100000&particles=96", 0.9, 0},
	{query: "landscape=griewank&dim=10&shift=1&rotate=1"},
	{query: "landscape=levy&dim=10&shift=1&rotate=1"},
	{query: "landscape=rosenbrock&dim=10&shift=1&rotate=1"},
	{query: "landscape=beale"},
	{query: "landscape=needle"},
	{query: "landscape=sine-wave&batch=16"},
}

// benchAuto prints the shares that sigma=auto reaches, and its time for each evaluated coordinate.
// With the argument "rivals" it runs gonum's optimisers instead.
func benchAuto(args []string) error {
	if len(args) > 0 && args[0] == "rivals" {
		return benchRivals(args[1:])
	}
	if len(args) > 0 {
		return fmt.Errorf("auto takes no argument but rivals, not %q", args[0])
	}
	fmt.Printf("%-66s %7s %8s %14s\n", "scene", "target", "arrived", "95% interval")
	for _, c := range autoCases {
		tally, err := c.run(0)
		if err != nil {
			return err
		}
		target := ""
		if c.target > 0 {
			target = fmt.Sprintf("%.0f%%", 100*c.target)
		}
		low, high := tally.Interval()
		fmt.Printf("%-66s %7s %7.1f%% %7.1f–%.1f%%\n", c.query, target, 100*tally.Share(), 100*low, 100*high)
	}
	few, err := timePerCoordinate(2, 10_000, 2048)
	if err != nil {
		return err
	}
	many, err := timePerCoordinate(100, 100_000, 32)
	if err != nil {
		return err
	}
	fmt.Printf("\nRastrigin on one thread, for each evaluated coordinate: %.1f ns in 2 dimensions, %.1f ns in 100 (%.2f×)\n", few, many, many/few)
	return nil
}

func compileQuery(query string) (*scene.Plan, error) {
	s, err := scene.FromQuery(query)
	if err != nil {
		return nil, err
	}
	return scene.Compile(s)
}

func (c autoCase) run(threads int) (tally swarm.Tally, err error) {
	plan, err := compileQuery("sigma=auto&particles=1000&" + c.query)
	if err != nil {
		return tally, err
	}
	config := plan.Runs[0].Config
	if c.radius > 0 {
		strict := *config.Landscape
		strict.Radius, config.Landscape = c.radius, &strict
	}
	r, err := swarm.New(config)
	if err != nil {
		return tally, err
	}
	err = r.Finish(context.Background(), 0, r.Particles, threads, func(b *swarm.Block) error {
		tally.Add(b.Tally)
		return nil
	}, nil)
	return tally, err
}

// timePerCoordinate is in nanoseconds: the least of a few runs, since the first also compiles.
func timePerCoordinate(dim, budget, particles int) (least float64, err error) {
	c := autoCase{query: fmt.Sprintf("landscape=rastrigin&dim=%d&budget=%d&particles=%d", dim, budget, particles)}
	for try := range 3 {
		began := time.Now()
		tally, err := c.run(1)
		if err != nil {
			return 0, err
		}
		if each := float64(time.Since(began)) / (tally.Evaluations * float64(dim)); try == 0 || each < least {
			least = each
		}
	}
	return least, nil
}
