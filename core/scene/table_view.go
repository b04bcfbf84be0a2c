package scene

import (
	"fmt"
	"math"

	"mlsgd/core/formula"
)

var viewSettings = []Setting{
	{Key: "view", Label: "View", Default: "map", show: basic, fit: keptWithData("view"),
		Help: "What the picture shows. A network, or a classifier of several features, opens on its data.",
		kind: choice(Choice{"data", "Data"}, Choice{"map", "Map"}, Choice{"surface", "3D surface"},
			Choice{"step", "One step"}, Choice{"continuation", "Continuation"},
			Choice{"chart", "Chart"}, Choice{"theory", "Theory"}, Choice{"basins", "Basins"}, Choice{"sweep", "Sweep"})},
	{Key: "chart", Label: "Show", Default: "error", show: basic,
		Help:    "What the chart measures. A network, or a fit with rows held out, opens on its curves.",
		applies: inView("chart"), fit: keptWithData("chart"),
		kind: choice(Choice{"curves", "Train and test"}, Choice{"error", "Error f − f*"},
			Choice{"arrived", "Share arrived"}, Choice{"losses", "Final losses"})},
	{Key: "axis", Label: "Against", Help: "The chart's horizontal axis.", Default: "steps", show: basic,
		applies: withCurves, fit: keptWithData("axis"),
		kind: choice(Choice{"steps", "Steps"}, Choice{"epochs", "Epochs"}, Choice{"evaluations", "Evaluations"})},
	{Key: "log", Label: "Log scale", Help: "Draws the chart on a logarithmic scale.",
		Otherwise: "true, but for the share",
		show:      basic, applies: inView("chart"), kind: onOff()},
	{Key: "theory", Label: "Result", Help: "The result that is set against measurement.", Default: "variance",
		show: basic, applies: inView("theory"),
		kind: choice(Choice{"variance", "Variance against N"}, Choice{"sgd", "SGD's error bounds"},
			Choice{"linear", "Linear convergence"}, Choice{"convex", "1/k on a convex function"},
			Choice{"lipschitz", "Lipschitz constant against σ"})},
	{Key: "overlay", Label: "Overlay runs", Help: "Draws all runs in one panel.", Default: "false", show: basic,
		applies: withPanels, kind: onOff()},
	{Key: "plane", Label: "Plane", Help: "What a map of more than two dimensions shows: the plane of the picked " +
		"path's two principal directions, or a slice along two coordinates.",
		Otherwise: "principal, unless slice, window, drop or overlay is given", show: basic,
		applies: withPrincipalChoice, kind: choice(Choice{"principal", "Of the path"}, Choice{"slice", "Slice"})},
	{Key: "slice", Label: "Slice", Help: "The two coordinates that are drawn, counted from 1.", Default: "1,2",
		show: basic, applies: withSlice,
		resetBy: otherProblem, fit: keptIf(sliceFits),
		kind: list("two different coordinates, such as 1,3", func(n []float64) bool {
			return len(n) == 2 && n[0] != n[1] && every(n, wholeBetween(1, formula.MaxDim))
		})},
	{Key: "particle", Label: "Particle",
		Help:    "The particle that is inspected or traced, counted from 0. Dropped ones follow the swarm's.",
		Default: "0", show: basic, applies: withPickedParticle,
		fit:  keptIf(particleFits),
		kind: integer(0, MaxParticles+MaxDropped)},
	{Key: "theme", Label: "Theme", Help: "Colours and sizes. Projector has large type and thick lines. " +
		"Print letters its panels, and can be read in grey.",
		Default: "light",
		kind: choice(Choice{"light", "Light"}, Choice{"dark", "Dark"}, Choice{"projector", "Projector"},
			Choice{"print", "Print"})},
	{Key: "titled", Label: "Title on exports", Help: "Writes the title above an exported picture.",
		Default: "true", kind: onOff()},
	{Key: "speed", Label: "Speed", Help: "The pace of playback, as a multiple of the usual one.", Default: "1",
		show: hidden,
		kind: number("a number from 0.001 to 1000", func(x float64) bool { return x >= 1e-3 && x <= 1e3 })},
	{Key: "focus", Label: "Focus", Help: "The run that is edited, inspected or traced, counted from 1.",
		Otherwise: "the last", show: hidden,
		fit:  keptIf(focusFits),
		kind: integer(1, MaxRuns)},
	{Key: "moment", Label: "Moment", Help: "The step of the timeline to show.",
		Otherwise: "play from the start; stills show the end", show: hidden,
		resetBy: otherTuning,
		kind:    integer(0, MaxSteps)},
	{Key: "smooth", Label: "Drawn σ", Help: "Draws the landscape smoothed by this width.",
		Otherwise: "the current layer's", show: hidden,
		resetBy: otherProblem,
		kind:    number("a number of 0 or more", nonNegative)},
	{Key: "window", Label: "Window", Help: "The part of the landscape in sight.", Otherwise: "the box", show: hidden,
		resetBy: otherProblem, fit: keptIf(windowFits),
		kind: ranges("lo,hi with lo below hi, for both axes or a pair for each")},
	{Key: "orbit", Label: "Orbit", Help: "The camera of the 3D view.", Default: "-30,48,1", show: hidden,
		kind: list("yaw and pitch in degrees and a zoom from 0.01 to 100, such as -30,48,1", func(n []float64) bool {
			return len(n) == 3 && math.Abs(n[1]) <= 90 && n[2] >= 0.01 && n[2] <= 100
		})},
	{Key: "drop", Label: "Dropped particles", Help: "Extra particles, whose whole paths are drawn.", show: hidden,
		resetBy: otherProblem, fit: keptIf(dropFits),
		kind: list(fmt.Sprintf("up to %d points, such as 1,2;-1,0.5", MaxDropped), anyNumbers)},
}
