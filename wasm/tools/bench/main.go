//go:build !js

// Bench times mlsgd through each of its interfaces and prints Markdown tables.
//
//	go run ./wasm/tools/bench [-python COMMAND] [part ...]
//
// With no part it runs all but the soak. "auto" takes the rest of the line; see docs/results.md.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
)

type part struct {
	name string
	run  func(*rig) error
}

var parts = []part{
	{"headline", benchHeadline}, {"networks", benchNetworks},
	{"runs", benchRuns}, {"methods", benchMethods}, {"scaling", benchScaling}, {"views", benchViews},
	{"exports", benchExports}, {"frames", benchFrames}, {"edits", benchEdits},
	{"start", benchStart}, {"soak", benchSoak},
}

var python = flag.String("python", "python3", "the `command` of a Python that has NumPy, Numba, JAX and Optax")

func main() {
	flag.Parse()
	if err := run(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(names []string) (err error) {
	if len(names) > 0 && names[0] == "suite" {
		return benchSuite(names[1:])
	}
	if len(names) > 0 && names[0] == "auto" {
		return benchAuto(names[1:])
	}
	for _, name := range names {
		if !slices.ContainsFunc(parts, func(p part) bool { return p.name == name }) {
			return fmt.Errorf("there is no part %q; see docs/performance.md", name)
		}
	}
	r, err := newRig()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.close()) }()
	for _, p := range parts {
		if !slices.Contains(names, p.name) && (len(names) > 0 || p.name == "soak") {
			continue
		}
		fmt.Printf("\n## %s\n", p.name)
		if err := p.run(r); err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
	}
	return nil
}

func header(cells ...string) {
	fmt.Println()
	row(cells...)
	row(slices.Repeat([]string{"---"}, len(cells))...)
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }
