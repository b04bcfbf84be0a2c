//go:build !js

package main

import (
	"context"
	_ "embed" // the suite is data
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"mlsgd/core/scene"
	"mlsgd/core/swarm"
)

//go:embed suite.json
var suiteJSON []byte

// testFunction is a standard one, on its usual box. No constant of a method was chosen on those held out.
type testFunction struct {
	Name, Box, Formula string
	HeldOut            bool
	Dim                int
	Minimum            float64
}

// benchSuite prints the share of particles that end within 1e-4 of each function's published minimum.
func benchSuite(args []string) error {
	flags := flag.NewFlagSet("suite", flag.ContinueOnError)
	runs := flags.String("runs", "sigma=auto;method=annealing;method=restarts;method=cmaes", "keys, between semicolons")
	shared := flags.String("keys", "particles=64 budget=10000", "keys of every run")
	tuning := flags.Bool("tuning", false, "leave out the functions that are held out")
	if err := flags.Parse(args); err != nil {
		return err
	}
	var suite []testFunction
	if err := json.Unmarshal(suiteJSON, &suite); err != nil {
		return err
	}
	methods := strings.Split(*runs, ";")
	shares := map[bool][][]float64{false: make([][]float64, len(methods)), true: make([][]float64, len(methods))}
	header(append([]string{"function", "dimensions"}, methods...)...)
	for _, f := range suite {
		if f.HeldOut && *tuning {
			continue
		}
		cells := []string{f.Name, fmt.Sprint(f.Dim)}
		for i, keys := range methods {
			share, err := f.share(*shared + " " + keys)
			if err != nil {
				return fmt.Errorf("%s: %w", f.Name, err)
			}
			shares[f.HeldOut][i] = append(shares[f.HeldOut][i], share)
			cells = append(cells, fmt.Sprintf("%.2f", share))
		}
		row(cells...)
	}
	for half, name := range []string{"mean of the tuning half", "mean of the held-out half"} {
		cells := []string{name, ""}
		for _, column := range shares[half == 1] {
			cells = append(cells, fmt.Sprintf("%.3f", stat.Mean(column, nil)))
		}
		row(cells...)
	}
	return nil
}

func (f testFunction) share(keys string) (float64, error) {
	formula := strings.ReplaceAll(f.Formula, " ", "")
	line := fmt.Sprintf("formula=%s dim=%d box=%s bounded=true %s", formula, f.Dim, f.Box, keys)
	plan, err := scene.Compile(sceneOf(line))
	if err != nil {
		return 0, err
	}
	run, arrived := plan.Runs[0], 0
	lowEnough := func(value float64) bool { return value <= f.Minimum+1e-4*max(1, math.Abs(f.Minimum)) }
	err = run.Finish(context.Background(), 0, run.Particles, 0, func(b *swarm.Block) error {
		arrived += floats.Count(lowEnough, b.F)
		return nil
	}, nil)
	return float64(arrived) / float64(run.Particles), err
}
