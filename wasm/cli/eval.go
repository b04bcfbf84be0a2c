//go:build !js

package cli

import (
	"context"

	"mlsgd/core/numeric"
	"mlsgd/core/scene"
)

var evalCommand = &command{
	name: "eval", usage: "[keys | URL | scene.json] --at X,Y",
	summary: "Print the value and gradient of the smoothed landscape at a point. They are found by quadrature, " +
		"for the width that --sigma or --nu gives; with neither, of the landscape itself.",
	options: []option{{name: "at", argument: "X,Y", help: "The point: a number for each coordinate."}},
	do:      eval,
}

func eval(_ context.Context, c *call) error {
	at, ok := scene.ParseList(c.option("at"))
	if !ok {
		return refuse("at", "at takes a number for each coordinate, as in --at -1,2, not %q", c.option("at"))
	}
	plan, err := c.compile()
	if err != nil {
		return err
	}
	sigma, several := plan.StatedWidth()
	if several {
		c.note("note: the scene has several widths; this is for σ = %.6g, and --smooth picks another", sigma)
	}
	value, gradient, err := plan.Evaluate(sigma, at)
	if err != nil {
		return err
	}
	result := struct {
		Value    *float64   `json:"value"`
		Gradient []*float64 `json:"gradient"`
	}{Value: numeric.FiniteOrNil(value)}
	for _, g := range gradient {
		result.Gradient = append(result.Gradient, numeric.FiniteOrNil(g))
	}
	if result.Value == nil {
		c.note("note: the landscape is undefined or infinite there")
	}
	return c.printJSON(result)
}
