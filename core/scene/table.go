package scene

import (
	"fmt"
	"math"
	"slices"

	"mlsgd/core/dataset"
	"mlsgd/core/formula"
)

// The groups of settings, in the order of the table.
const (
	GroupScene     = "Scene"
	GroupLandscape = "Landscape"
	GroupSmoothing = "Smoothing"
	GroupDescent   = "Descent"
	GroupSwarm     = "Swarm"
	GroupView      = "View"
)

// table is every setting. A new one is a row here, and a line where
// configure or compileView reads it.
var table = slices.Concat(
	group(Setting{Group: GroupScene}, sceneSettings),
	group(Setting{Group: GroupLandscape, Restarts: true}, landscapeSettings),
	group(Setting{Group: GroupSmoothing, Restarts: true, PerRun: true}, smoothingSettings),
	group(Setting{Group: GroupDescent, Restarts: true, PerRun: true}, descentSettings),
	group(Setting{Group: GroupSwarm}, swarmSettings),
	group(Setting{Group: GroupView}, viewSettings),
)

func group(like Setting, settings []Setting) []Setting {
	for i := range settings {
		s := &settings[i]
		s.Group, s.Restarts, s.PerRun = like.Group, s.Restarts || like.Restarts, s.PerRun || like.PerRun
	}
	return settings
}

const suggested = "the landscape's suggestion"

var sceneSettings = []Setting{
	{Key: "preset", Label: "Preset", Help: "A named scene of one to six runs. Other keys override it in every run.",
		Otherwise: "SGD beside ML-SGD, unless landscape, formula or data is given", Restarts: true, show: hidden,
		kind: anyText("text", "a name from mlsgd presets, or none", maxLabel)},
	{Key: "lesson", Label: "Lesson", Help: "Shows a lesson's text, and starts from its scene.", Restarts: true, show: hidden,
		kind: anyText("text", "a lesson's number or name", maxLabel)},
	{Key: "lessons", Label: "Lessons", Help: "Your own sequence of lessons, in place of the built-in one.", show: hidden,
		kind: anyText("text", "a JSON list of lessons", maxLessons)},
	{Key: "runs", Label: "Runs", Help: "How many runs are compared.", Otherwise: "as many as the keys mention",
		Restarts: true, show: hidden, kind: integer(1, MaxRuns)},
	{Key: "title", Label: "Title", Help: "The heading of the picture.", Otherwise: "the preset's or the landscape's",
		kind: anyText("text", "text", maxLabel)},
	{Key: "label", Label: "Label", Help: "A run's name in pictures and tables.", Otherwise: "its method, and what sets it apart",
		PerRun: true, kind: anyText("text", "text", maxLabel)},
}

var landscapeSettings = []Setting{
	{Key: "landscape", Label: "Landscape", Help: "A built-in function or data set.", show: basic, kind: choice(landscapeChoices()...)},
	{Key: "formula", Label: "Formula", Help: "Your own function of x and y, or of x1 to xn. Other letters become sliders.",
		show: basic, applies: withoutData, kind: anyText("formula", "a formula, such as x^2 + 10x sin(x)", maxList)},
	{Key: "data", Label: "Data", Help: "A table to fit by least squares.", show: hidden,
		kind: anyText("text", "a CSV file at the command line; elsewhere the CSV text itself", dataset.MaxBytes)},
	{Key: "dataname", Label: "Name of the data", Help: "What the picture calls the data.", show: hidden, applies: withData,
		kind: anyText("text", "text", 2*maxLabel)},
	{Key: "model", Label: "Model", Help: "The curve to fit: a formula in the data's columns, whose other letters are fitted.",
		Otherwise: "linear in every column", show: basic, applies: withData,
		kind: anyText("formula", "a formula, such as a*sin(b*x + c)", maxList)},
	{Key: "target", Label: "Target", Help: "The column to predict.", Otherwise: "the last", show: basic, applies: withData,
		kind: anyText("choice", "a column's name", 2*maxLabel)},
	{Key: "standardize", Label: "Standardise", Help: "Centre and scale the features of a linear fit. Coefficients are always in the data's units.",
		Default: "true", applies: withLinearFit, kind: onOff()},
	{Key: "params", Label: "Letters", Help: "The values of the landscape's sliders.", show: basic, kind: letters()},
	{Key: "dim", Label: "Dimensions", Help: "How many coordinates the landscape has.", Otherwise: "the landscape's own",
		applies: withAnyDim, handy: [2]float64{1, 100}, kind: integer(1, formula.MaxDim)},
	{Key: "box", Label: "Box", Help: "Where particles start, and what is drawn. Nothing is clipped to it.", Otherwise: "the landscape's own",
		kind: ranges("lo,hi with lo below hi, for all coordinates or a pair for each")},
	{Key: "shift", Label: "Shift", Help: "Moves a built-in function by a random offset with this seed; 0 leaves it.",
		Default: "0", applies: withBuiltinFunction, kind: seed},
	{Key: "rotate", Label: "Rotate", Help: "Turns a built-in function by a random rotation with this seed; 0 leaves it.",
		Default: "0", applies: withBuiltinFunction, kind: seed},
}

