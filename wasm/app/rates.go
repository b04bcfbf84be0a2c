package app

import (
	"math"

	"mlsgd/core/numeric"
	"mlsgd/render/plot"
)

// RateCurve is the focused run's rate along the timeline, where a schedule or the layers change it.
type RateCurve struct {
	// Points run from (0, 0), the start with no rate, to (1, 1), the end with the highest.
	Points [][2]float64 `json:"points"`
	Label  string       `json:"label"` // such as "rate up to 0.05"
}

// rateCurve has no points if there is nothing to draw.
func (a *App) rateCurve() RateCurve {
	const points = 160
	curve := RateCurve{Points: [][2]float64{}}
	focus := a.plan.View.Run
	run := a.plan.Runs[focus]
	if !run.RateVaries() {
		return curve
	}
	rates, err := run.RateCurve(points)
	highest := 0.0
	for _, r := range rates {
		highest = max(highest, r.Rate)
	}
	if err != nil || highest == 0 || !numeric.Finite(highest) {
		return curve
	}
	curve.Label = "rate up to " + plot.Number(highest, 2)
	short := func(share float64) float64 { return math.Round(1e4*share) / 1e4 }
	for _, r := range rates {
		for _, step := range []int{r.Step, r.Step + 1} { // a rate holds for the whole of its step
			along := float64(a.plan.MomentOf(focus, step)) / float64(a.plan.Length())
			curve.Points = append(curve.Points, [2]float64{short(along), short(max(r.Rate, 0) / highest)})
		}
	}
	return curve
}
