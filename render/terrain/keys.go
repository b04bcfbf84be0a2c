package terrain

import (
	"slices"
	"strconv"

	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// Keys explains the marks that a frame's panels share. The most needed come first, and none changes as it plays.
func Keys(f *view.Frame) []plot.Key {
	t, l, first := f.Theme, f.Plan.Landscape(), f.Plan.Runs[0]
	var keys []plot.Key
	smoothed := f.Plan.View.Smooth > 0 || slices.ContainsFunc(f.Plan.Runs, smooths)
	if l.Dim == 1 && smoothed {
		keys = append(keys, plot.Key{Text: quantity(f, 0), Stroke: rawStroke(t)}, plot.Key{
			Text: "smoothed " + quantity(f, 0), Stroke: curveStroke(t),
		})
	}
	goal, _ := goalOf(f)
	if len(goal.Points) > 0 {
		text := goalName(goal)
		if !goal.Known {
			text += ": " + quantity(f, 0) + lowestValue(goal)
		}
		if !slices.ContainsFunc(goal.Points, l.Box.Contains) {
			text += " at " + placeOf(goal.Points[0], f.Plan.View.Slice)
		}
		arrival := plot.Key{
			Text: "arrived: within " + plot.Number(goal.Radius, 2),
			Dot:  render.Dot{Shape: render.Ring, Radius: 0.36 * t.TextSize, Fill: t.Ink},
		}
		if l.Dim == 1 {
			arrival.Dot = render.Dot{Shape: render.Square, Radius: 0.42 * t.TextSize, Fill: arrivalShade(t)}
		}
		keys = append(keys, plot.Key{Text: text, Dot: goalDot(t)})
		if goal.Radius > 0 {
			keys = append(keys, arrival)
		}
	}
	if stated := goal.Stated(l); stated != "" {
		keys = append(keys, plot.Key{Text: "arrived: " + stated})
	}
	if f.Plan.View.Arrows {
		keys = append(keys, plot.Key{Text: "arrows: −∇" + quantity(f, 0)})
	}
	if f.Plan.View.Hessian {
		keys = append(keys, plot.Key{Text: "Hessian: curves up", Stroke: hessianStroke(t, 1)},
			plot.Key{Text: "curves down", Stroke: hessianStroke(t, -1)})
	}
	if showsDataBeside(f.Plan) && slices.ContainsFunc(f.Plan.Runs, drawsBatches) {
		keys = append(keys, plot.Key{Text: "this step's batch", Dot: batchDot(t, t.Muted)})
	}
	if l.Dim > 2 {
		through := "the star"
		if isNetwork(f.Plan) {
			through = "the start of particle " + strconv.Itoa(f.Plan.View.Particle)
		} else if len(goal.Points) == 0 {
			through = "the middle of the box"
		}
		keys = append(keys, plot.Key{Text: plot.Count(l.Dim) + " dimensions, sliced through " + through})
	}
	if l.Data != nil && l.Data.Linear && f.Plan.Value("standardize") == "true" {
		keys = append(keys, plot.Key{Text: "θ is for standardised features"})
	}
	many := first.Particles > fewParticles
	if many && l.Dim > 1 {
		keys = append(keys, plot.Key{Text: "size of a crowd", Dot: crowdDot(t, t.Muted, 0.46*t.TextSize)})
	}
	if many {
		text := plot.Count(first.Particles) + " particles"
		if count := shownCount(f); count < first.Particles {
			text += " (" + plot.Count(count) + " drawn)"
		}
		keys = append(keys, plot.Key{Text: text + ", 95% intervals"})
	}
	if smoothed {
		keys = append(keys, plot.Key{Text: "σ = √(2/ν): smoothing width"})
	}
	return keys
}
