package landscape

import (
	"math"
	"slices"
	"strconv"
)

const (
	patience     = 5000 // past this many gradient steps, the default is a faster method
	maxNewtonDim = 50   // past this, the Hessian is slow to compile
	foldings     = 34   // e⁻³⁴ of the first error is rounding error
)

// conditioning is what decides the rates and steps of a linear fit.
type conditioning struct {
	least, greatest float64 // eigenvalues of the Hessian
	steepestRow     float64 // the largest curvature of one row's loss
	width           float64 // of the box
	rows, dim       int
	raw             bool
}

func newConditioning(r triangle, d *Data, box Box, raw bool) conditioning {
	c := conditioning{width: box.narrowest(), rows: d.Count, dim: len(r), raw: raw}
	c.least, c.greatest = r.spectrum()
	for row := range slices.Chunk(d.Rows, d.Width) {
		c.steepestRow = max(c.steepestRow, 1+dot(row[:d.Width-1], row))
	}
	return c
}

func (c conditioning) suggest(method string, batch int) map[string]string {
	// The error shrinks by 1 − rate·least a step.
	rate := min(1.5/c.greatest, 0.1/c.least)
	steps := foldings / (rate * c.least)
	stochastic := batch > 0 && batch < c.rows
	if stochastic {
		// No batch may overshoot, and the noise that remains should lie within the radius of arrival,
		// unless steps that quiet would never get there.
		b := float64(batch)
		quiet, punctual := 0.02*b/float64(c.dim)/c.greatest, 8/(4*patience*c.least)
		rate = min(rate, 0.25*b/c.steepestRow, max(quiet, punctual))
		steps = 8 / (rate * c.least)
	}
	if method != "" && method != "sgd" && method != "steepest" {
		steps = max(steps, 700) // a velocity of 0.9 takes this long to die away
	}
	// Raw features are there to show the difficulty, so nothing rescues them.
	rescue := method == "" && steps > patience && !stochastic && !c.raw
	r := recipe{steps: stepsFor(min(steps, 4*patience)), rate: rate, stride: c.width / 200, mu: max(c.least, c.greatest/20)}
	if !stochastic {
		r.tolerance = 1e-8 * c.width * c.least
	}
	keys := r.suggest(method)
	switch {
	case method == "newton", rescue && c.dim <= maxNewtonDim:
		// One step solves it. The others refine what rounding left, however small the gradient is by then.
		keys["method"], keys["rate"], keys["steps"], keys["tolerance"] = "newton", "1", "10", "0"
	case rescue:
		// Polyak's heavy ball, a little short of its best rate.
		gap := rounded(math.Sqrt(c.least / c.greatest))
		keys["method"], keys["rate"], keys["steps"] = "momentum", format(3/c.greatest), strconv.Itoa(stepsFor(foldings/gap))
		keys["momentum"] = strconv.FormatFloat(1-2*gap, 'g', 10, 64)
	}
	keys["particles"] = "50"
	if c.dim > maxNewtonDim {
		keys["particles"] = "4"
	}
	return keys
}
