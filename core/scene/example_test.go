package scene_test

import (
	"context"
	"fmt"
	"log"

	"mlsgd/core/scene"
)

func mustCompile(keys map[string]string) *scene.Plan {
	s, err := scene.FromKeys(keys)
	if err != nil {
		log.Fatal(err)
	}
	plan, err := scene.Compile(s)
	if err != nil {
		log.Fatal(err)
	}
	return plan
}

// Compare plain SGD with ML-SGD from the same starts.
func Example() {
	s, err := scene.FromQuery("landscape=rastrigin-himmelblau&batch=1&rate=0.0005&steps=1000&run1.sigma=0&run2.nu=5,50")
	if err != nil {
		log.Fatal(err)
	}
	plan, err := scene.Compile(s)
	if err != nil {
		log.Fatal(err)
	}
	report, err := plan.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, run := range report.Runs {
		fmt.Printf("%s: %.1f arrive, for %.0f gradients each\n", run.Label, run.Share, run.Evaluations)
	}
	// Output:
	// SGD: 0.5 arrive, for 1000 gradients each
	// ML-SGD (ν = 5, 50): 1.0 arrive, for 20000 gradients each
}

// Step particles yourself.
func Example_stepping() {
	run := mustCompile(map[string]string{"formula": "(x^2 + 10y^2)/2", "start": "10,1", "search": "exact"}).Runs[0]
	block := run.Begin(0, 1)
	for step := 1; step <= 2; step++ {
		if err := run.Advance(block, step); err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%d: %.4f\n", step, block.Position(0))
	}
	// Output:
	// 1: [8.1818 -0.8182]
	// 2: [6.6942 0.6694]
}

// Fit a line to CSV text.
func Example_fit() {
	plan := mustCompile(map[string]string{"data": "area,price\n50,110\n80,170\n120,250\n"})
	report, err := plan.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fit := report.Runs[0].Fit
	fmt.Printf("price = %.3f + %.3f area\n", fit["intercept"], fit["area"])
	// Output: price = 10.000 + 2.000 area
}

// Smoothing x⁴ with a Gaussian gives x⁴ + 6σ²x² + 3σ⁴.
func ExamplePlan_Evaluate() {
	value, gradient, err := mustCompile(map[string]string{"formula": "x^4"}).Evaluate(1, []float64{2})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.3f %.3f\n", value, gradient)
	// Output: 43.000 [56.000]
}

// Edit a scene and make a link to it.
func ExampleScene_With() {
	s := scene.Scene{}.With("preset", "figure-4").With("run2.kernel", "box").With("view", "surface")
	fmt.Println(s.Query())
	_, err := scene.Compile(s.With("rate", "fast"))
	fmt.Println(err)
	// Output:
	// v=2&preset=figure-4&view=surface&run2.kernel=box
	// rate takes a number above 0, such as 0.01, or one for each layer, not "fast"
}