var smoothingSettings = []Setting{
	{Key: "sigma", Label: "Widths σ", Help: "The kernel's standard deviation in each layer, widest first. 0 is plain descent; auto picks widths and rates as it goes.",
		Otherwise: suggested + ", auto for a formula or model, and 0 once a method or search is given", show: basic, applies: withLayers,
		kind: orWord("auto", layerList("widths of 0 or more, such as 0.6,0.2,0, or 8..0.5:5 for a geometric series of five", nonNegative))},
	{Key: "nu", Label: "Widths as ν", Help: "The paper's way to give the widths, in place of sigma: σ = √(2/ν).", applies: withLayers,
		kind: layerList("numbers above 0, such as 5,50", func(nu float64) bool { return nu > 1/maxMagnitude })},
	{Key: "steps", Label: "Steps", Help: "Steps in each layer.", Otherwise: suggested, show: basic, applies: withLayers,
		kind: layerList(fmt.Sprintf("a whole number from 1 to %s, or one for each layer", Count(MaxSteps)), wholeBetween(1, MaxSteps))},
	{Key: "budget", Label: "Budget", Help: "Evaluations for each particle, with sigma=auto or fair. A model fitted in small batches suggests more.", Default: "10000",
		show: basic, applies: withBudget, handy: [2]float64{100, 1e6}, kind: integer(1, MaxSteps)},
	{Key: "samples", Label: "Samples N", Help: "Points drawn from the kernel at each step.", Default: "10",
		show: basic, applies: withSampling, handy: [2]float64{1, 1000}, kind: integer(1, MaxSamples)},
	{Key: "kernel", Label: "Kernel", Help: "The distribution that the landscape is averaged over.", Default: "gaussian",
		show: basic, kind: choice(kernelChoices()...)},
	{Key: "estimator", Label: "Estimator", Help: "How the smoothed gradient is found: from sampled gradients, sampled values, a blend of both, or by quadrature.",
		Default: "auto", applies: withSmoothing, kind: choice(estimatorChoices()...)},
}

var descentSettings = []Setting{
	{Key: "method", Label: "Method", Help: "The update rule.", Default: "sgd", show: basic, applies: withLayers, kind: choice(methodChoices()...)},
	{Key: "norm", Label: "Norm", Help: "The norm in which steepest descent is steepest.", Default: "l2", show: basic, applies: withValue("method", "steepest"),
		kind: choice(Choice{"l1", "ℓ1"}, Choice{"l2", "ℓ2"}, Choice{"linf", "ℓ∞"}, Choice{"quadratic", "Quadratic"})},
	{Key: "metric", Label: "Matrix P", Help: "The positive definite matrix of the quadratic norm.", Otherwise: "2,8 in two dimensions, otherwise the identity",
		show: basic, applies: withValue("norm", "quadratic"), kind: list("P's diagonal, or all of P row by row", anyNumbers)},
	{Key: "search", Label: "Line search", Help: "How the length of a step is chosen.", Default: "fixed", applies: withValue("method", "sgd", "steepest", "newton"),
		kind: choice(Choice{"fixed", "Fixed rate"}, Choice{"exact", "Exact"}, Choice{"backtracking", "Backtracking"})},
	{Key: "rate", Label: "Rate", Help: "The step size.", Otherwise: suggested, show: basic, applies: withConstantRate,
		handy: [2]float64{1e-6, 10}, kind: number("a number above 0, such as 0.01", positive)},
	{Key: "retune", Label: "Rate changes", Help: "New rates from given steps on.", applies: withConstantRate, kind: rateChanges()},
	{Key: "schedule", Label: "Schedule", Help: "A constant rate, or the decaying one of the paper's Theorem 3.6(a).", Default: "constant",
		applies: withValue("search", "fixed"), kind: choice(Choice{"constant", "Constant"}, Choice{"decay", "Decaying"})},
	{Key: "mu", Label: "Decay μ", Help: "The constant μ in the decaying rate, which starts at 1/(2μ).", Otherwise: suggested, applies: withValue("schedule", "decay"),
		handy: [2]float64{1e-3, 1e3}, kind: number("a number above 0", positive)},
	{Key: "momentum", Label: "Momentum", Help: "The share of its velocity that a particle keeps.", Default: "0.9",
		show: basic, applies: withValue("method", "momentum", "nesterov"), handy: [2]float64{0, 0.99},
		kind: number("a number from 0 to below 1", func(x float64) bool { return x >= 0 && x < 1 })},
	{Key: "alpha", Label: "Armijo α", Help: "The share of the tangent's decrease that backtracking demands.", Default: "0.1",
		show: basic, applies: withValue("search", "backtracking"), handy: [2]float64{0.01, 0.49},
		kind: number("a number above 0 and below 0.5", func(x float64) bool { return x > 0 && x < 0.5 })},
	{Key: "beta", Label: "Shrink β", Help: "The factor by which backtracking shortens a rejected step.", Default: "0.7",
		show: basic, applies: withValue("search", "backtracking"), handy: [2]float64{0.05, 0.95},
		kind: number("a number above 0 and at most 0.999", func(x float64) bool { return x > 0 && x <= 0.999 })},
	{Key: "batch", Label: "Batch", Help: "Terms or rows drawn at each step, scaled so that the gradient is unbiased.", Default: "all",
		applies: withTerms, kind: orWord("all", integer(1, dataset.MaxRows))},
	{Key: "tolerance", Label: "Tolerance", Help: "A particle stops once ‖∇f‖ is no more than this; 0 never stops it.",
		Otherwise: "1e-7 with a line search, 1e-10 with Newton alone, otherwise 0", applies: withLayers, kind: number("a number of 0 or more", nonNegative)},
}

var swarmSettings = []Setting{
	{Key: "particles", Label: "Particles", Help: "The size of the swarm. Every run has the same starts.", Default: "1000",
		Restarts: true, show: basic, handy: [2]float64{1, 1e6}, kind: integer(1, MaxParticles)},
	{Key: "seed", Label: "Seed", Help: "Picks the starts and all the noise.", Default: "1", Restarts: true, show: basic, kind: seed},
	{Key: "start", Label: "Start", Help: "One point that every particle starts from.", Otherwise: "uniform in the box",
		Restarts: true, kind: list("a number for each coordinate, such as -1.2,1", anyNumbers)},
	{Key: "fair", Label: "Equal budgets", Help: "Scales each run's steps so that all spend the same evaluations: budget if it is given, or else those of the dearest run.",
		Default: "false", Restarts: true, show: basic, kind: onOff()},
	{Key: "threads", Label: "Threads", Help: "The most cores to use; 0 is all. It never changes a result.", Default: "0", show: hidden, kind: integer(0, 1024)},
}

var viewSettings = []Setting{
	{Key: "view", Label: "View", Help: "What the picture shows.", Default: "map", show: basic,
		kind: choice(Choice{"map", "Map"}, Choice{"surface", "3D surface"}, Choice{"step", "One step"}, Choice{"continuation", "Continuation"},
			Choice{"chart", "Chart"}, Choice{"theory", "Theory"}, Choice{"basins", "Basins"})},
	{Key: "chart", Label: "Show", Help: "What the chart measures.", Default: "error", show: basic, applies: inView("chart"),
		kind: choice(Choice{"error", "Error f − f*"}, Choice{"arrived", "Share arrived"})},
	{Key: "axis", Label: "Against", Help: "The chart's horizontal axis.", Default: "steps", show: basic, applies: inView("chart"),
		kind: choice(Choice{"steps", "Steps"}, Choice{"evaluations", "Evaluations"})},
	{Key: "log", Label: "Log scale", Help: "Draws the chart on a logarithmic scale.", Otherwise: "true for the error, false for the share",
		show: basic, applies: inView("chart"), kind: onOff()},
	{Key: "theory", Label: "Result", Help: "The result that is set against measurement.", Default: "variance", show: basic, applies: inView("theory"),
		kind: choice(Choice{"variance", "Variance against N"}, Choice{"sgd", "SGD's error bounds"},
			Choice{"linear", "Linear convergence"}, Choice{"lipschitz", "Lipschitz constant against σ"})},
	{Key: "overlay", Label: "Overlay runs", Help: "Draws all runs in one panel.", Default: "false", show: basic, applies: withPanels, kind: onOff()},
	{Key: "slice", Label: "Slice", Help: "The two coordinates that are drawn, counted from 1.", Default: "1,2", show: basic, applies: withHiddenCoordinates,
		kind: list("two different coordinates, such as 1,3", func(n []float64) bool {
			return len(n) == 2 && n[0] != n[1] && every(n, wholeBetween(1, formula.MaxDim))
		})},
	{Key: "particle", Label: "Particle", Help: "The particle that is inspected or traced, counted from 0. Dropped ones follow the swarm's.",
		Default: "0", show: basic, applies: inView("step"), kind: integer(0, MaxParticles+MaxDropped)},
	{Key: "theme", Label: "Theme", Help: "Colours and sizes. Projector has large type and thick lines.", Default: "light",
		kind: choice(Choice{"light", "Light"}, Choice{"dark", "Dark"}, Choice{"projector", "Projector"})},
	{Key: "speed", Label: "Speed", Help: "The pace of playback, as a multiple of the usual one.", Default: "1", show: hidden,
		kind: number("a number from 0.001 to 1000", func(x float64) bool { return x >= 1e-3 && x <= 1e3 })},
	{Key: "focus", Label: "Focus", Help: "The run that is edited, inspected or traced, counted from 1.", Otherwise: "the last", show: hidden, kind: integer(1, MaxRuns)},
	{Key: "moment", Label: "Moment", Help: "The step of the timeline to show.", Otherwise: "play from the start; stills show the end", show: hidden, kind: integer(0, MaxSteps)},
	{Key: "smooth", Label: "Drawn σ", Help: "Draws the landscape smoothed by this width.", Otherwise: "the current layer's", show: hidden,
		kind: number("a number of 0 or more", nonNegative)},
	{Key: "window", Label: "Window", Help: "The part of the landscape in sight.", Otherwise: "the box", show: hidden,
		kind: ranges("lo,hi with lo below hi, for both axes or a pair for each")},
	{Key: "orbit", Label: "Orbit", Help: "The camera of the 3D view.", Default: "-30,48,1", show: hidden,
		kind: list("yaw and pitch in degrees and a zoom from 0.01 to 100, such as -30,48,1", func(n []float64) bool {
			return len(n) == 3 && math.Abs(n[1]) <= 90 && n[2] >= 0.01 && n[2] <= 100
		})},
	{Key: "drop", Label: "Dropped particles", Help: "Extra particles, whose whole paths are drawn.", show: hidden,
		kind: list(fmt.Sprintf("up to %d points, such as 1,2;-1,0.5", MaxDropped), anyNumbers)},
}

var seed = integer(0, math.MaxUint32)

func anyNumbers([]float64) bool { return true }
